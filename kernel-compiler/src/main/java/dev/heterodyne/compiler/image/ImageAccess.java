package dev.heterodyne.compiler.image;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.function.Function;

/** Emits one read or write of an image (OpenCL 2.0, "Image Addressing and Filtering"). */
public final class ImageAccess {
    private final Folder code;
    private final ImageShape shape;
    private final Pixels pixels;
    private final PixelCodec codec;

    /** The function emits a load of one of the image's fields. */
    public ImageAccess(Builder builder, ImageShape shape, Function<ImageField, Instr> fields) {
        code = new Folder(builder);
        this.shape = shape;
        pixels = new Pixels(code, shape, fields);
        codec = new PixelCodec(
                code,
                fields.apply(ImageField.TRAITS),
                fields.apply(ImageField.STARTS),
                fields.apply(ImageField.WIDTHS));
    }

    /** The {@code cl_channel_order} or the {@code cl_channel_type} in a word of traits. */
    public static Instr formatCode(Builder builder, Instr traits, boolean order) {
        var code = new Folder(builder);
        Instr low = code.byteOf(traits, order ? ImageFormat.ORDER_BYTE : ImageFormat.TYPE_BYTE);
        return code.with(Op.ADD, low, ImageFormat.CODE_PREFIX);
    }

    /** Outside the image it does nothing. */
    public void write(Color color, Instr[] position, Instr[] values) {
        Instr[] words = codec.encode(color, values);
        code.choose(
                pixels.contains(position, shape.coordinates()),
                () -> pixels.store(position, words),
                () -> new Instr[0]);
    }

    /**
     * Gives four components.
     *
     * @param sampler an I64; zero where there is none
     * @param position all I32 or all F32
     */
    public Instr[] read(Color color, Instr sampler, Instr[] position) {
        Instr bits = code.make(Op.NARROW, Type.I32, sampler);
        boolean whole = position[0].type() == Type.I32;
        return codec.opaque(whole ? fetch(color, bits, position) : sample(color, bits, position));
    }

    private Instr[] fetch(Color color, Instr sampler, Instr[] position) {
        return codec.decode(color, pixels.load(position, addresses(sampler, SamplerBits.CLAMP)));
    }

    private Instr[] sample(Color color, Instr sampler, Instr[] position) {
        Instr linear = color == Color.REAL ? code.hasFlag(sampler, SamplerBits.LINEAR) : code.builder.bool(false);
        Instr[] corner = new Instr[shape.coordinates()];
        Instr[] fractions = new Instr[shape.axes()];
        for (int axis = 0; axis < fractions.length; axis++) {
            Instr scaled = inPixels(sampler, position[axis], pixels.size(axis));
            Instr place = code.select(linear, code.with(Op.FSUB, scaled, 0.5), scaled);
            Instr floor = code.op(Op.FLOOR, place);
            corner[axis] = code.make(Op.F_TO_S, Type.I32, floor);
            fractions[axis] = code.op(Op.FSUB, place, floor);
        }
        if (shape.isArray()) {
            corner[shape.axes()] = code.make(Op.F_TO_S, Type.I32, code.op(Op.RINT, position[shape.axes()]));
        }
        return linear.isConstant(0)
                ? fetch(color, sampler, wrapped(sampler, corner))
                : filter(sampler, linear, corner, fractions);
    }

    private Instr inPixels(Instr sampler, Instr coordinate, Instr size) {
        Instr repeated = code.op(Op.FSUB, coordinate, code.op(Op.FLOOR, coordinate));
        Instr even = code.with(Op.FMUL, code.op(Op.RINT, code.with(Op.FMUL, coordinate, 0.5)), 2);
        Instr mirrored = code.op(Op.FABS, code.op(Op.FSUB, coordinate, even));
        Instr reduced = code.select(
                addresses(sampler, SamplerBits.REPEAT),
                repeated,
                code.select(addresses(sampler, SamplerBits.MIRRORED_REPEAT), mirrored, coordinate));
        Instr scaled = code.op(Op.FMUL, reduced, code.make(Op.S_TO_F, Type.F32, size));
        return code.select(code.hasFlag(sampler, SamplerBits.NORMALIZED), scaled, coordinate);
    }

    /** A repeated coordinate is at most one pixel outside. */
    private Instr[] wrapped(Instr sampler, Instr[] position) {
        Instr repeats = addresses(sampler, SamplerBits.REPEAT);
        Instr[] wrapped = position.clone();
        for (int axis = 0; axis < shape.axes() && !repeats.isConstant(0); axis++) {
            Instr index = position[axis];
            Instr size = pixels.size(axis);
            Instr below = code.select(code.op(Op.LT_S, index, size), index, code.op(Op.SUB, index, size));
            Instr inside = code.select(code.with(Op.LT_S, index, 0), code.op(Op.ADD, index, size), below);
            wrapped[axis] = code.select(repeats, inside, index);
        }
        return wrapped;
    }

    /**
     * Adds up the pixels round a point in a loop, so that there is one copy of the decoder and not up to nine. Without
     * the linear filter it ends in its first turn, and the back end removes it.
     */
    private Instr[] filter(Instr sampler, Instr linear, Instr[] corner, Instr[] fractions) {
        Builder builder = code.builder;
        Block before = builder.block();
        Block loop = builder.function().newBlock();
        Block after = builder.function().newBlock();
        builder.jump(loop);
        builder.moveTo(loop);
        Instr turn = builder.phi(Type.I32);
        turn.addIncoming(before, code.integer(0));
        Instr[] sums = new Instr[ImageFormat.COMPONENTS];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = builder.phi(Type.F32);
            sums[i].addIncoming(before, code.real(0));
        }
        Instr[] position = corner.clone();
        Instr weight = code.real(1);
        for (int axis = 0; axis < fractions.length; axis++) {
            Instr side = code.with(Op.AND, code.with(Op.SHR_U, turn, axis), 1);
            // The greatest integer has no neighbour.
            position[axis] = code.op(Op.ADD, code.with(Op.MIN_S, corner[axis], Integer.MAX_VALUE - 1), side);
            Instr nearShare = code.op(Op.FSUB, code.real(1), fractions[axis]);
            Instr share = code.select(code.with(Op.EQ, side, 0), nearShare, fractions[axis]);
            weight = axis == 0 ? share : code.op(Op.FMUL, weight, share);
        }
        Instr[] values = fetch(Color.REAL, sampler, wrapped(sampler, position));
        Instr[] totals = values.clone();
        for (int i = 0; i < sums.length; i++) {
            totals[i] = code.select(linear, code.op(Op.FMA, weight, values[i], sums[i]), values[i]);
            sums[i].addIncoming(builder.block(), totals[i]);
        }
        Instr next = code.with(Op.ADD, turn, 1);
        turn.addIncoming(builder.block(), next);
        builder.branch(code.both(linear, code.with(Op.LT_S, next, 1 << fractions.length)), loop, after);
        builder.moveTo(after);
        return totals;
    }

    private Instr addresses(Instr sampler, int mode) {
        return code.with(Op.EQ, code.with(Op.AND, sampler, SamplerBits.ADDRESS_MASK), mode);
    }
}
