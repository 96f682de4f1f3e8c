package dev.heterodyne.compiler.image;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.function.Function;

/** Finds an image's pixels in memory, and moves them as words. */
final class Pixels {
    private final Folder code;
    private final ImageShape shape;
    private final Instr data;
    private final Instr logBytes;
    private final Instr[] sizes;
    private final Instr[] pitches;

    /** Moves the word with a number, in a cell that may be narrower. It gives what a load finds. */
    private interface Mover {
        Instr move(int word, Cell cell);
    }

    Pixels(Folder code, ImageShape shape, Function<ImageField, Instr> fields) {
        this.code = code;
        this.shape = shape;
        data = fields.apply(ImageField.DATA);
        logBytes = code.byteOf(fields.apply(ImageField.TRAITS), 0);
        sizes = new Instr[shape.coordinates()];
        pitches = new Instr[sizes.length];
        sizes[0] = fields.apply(ImageField.WIDTH);
        pitches[0] = code.op(Op.SHL, code.builder.i64(1), logBytes);
        for (int i = 1; i < sizes.length; i++) {
            boolean isRow = i == 1 && shape != ImageShape.IMAGE1D_ARRAY;
            sizes[i] = fields.apply(isRow ? ImageField.HEIGHT : ImageField.SLICES);
            pitches[i] = fields.apply(isRow ? ImageField.ROW_PITCH : ImageField.SLICE_PITCH);
        }
    }

    /** The image's size along one of its coordinates. */
    Instr size(int coordinate) {
        return sizes[coordinate];
    }

    /** Whether the first so many coordinates are inside the image. */
    Instr contains(Instr[] position, int count) {
        Instr inside = code.builder.bool(true);
        for (int i = 0; i < count; i++) {
            inside = code.both(inside, code.op(Op.LT_U, position[i], sizes[i]));
        }
        return inside;
    }

    /** Loads the pixel that is nearest to a position. Outside the image it gives zeros if there is a border. */
    Instr[] load(Instr[] position, Instr hasBorder) {
        Instr zero = code.integer(0);
        Instr[] held = new Instr[sizes.length];
        for (int i = 0; i < held.length; i++) {
            held[i] = code.op(Op.MIN_S, code.op(Op.MAX_S, position[i], zero), code.with(Op.ADD, sizes[i], -1));
        }
        Instr address = addressOf(held);
        Instr[] words = bySize((word, cell) -> code.builder.load(Space.GLOBAL, cell, wordAt(address, word)));
        if (!hasBorder.isConstant(0)) {
            Instr blank = code.both(hasBorder, code.builder.not(contains(position, shape.axes())));
            for (int i = 0; i < words.length; i++) {
                words[i] = code.select(blank, zero, words[i]);
            }
        }
        return words;
    }

    /** The position must be inside the image. */
    Instr[] store(Instr[] position, Instr[] words) {
        Instr address = addressOf(position);
        bySize((word, cell) -> {
            code.builder.store(Space.GLOBAL, cell, wordAt(address, word), words[word]);
            return code.integer(0);
        });
        return new Instr[0];
    }

    private Instr addressOf(Instr[] position) {
        Instr address = data;
        for (int i = sizes.length - 1; i >= 0; i--) {
            address = code.op(Op.ADD, address, code.op(Op.MUL, code.make(Op.SEXT, Type.I64, position[i]), pitches[i]));
        }
        return address;
    }

    private Instr wordAt(Instr address, int word) {
        return word == 0 ? address : code.with(Op.ADD, address, word * Integer.BYTES);
    }

    private Instr[] bySize(Mover mover) {
        Instr zero = code.integer(0);
        return code.choose(
                isSmallerThan(Integer.BYTES),
                () -> code.choose(
                        isSmallerThan(Short.BYTES), () -> new Instr[] {mover.move(0, Cell.U8), zero, zero, zero}, () ->
                                new Instr[] {mover.move(0, Cell.U16), zero, zero, zero}),
                () -> wholeWords(mover, new Instr[] {zero, zero, zero, zero}, 0));
    }

    /** Doubles the number of words that have been moved, for as long as the pixel is larger. */
    private Instr[] wholeWords(Mover mover, Instr[] before, int moved) {
        Instr[] words = before.clone();
        int end = Math.max(1, 2 * moved);
        for (int word = moved; word < end; word++) {
            words[word] = mover.move(word, Cell.I32);
        }
        return end == PixelCodec.WORDS
                ? words
                : code.choose(isSmallerThan(2 * end * Integer.BYTES), () -> words, () -> wholeWords(mover, words, end));
    }

    private Instr isSmallerThan(int bytes) {
        return code.with(Op.LT_U, logBytes, Integer.numberOfTrailingZeros(bytes));
    }
}
