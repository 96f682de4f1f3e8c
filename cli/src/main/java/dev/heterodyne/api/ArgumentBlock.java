package dev.heterodyne.api;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.KernelSignature.Argument;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.Monitor;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kernarg block for some Java arguments, and the group memory that they need. */
final class ArgumentBlock {
    private final Device device;
    private final String kernelName;
    private final MemorySegment bytes;
    private final List<Monitor.View> views = new ArrayList<>();
    private long groupBytes;

    ArgumentBlock(Device device, KernelSignature signature, Executable.Kernel code, @Nullable Object[] values) {
        this.device = device;
        kernelName = signature.name();
        bytes = MemorySegment.ofArray(new byte[Math.max(code.kernargBytes(), KernelSignature.HIDDEN_BYTES)]);
        groupBytes = code.groupBytes();
        List<Argument> arguments = signature.arguments();
        if (values.length != arguments.size()) {
            throw new EmulatorException(
                    "kernel " + kernelName + " takes " + arguments.size() + " arguments, not " + values.length);
        }
        for (int i = 0; i < values.length; i++) {
            put(arguments.get(i), values[i]);
        }
        int limit = device.agent().info().groupMemoryBytes();
        if (groupBytes > limit) {
            throw new EmulatorException("kernel " + kernelName + " needs " + groupBytes
                    + " bytes of local memory, and the device has " + limit);
        }
    }

    MemorySegment bytes() {
        return bytes;
    }

    List<Monitor.View> views() {
        return views;
    }

    int groupBytes() {
        return (int) groupBytes;
    }

    private void put(Argument argument, @Nullable Object value) {
        MemorySegment encoded = switch (argument.kind()) {
            case GLOBAL, CONSTANT -> MemorySegment.ofArray(new long[] {address(argument, value)});
            case LOCAL -> MemorySegment.ofArray(new int[] {place(argument, value)});
            case PIPE -> throw refusal(argument, "a pipe, which only an OpenCL host can create");
            case QUEUE -> throw refusal(argument, "a device queue, which only an OpenCL host can create");
            case VALUE, SAMPLER -> encode(argument, value);
            case IMAGE -> throw refusal(argument, "an image, which only an OpenCL host can create");
        };
        if (encoded.byteSize() != argument.size()) {
            throw refusal(argument, argument.size() + " bytes, not " + encoded.byteSize());
        }
        if (argument.offset() + encoded.byteSize() > bytes.byteSize()) {
            throw new EmulatorException("the binary's table of arguments does not fit kernel " + kernelName);
        }
        bytes.asSlice(argument.offset()).copyFrom(encoded);
    }

    private long address(Argument argument, @Nullable Object value) {
        if (value instanceof Buffer buffer) {
            views.add(buffer.viewAt(argument.offset()));
            return buffer.addressOn(device);
        }
        if (value != null) {
            throw refusal(argument, "a Buffer or null");
        }
        return 0;
    }

    private int place(Argument argument, @Nullable Object value) {
        if (!(value instanceof Local local)) {
            throw refusal(argument, "a Local");
        }
        ElementType type = ElementType.ofOpenCl(argument.typeName());
        long alignment = type != null && argument.typeName().equals(type + "*") ? type.bytes() : Device.ALIGNMENT;
        long offset = Math.ceilDiv(groupBytes, alignment) * alignment;
        groupBytes = offset + local.bytes();
        return (int) offset;
    }

    private MemorySegment encode(Argument argument, @Nullable Object value) {
        ElementType type = ElementType.ofOpenCl(argument.typeName());
        boolean floating = value instanceof Float || value instanceof Double;
        if (value instanceof Number && type != null && type.isFloating() != floating) {
            throw refusal(argument, floating ? "an integer" : "a floating-point number");
        }
        return switch (value) {
            case Byte number -> MemorySegment.ofArray(new byte[] {number});
            case Short number -> MemorySegment.ofArray(new short[] {number});
            case Integer number -> MemorySegment.ofArray(new int[] {number});
            case Long number -> MemorySegment.ofArray(new long[] {number});
            case Float number -> MemorySegment.ofArray(new float[] {number});
            case Double number -> MemorySegment.ofArray(new double[] {number});
            case byte[] raw -> MemorySegment.ofArray(raw);
            case null, default -> throw refusal(argument, "a boxed primitive or a byte[]");
        };
    }

    private EmulatorException refusal(Argument argument, String expected) {
        return new EmulatorException("argument '" + argument.name() + "' (" + argument.typeName() + ") of kernel "
                + kernelName + " takes " + expected);
    }
}
