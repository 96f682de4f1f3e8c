package dev.heterodyne.pacdsp.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.pacdsp.isa.CodeRules;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Slot;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Decodes an image, and holds it to the rules.
 *
 * <p>The magic is followed by the version and the CRC-32 of the rest, as little-endian words. Then come the strings, the
 * variables, which of those the loader allocates, the labels, the code, a remark for each operation, the kernels, the
 * relocations and the notes. Numbers are unsigned LEB128, and a list follows its length. A string or a variable is named
 * by its number, and so is a remark, which is spelled out where it is first used.
 */
public final class ImageReader implements PacketCode.Naming {
    static final String MAGIC = "HDYNEPAC";
    static final int VERSION = 1;
    static final int HEADER_BYTES = 16;

    // What a remark's detail is.
    static final int NO_DETAIL = 0;
    static final int ACCESS = 1;
    static final int ATOMIC = 2;
    static final int ORDERING = 3;
    static final int VARIABLE = 4;

    private final ByteBuffer in;
    private final Image image = new Image();
    private final List<String> strings = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, Integer> labelAddresses = new LinkedHashMap<>();
    private final Map<Integer, String> labelNames = new HashMap<>();

    private ImageReader(byte[] bytes) {
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC.length());
    }

    public static boolean isImage(byte[] bytes) {
        return bytes.length >= MAGIC.length() && MAGIC.equals(new String(bytes, 0, MAGIC.length(), UTF_8));
    }

    public static Image read(byte[] bytes) throws BadCodeException {
        if (!isImage(bytes)) {
            throw new BadCodeException("not a PACDSP image");
        }
        try {
            return new ImageReader(bytes).run();
        } catch (BufferUnderflowException e) {
            throw new BadCodeException("the PACDSP image is damaged: it ends too early");
        } catch (IllegalArgumentException e) {
            throw new BadCodeException("the PACDSP image is damaged: " + e.getMessage());
        }
    }

    static int checksum(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES);
        return (int) crc.getValue();
    }

    private Image run() throws BadCodeException {
        int version = in.getInt();
        if (version != VERSION) {
            throw new BadCodeException(
                    "the PACDSP image has version " + version + ", and this release reads " + VERSION);
        }
        require(in.getInt() == checksum(in.array()), "its checksum is wrong");
        for (int n = count(); n > 0; n--) {
            strings.add(new String(bytes(), UTF_8));
        }
        for (int n = count(); n > 0; n--) {
            variables.add(variable());
        }
        image.data().variables().addAll(list());
        for (int n = count(); n > 0; n--) {
            String name = string();
            int address = size();
            require(!name.startsWith(Image.LOCAL_LABEL) && labelAddresses.put(name, address) == null, "a label is bad");
            labelNames.putIfAbsent(address, name);
        }
        code(ByteBuffer.wrap(bytes()).order(ByteOrder.LITTLE_ENDIAN));
        remarks();
        for (int n = count(); n > 0; n--) {
            image.kernels()
                    .add(new Kernel(string(), labelAt(size()), among(Kernel.Mode.values()), list(), size(), size()));
        }
        data(image.data());
        require(!in.hasRemaining(), "bytes follow its end");
        return checked();
    }

    private Image checked() throws BadCodeException {
        int[] addresses = PacketCode.addresses(image.packets());
        for (Map.Entry<String, Integer> label : labelAddresses.entrySet()) {
            int packet = Arrays.binarySearch(addresses, label.getValue());
            require(packet >= 0, "no packet starts at a label's address");
            image.labels().put(label.getKey(), packet);
        }
        CodeRules.Fault fault = CodeRules.check(image.packets(), image.labels());
        if (fault != null) {
            throw new BadCodeException(
                    "the packet at 0x" + Integer.toHexString(addresses[fault.packet()]) + " " + fault.violation());
        }
        String flaw = image.flaw();
        if (flaw != null) {
            throw new BadCodeException(flaw);
        }
        return image;
    }

    private void code(ByteBuffer code) {
        while (code.hasRemaining()) {
            int address = code.position();
            try {
                image.packets().add(PacketCode.read(code, this));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "the packet at 0x" + Integer.toHexString(address) + ": " + e.getMessage(), e);
            }
        }
    }

    private void remarks() {
        List<Remark> seen = new ArrayList<>();
        for (int i = 0; i < image.packets().size(); i++) {
            Packet packet = image.packets().get(i);
            for (Slot slot : Slot.ALL) {
                Operation operation = packet.at(slot);
                if (operation != null) {
                    int number = size();
                    if (number == seen.size()) {
                        seen.add(new Remark(new Location(string(), size(), among(Location.Role.values())), detail()));
                    }
                    packet = packet.with(slot, operation.with(entry(seen, number)));
                }
            }
            image.packets().set(i, packet);
        }
    }

    private @Nullable Detail detail() {
        return switch (size()) {
            case NO_DETAIL -> null;
            case ACCESS -> new Access(among(Space.values()), among(Cell.values()), size());
            case ATOMIC -> new Atomic(among(Space.values()), among(Atomic.Kind.values()), ordering());
            case ORDERING -> ordering();
            case VARIABLE -> variable(size());
            default -> throw new IllegalArgumentException("a remark is of no known kind");
        };
    }

    private Ordering ordering() {
        return new Ordering(among(Ordering.Order.values()), among(Ordering.Scope.values()));
    }

    private Variable variable() {
        var variable = new Variable(string(), among(Space.values()), number(), size());
        String pointee = string();
        if (!pointee.isEmpty()) {
            variable.setPointee(named(Space.values(), pointee));
        }
        byte[] initializer = bytes();
        if (initializer.length > 0) {
            variable.setInitializer(initializer);
        }
        String flaw = Image.flawOf(variable);
        require(flaw == null, String.valueOf(flaw));
        return variable;
    }

    private void data(Program data) {
        for (int n = count(); n > 0; n--) {
            data.relocations().add(new Program.Relocation(variable(size()), number(), variable(size()), number()));
        }
        for (int n = count(); n > 0; n--) {
            List<String> note = new ArrayList<>();
            for (int words = count(); words > 0; words--) {
                note.add(string());
            }
            data.notes().add(List.copyOf(note));
        }
    }

    private List<Variable> list() {
        List<Variable> listed = new ArrayList<>();
        for (int n = count(); n > 0; n--) {
            listed.add(variable(size()));
        }
        return listed;
    }

    @Override
    public String labelAt(int address) {
        String name = labelNames.get(address);
        if (name == null) {
            name = Image.LOCAL_LABEL + Integer.toHexString(address);
            labelNames.put(address, name);
            labelAddresses.put(name, address);
        }
        return name;
    }

    @Override
    public Variable variable(int number) {
        return entry(variables, number);
    }

    private String string() {
        return entry(strings, size());
    }

    private static <T> T entry(List<T> table, int number) {
        require(number >= 0 && number < table.size(), "it names an entry that a table lacks");
        return table.get(number);
    }

    private <E extends Enum<E>> E among(E[] values) {
        return named(values, string());
    }

    private static <E extends Enum<E>> E named(E[] values, String name) {
        for (E value : values) {
            if (value.name().equals(name)) {
                return value;
            }
        }
        throw new IllegalArgumentException("a keyword is unknown");
    }

    private byte[] bytes() {
        byte[] bytes = new byte[count()];
        in.get(bytes);
        return bytes;
    }

    /** The length of a list, each of whose members takes at least a byte. */
    private int count() {
        int count = size();
        require(count <= in.remaining(), "it ends too early");
        return count;
    }

    private int size() {
        long number = number();
        require(number >= 0 && number <= Integer.MAX_VALUE, "a number is too large");
        return (int) number;
    }

    private long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new IllegalArgumentException("a number is too long");
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
