package dev.heterodyne.compiler.image;

import static dev.heterodyne.compiler.image.ImageFormat.ALPHA;
import static dev.heterodyne.compiler.image.ImageFormat.COMPONENTS;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Converts between a pixel, as four 32-bit words, and its components (OpenCL 2.0, "Conversion Rules"). The format is
 * a run-time value. Once the back end knows it, all but that format's few operations fold away.
 */
final class PixelCodec {
    static final int WORDS = 4;

    private final Folder code;
    private final Instr traits;
    private final Component[] components = new Component[COMPONENTS];

    /**
     * Where a component lies.
     *
     * @param mask its bits once they are shifted down; zero if it is not stored
     */
    private record Component(Instr start, Instr mask) {}

    PixelCodec(Folder code, Instr traits, Instr starts, Instr widths) {
        this.code = code;
        this.traits = traits;
        for (int i = 0; i < COMPONENTS; i++) {
            Instr limit = code.op(Op.SHL, code.builder.i64(1), code.byteOf(widths, i));
            Instr mask = code.with(Op.ADD, code.make(Op.NARROW, Type.I32, limit), -1);
            components[i] = new Component(code.byteOf(starts, i), mask);
        }
    }

    static byte[] encodeConstant(ImageFormat format, int[] color) {
        Function scratch = Function.kernel("fill");
        var code = new Folder(new Builder(scratch, scratch.newBlock()));
        Color kind = format.type().isSignedInteger()
                ? Color.SIGNED
                : format.type().isUnsignedInteger() ? Color.UNSIGNED : Color.REAL;
        var codec = new PixelCodec(
                code, code.integer(format.traits()), code.integer(format.starts()), code.integer(format.widths()));
        Instr[] values = each(i -> code.builder.constant(kind == Color.REAL ? Type.F32 : Type.I32, color[i]));
        ByteBuffer pixel = ByteBuffer.allocate(WORDS * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (Instr word : codec.encode(kind, values)) {
            pixel.putInt((int) word.immediate());
        }
        return Arrays.copyOf(pixel.array(), format.pixelBytes());
    }

    /** A component that is not stored gives zero. */
    Instr[] decode(Color color, Instr[] words) {
        Instr[] bits = each(i -> extract(components[i], words));
        return switch (color) {
            case UNSIGNED -> bits;
            case SIGNED -> each(i -> extendSign(components[i], bits[i]));
            case REAL ->
                code.choose(
                        has(ImageFormat.HALF | ImageFormat.FLOAT),
                        () -> each(i -> toReal(bits[i])),
                        () -> decodeNormalized(bits));
        };
    }

    /** Makes alpha one if it is not stored. */
    Instr[] opaque(Instr[] values) {
        Instr[] result = values.clone();
        Instr one = values[ALPHA].type().isFloat() ? code.real(1) : code.integer(1);
        result[ALPHA] = code.select(code.with(Op.EQ, components[ALPHA].mask, 0), one, values[ALPHA]);
        return result;
    }

    private Instr extract(Component component, Instr[] words) {
        Instr odd = code.hasFlag(component.start, Integer.SIZE);
        Instr word = code.select(
                code.hasFlag(component.start, Long.SIZE),
                code.select(odd, words[3], words[2]),
                code.select(odd, words[1], words[0]));
        return code.op(Op.AND, code.op(Op.SHR_U, word, component.start), component.mask);
    }

    private Instr extendSign(Component component, Instr bits) {
        Instr spare = code.select(has(ImageFormat.SIGNED), code.op(Op.CLZ, component.mask), code.integer(0));
        return code.op(Op.SHR_S, code.op(Op.SHL, bits, spare), spare);
    }

    private Instr toReal(Instr bits) {
        return code.select(
                has(ImageFormat.HALF), code.make(Op.HALF_TO_F, Type.F32, bits), code.make(Op.BITCAST, Type.F32, bits));
    }

    /** For each width in use, the greatest value times its rounded reciprocal is exactly one. */
    private Instr[] decodeNormalized(Instr[] bits) {
        Instr[] values = each(i -> {
            Instr step = code.op(Op.FDIV, code.real(1), code.with(Op.FMAX, greatestReal(components[i]), 1));
            Instr number = extendSign(components[i], bits[i]);
            // The least signed value and the one above it both mean -1.
            Instr least = code.op(Op.SUB, code.integer(0), greatest(components[i]));
            Instr held = code.select(has(ImageFormat.SIGNED), code.op(Op.MAX_S, number, least), number);
            return code.op(Op.FMUL, code.make(Op.S_TO_F, Type.F32, held), step);
        });
        return code.choose(
                has(ImageFormat.SRGB),
                () -> each(i -> i == ALPHA ? values[i] : Srgb.toLinear(code, values[i])),
                () -> values);
    }

    Instr[] encode(Color color, Instr[] values) {
        Instr[] bits = switch (color) {
            case UNSIGNED -> each(i -> code.op(Op.MIN_U, values[i], components[i].mask));
            case SIGNED -> each(i -> saturate(components[i], values[i]));
            case REAL ->
                code.choose(
                        has(ImageFormat.HALF | ImageFormat.FLOAT),
                        () -> each(i -> fromReal(values[i])),
                        () -> encodeNormalized(values));
        };
        Instr zero = code.integer(0);
        Instr[] words = {zero, zero, zero, zero};
        for (int i = 0; i < COMPONENTS; i++) {
            Component component = components[i];
            // Red alone is stored of intensity and luminance.
            Instr mask = i == 0 ? component.mask : code.select(has(ImageFormat.GRAY), zero, component.mask);
            Instr placed = code.op(Op.SHL, code.op(Op.AND, bits[i], mask), component.start);
            Instr home = code.with(Op.DIV_U, component.start, Integer.SIZE);
            // Only 8-bit channels are ever reordered, so no component lies past the word of its own number.
            for (int word = 0; word <= i; word++) {
                words[word] = code.op(Op.OR, words[word], code.select(code.with(Op.EQ, home, word), placed, zero));
            }
        }
        return words;
    }

    private Instr saturate(Component component, Instr value) {
        Instr most = code.with(Op.SHR_U, component.mask, 1);
        return code.op(Op.MAX_S, code.op(Op.MIN_S, value, most), code.with(Op.XOR, most, -1));
    }

    private Instr fromReal(Instr value) {
        return code.select(
                has(ImageFormat.HALF),
                code.make(Op.F_TO_HALF, Type.I32, value),
                code.make(Op.BITCAST, Type.I32, value));
    }

    private Instr[] encodeNormalized(Instr[] linear) {
        Instr[] values = code.choose(
                has(ImageFormat.SRGB),
                () -> each(i -> i == ALPHA ? linear[i] : Srgb.fromLinear(code, linear[i])),
                () -> linear);
        return each(i -> {
            Instr scaled = code.op(Op.RINT, code.op(Op.FMUL, values[i], greatestReal(components[i])));
            Instr number = code.make(Op.F_TO_S, Type.I32, scaled);
            Instr most = greatest(components[i]);
            Instr least = code.select(has(ImageFormat.SIGNED), code.with(Op.XOR, most, -1), code.integer(0));
            return code.op(Op.MAX_S, code.op(Op.MIN_S, number, most), least);
        });
    }

    /** The stored number that means one. */
    private Instr greatest(Component component) {
        return code.select(has(ImageFormat.SIGNED), code.with(Op.SHR_U, component.mask, 1), component.mask);
    }

    private Instr greatestReal(Component component) {
        return code.make(Op.S_TO_F, Type.F32, greatest(component));
    }

    private Instr has(int flags) {
        return code.hasFlag(traits, flags);
    }

    private static Instr[] each(IntFunction<Instr> component) {
        Instr[] values = new Instr[COMPONENTS];
        Arrays.setAll(values, component);
        return values;
    }
}
