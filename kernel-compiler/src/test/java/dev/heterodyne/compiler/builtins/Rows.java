package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Calls one built-in for many rows of arguments, and helps to name it and to choose the rows. */
final class Rows {
    static final List<Element> INTEGERS =
            Arrays.stream(Element.values()).filter(Element::isInteger).toList();
    static final List<Element> FLOATS = List.of(Element.FLOAT, Element.DOUBLE);

    private static final int MAX_RESULTS = 32;
    private static final long JUNK = 0x5aa5_c300L;

    private Rows() {}

    static String symbol(String name, String parameters) {
        return "_Z" + name.length() + name + parameters;
    }

    static String code(Element element) {
        return switch (element) {
            case CHAR -> "c";
            case UCHAR -> "h";
            case SHORT -> "s";
            case USHORT -> "t";
            case INT -> "i";
            case UINT -> "j";
            case LONG -> "l";
            case ULONG -> "m";
            case FLOAT -> "f";
            case DOUBLE -> "d";
            case HALF -> "Dh";
            case OPAQUE -> "9ocl_event";
        };
    }

    static String code(Element element, int lanes) {
        return (lanes == 1 ? "" : "Dv" + lanes + "_") + code(element);
    }

    /**
     * A row holds the bits of every lane of every argument. A pointer is given private memory, and what that holds
     * afterwards follows the result. 32-bit results come back zero-extended.
     */
    static long[][] call(String symbol, List<long[]> rows) throws Exception {
        TestKernel kernel = new TestKernel();
        Emitter code = new Emitter(kernel.builder);
        int width = rows.getFirst().length;
        Region in = kernel.allocate(8L * width * rows.size());
        Region out = kernel.allocate(8L * MAX_RESULTS * rows.size());
        in.segment()
                .copyFrom(MemorySegment.ofArray(
                        rows.stream().flatMapToLong(Arrays::stream).toArray()));
        Instr id = kernel.builder.query(Op.GLOBAL_ID, 0);
        Pointer row = new Pointer(code, Space.GLOBAL, Cell.I64, kernel.pass(in)).advance(id, width);
        Pointer answer = new Pointer(code, Space.GLOBAL, Cell.I64, kernel.pass(out)).advance(id, MAX_RESULTS);

        List<List<Instr>> arguments = new ArrayList<>();
        Pointer written = null;
        int writtenLanes = 0;
        int column = 0;
        for (Parameter parameter : Demangler.demangle(symbol).parameters()) {
            List<Instr> lanes = new ArrayList<>();
            if (parameter.isPointer()) {
                lanes.add(kernel.builder.addressOf(kernel.variable(Space.PRIVATE, 8 * parameter.lanes())));
                written = new Pointer(code, Space.PRIVATE, parameter.element().cell(), lanes.getFirst());
                writtenLanes = parameter.lanes();
            }
            while (!parameter.isPointer() && lanes.size() < parameter.lanes()) {
                lanes.add(lane(code, row.load(column++), parameter.element()));
            }
            arguments.add(lanes);
        }
        List<Instr> results = new ArrayList<>(kernel.call(symbol, arguments));
        for (int i = 0; i < writtenLanes; i++) {
            results.add(written.load(i));
        }
        for (int i = 0; i < results.size(); i++) {
            answer.store(i, code.resize(code.bits(results.get(i)), Type.I64));
        }
        kernel.run(rows.size());

        long[] all = out.segment().toArray(ValueLayout.JAVA_LONG);
        long[][] answers = new long[rows.size()][];
        Arrays.setAll(answers, i -> Arrays.copyOfRange(all, i * MAX_RESULTS, i * MAX_RESULTS + results.size()));
        return answers;
    }

    static long[] callOnce(String symbol, long... row) throws Exception {
        return call(symbol, List.of(row))[0];
    }

    /** A narrow lane arrives with junk above it, which the built-in must ignore. */
    private static Instr lane(Emitter code, Instr word, Element element) {
        Instr bits = code.resize(word, element.bits() == 64 ? Type.I64 : Type.I32);
        return element.isNarrow()
                ? code.with(Op.XOR, bits, JUNK & ~element.mask())
                : code.fromBits(bits, element.type());
    }

    /** Every way to fill a row of the given length from the values. */
    static List<long[]> combinations(List<Long> values, int length) {
        List<long[]> rows = new ArrayList<>();
        for (int n = 0; n < Math.powExact(values.size(), length); n++) {
            long[] row = new long[length];
            for (int i = 0, rest = n; i < length; i++, rest /= values.size()) {
                row[i] = values.get(rest % values.size());
            }
            rows.add(row);
        }
        return rows;
    }

    static long bits(Element element, double value) {
        return element == Element.FLOAT
                ? Integer.toUnsignedLong(Float.floatToIntBits((float) value))
                : Double.doubleToLongBits(value);
    }

    static long[] bits(Element element, double... values) {
        return Arrays.stream(values).mapToLong(value -> bits(element, value)).toArray();
    }

    static double real(Element element, long bits) {
        return switch (element) {
            case HALF -> Float.float16ToFloat((short) bits);
            case FLOAT -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    static double[] reals(Element element, long[] bits) {
        return Arrays.stream(bits).mapToDouble(each -> real(element, each)).toArray();
    }

    static BigInteger integer(Element element, long bits) {
        BigInteger range = BigInteger.ONE.shiftLeft(element.bits());
        BigInteger value = BigInteger.valueOf(bits).mod(range);
        return element.isSigned() && value.testBit(element.bits() - 1) ? value.subtract(range) : value;
    }

    static BigInteger saturate(Element element, BigInteger value) {
        BigInteger limit = BigInteger.ONE.shiftLeft(element.bits() - (element.isSigned() ? 1 : 0));
        return value.min(limit.subtract(BigInteger.ONE)).max(element.isSigned() ? limit.negate() : BigInteger.ZERO);
    }

    /** Both signs of each value and of its two neighbours, and a NaN. */
    static List<Long> around(Element element, double... values) {
        Set<Long> found = new TreeSet<>(List.of(bits(element, Double.NaN)));
        for (double value : values) {
            for (long near = Math.max(bits(element, value) - 1, 0); near <= bits(element, value) + 1; near++) {
                found.add(bits(element, real(element, near)));
                found.add(bits(element, -real(element, near)));
            }
        }
        return new ArrayList<>(found);
    }
}
