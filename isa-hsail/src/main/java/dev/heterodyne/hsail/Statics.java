package dev.heterodyne.hsail;

import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Handles;
import dev.heterodyne.hsa.image.Geometry;
import dev.heterodyne.hsa.image.Image;
import dev.heterodyne.hsa.image.ImageShape;
import dev.heterodyne.hsa.image.Sampler;
import dev.heterodyne.hsa.image.TexelFormat;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Property;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The memory of a program's global and readonly variables, and the images and samplers that they start out with. */
final class Statics implements AutoCloseable {
    private static final int IMAGE_ALIGNMENT = 256;

    private final AddressSpace memory;
    private final AgentInfo agent;
    private final LoadedProgram program;
    private final List<Long> handles = new ArrayList<>();
    private final List<Region> images = new ArrayList<>();
    private long imageBytes;

    Statics(Linkage linkage, Engine engine, AddressSpace memory, AgentInfo agent)
            throws BadCodeException, OutOfGuestMemoryException {
        this.memory = memory;
        this.agent = agent;
        Program variables = linkage.memory();
        agent.requireRoom(variables);
        program = engine.load(variables);
        try {
            for (Symbol symbol : linkage.statics()) {
                Operand initializer = symbol.initializer();
                if (initializer instanceof Operand.Aggregate || initializer instanceof Operand.Opaque) {
                    fill(
                            program.regionOf(Objects.requireNonNull(linkage.variable(symbol)))
                                    .segment(),
                            initializer,
                            symbol);
                }
            }
        } catch (BadCodeException | OutOfGuestMemoryException e) {
            release();
            throw e;
        }
    }

    LoadedProgram program() {
        return program;
    }

    private void fill(MemorySegment place, Operand constant, Symbol owner)
            throws BadCodeException, OutOfGuestMemoryException {
        if (constant instanceof Operand.Aggregate list) {
            long at = 0;
            for (Operand element : list.elements()) {
                if (element instanceof Operand.Align align) {
                    at += -at & (align.bytes() - 1);
                } else {
                    fill(place.asSlice(at), element, owner);
                    at += element.size();
                }
            }
        } else if (constant instanceof Operand.Opaque opaque) {
            handles.add(Handles.add(opaque.type() == DataType.SAMP ? sampler(opaque) : image(opaque, owner)));
            place.set(ValueLayout.JAVA_LONG_UNALIGNED, 0, handles.getLast());
        } else {
            place.copyFrom(MemorySegment.ofArray(
                    constant instanceof Operand.Bytes bytes ? bytes.bytes() : ((Operand.Constant) constant).bytes()));
        }
    }

    private static Sampler sampler(Operand.Opaque constant) {
        return new Sampler(constant.get(Property.COORD) != 0, constant.get(Property.FILTER) != 0, (int)
                constant.get(Property.ADDRESSING));
    }

    private Image image(Operand.Opaque constant, Symbol owner) throws BadCodeException, OutOfGuestMemoryException {
        var shape = new ImageShape(
                Objects.requireNonNull(Geometry.numbered(constant.get(Property.GEOMETRY))),
                new TexelFormat((int) constant.get(Property.CHANNEL_TYPE), (int) constant.get(Property.CHANNEL_ORDER)),
                constant.get(Property.WIDTH),
                constant.get(Property.HEIGHT),
                constant.get(Property.DEPTH),
                constant.get(Property.ARRAY));
        if (!shape.format().isSupported(shape.geometry()) || !shape.hasSupportedSize()) {
            throw new BadCodeException("an image of " + owner.name() + " has a format or a size that is not supported");
        }
        imageBytes += shape.bytes();
        if (imageBytes > agent.maxAllocationBytes()) {
            throw new BadCodeException("with " + owner.name() + " the program's images take more than "
                    + agent.maxAllocationBytes() + " bytes");
        }
        images.add(memory.allocate(shape.bytes(), IMAGE_ALIGNMENT));
        return new Image(shape, images.getLast().base());
    }

    @Override
    public void close() {
        release();
    }

    private synchronized void release() {
        program.close();
        while (!handles.isEmpty()) {
            Handles.remove(handles.removeLast());
        }
        while (!images.isEmpty()) {
            memory.release(images.removeLast());
        }
    }
}
