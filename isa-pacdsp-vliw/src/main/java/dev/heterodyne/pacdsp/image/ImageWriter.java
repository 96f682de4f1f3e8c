package dev.heterodyne.pacdsp.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.pacdsp.isa.CodeRules;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Slot;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives an image its binary form, which {@link ImageReader} describes. */
public final class ImageWriter implements PacketCode.Numbering {
    private final Image image;
    private final int[] addresses;
    private final Map<Variable, Integer> variables = new LinkedHashMap<>();
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private ByteArrayOutputStream out = new ByteArrayOutputStream();

    private ImageWriter(Image image) {
        this.image = image;
        addresses = PacketCode.addresses(image.packets());
    }

    /** Throws {@link IllegalArgumentException} if the code breaks a rule, which is its maker's fault. */
    public static byte[] write(Image image) {
        CodeRules.Fault fault = CodeRules.check(image.packets(), image.labels());
        if (fault != null) {
            throw new IllegalArgumentException("packet " + fault.packet() + " " + fault.violation());
        }
        return writeUnchecked(image);
    }

    static byte[] writeUnchecked(Image image) {
        return new ImageWriter(image).run();
    }

    /** The tables come first in the file, but are complete only once the rest has been written. */
    private byte[] run() {
        list(image.data().variables());
        code();
        remarks();
        symbols();
        data(image.data());
        byte[] rest = take();
        number(variables.size());
        for (Variable variable : variables.keySet()) {
            variable(variable);
        }
        byte[] variableTable = take();
        number(strings.size());
        for (String string : strings.keySet()) {
            bytes(string.getBytes(UTF_8));
        }
        out.writeBytes(variableTable);
        out.writeBytes(rest);
        ByteBuffer file =
                ByteBuffer.allocate(ImageReader.HEADER_BYTES + out.size()).order(ByteOrder.LITTLE_ENDIAN);
        file.put(ImageReader.MAGIC.getBytes(UTF_8))
                .putInt(ImageReader.VERSION)
                .putInt(0)
                .put(take());
        return file.putInt(ImageReader.HEADER_BYTES - Integer.BYTES, ImageReader.checksum(file.array()))
                .array();
    }

    private void code() {
        ByteBuffer code = ByteBuffer.allocate(addresses[addresses.length - 1]).order(ByteOrder.LITTLE_ENDIAN);
        for (Packet packet : image.packets()) {
            PacketCode.write(packet, code, this);
        }
        List<String> named = new ArrayList<>();
        for (String label : image.labels().keySet()) {
            if (!label.startsWith(Image.LOCAL_LABEL)) {
                named.add(label);
            }
        }
        number(named.size());
        for (String label : named) {
            string(label);
            number(addressOf(label));
        }
        bytes(code.array());
    }

    private void remarks() {
        Map<Remark, Integer> seen = new LinkedHashMap<>();
        for (Packet packet : image.packets()) {
            for (Slot slot : Slot.ALL) {
                Operation operation = packet.at(slot);
                if (operation != null) {
                    Integer known = seen.putIfAbsent(operation.remark(), seen.size());
                    number(known == null ? seen.size() - 1 : known);
                    if (known == null) {
                        remark(operation.remark());
                    }
                }
            }
        }
    }

    private void remark(Remark remark) {
        string(remark.location().file());
        number(remark.location().line());
        string(remark.location().role().name());
        switch (remark.detail()) {
            case Access(Space space, var cell, int alignment) -> {
                number(ImageReader.ACCESS);
                string(space.name());
                string(cell.name());
                number(alignment);
            }
            case Atomic(Space space, var kind, Ordering ordering) -> {
                number(ImageReader.ATOMIC);
                string(space.name());
                string(kind.name());
                ordering(ordering);
            }
            case Ordering ordering -> {
                number(ImageReader.ORDERING);
                ordering(ordering);
            }
            case Variable variable -> {
                number(ImageReader.VARIABLE);
                number(numberOf(variable));
            }
            case null, default -> number(ImageReader.NO_DETAIL);
        }
    }

    private void ordering(Ordering ordering) {
        string(ordering.order().name());
        string(ordering.scope().name());
    }

    private void symbols() {
        number(image.kernels().size());
        for (Kernel kernel : image.kernels()) {
            string(kernel.name());
            number(addressOf(kernel.entry()));
            string(kernel.mode().name());
            list(kernel.variables());
            number(kernel.stackBytes());
            number(kernel.itemBytes());
        }
    }

    private void data(Program data) {
        number(data.relocations().size());
        for (Program.Relocation relocation : data.relocations()) {
            number(numberOf(relocation.holder()));
            number(relocation.offset());
            number(numberOf(relocation.target()));
            number(relocation.addend());
        }
        number(data.notes().size());
        for (List<String> note : data.notes()) {
            number(note.size());
            for (String word : note) {
                string(word);
            }
        }
    }

    private void variable(Variable variable) {
        string(variable.name());
        string(variable.space().name());
        number(variable.size());
        number(variable.alignment());
        Space pointee = variable.pointee();
        string(pointee == null ? "" : pointee.name());
        byte[] initializer = variable.initializer();
        bytes(initializer == null ? new byte[0] : initializer);
    }

    private void list(List<Variable> listed) {
        number(listed.size());
        for (Variable variable : listed) {
            number(numberOf(variable));
        }
    }

    @Override
    public int addressOf(String label) {
        return addresses[Objects.requireNonNull(image.labels().get(label), label)];
    }

    @Override
    public int numberOf(Variable variable) {
        return enter(variables, variable);
    }

    private static <T> int enter(Map<T, Integer> table, T key) {
        Integer known = table.putIfAbsent(key, table.size());
        return known == null ? table.size() - 1 : known;
    }

    private void string(String string) {
        number(enter(strings, string));
    }

    private void bytes(byte[] bytes) {
        number(bytes.length);
        out.writeBytes(bytes);
    }

    private void number(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }

    private byte[] take() {
        byte[] written = out.toByteArray();
        out = new ByteArrayOutputStream();
        return written;
    }
}
