package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Op;

/** Arithmetic on the fields and lanes of a word, which the IR lacks. Values are those of a {@link Datapath}. */
final class Words {
    private static final int HALF = Short.SIZE;
    private static final int SIGN = Integer.SIZE - 1;

    private final Datapath path;

    Words(Datapath path) {
        this.path = path;
    }

    static int mask(int width) {
        return -1 >>> -width;
    }

    /** A one in each lane. */
    private static int ones(int width) {
        return Integer.divideUnsigned(-1, mask(width));
    }

    int with(Op op, int value, int constant) {
        return path.op(op, value, path.constant(constant));
    }

    int numberOf(int truth) {
        return path.select(truth, path.constant(1), path.constant(0));
    }

    int negate(int value) {
        return path.op(Op.SUB, path.constant(0), value);
    }

    int abs(int value) {
        return path.op(Op.MAX_S, value, negate(value));
    }

    int saturating(Op op, int left, int right) {
        int result = path.op(op, left, right);
        int other = path.op(Op.XOR, op == Op.ADD ? result : left, right);
        int overflow = path.op(Op.AND, path.op(Op.XOR, left, result), other);
        int limit = with(Op.XOR, with(Op.SHR_S, left, SIGN), Integer.MAX_VALUE);
        return path.select(with(Op.LT_S, overflow, 0), limit, result);
    }

    int field(int word, int width, int lowest, boolean signed) {
        if (signed) {
            return with(Op.SHR_S, with(Op.SHL, word, Integer.SIZE - width - lowest), Integer.SIZE - width);
        }
        int shifted = with(Op.SHR_U, word, lowest);
        return width + lowest == Integer.SIZE ? shifted : with(Op.AND, shifted, mask(width));
    }

    /** The low bits of a value as a field, with zeros round it. */
    int placed(int value, int width, int lowest) {
        return with(Op.SHL, width + lowest == Integer.SIZE ? value : with(Op.AND, value, mask(width)), lowest);
    }

    int lowerHalves(int low, int high) {
        return path.op(Op.OR, placed(low, HALF, 0), placed(high, HALF, HALF));
    }

    int upperHalves(int low, int high) {
        return path.op(Op.OR, with(Op.SHR_U, low, HALF), with(Op.AND, high, ~mask(HALF)));
    }

    int splat(int width, int value) {
        return with(Op.MUL, with(Op.AND, value, mask(width)), ones(width));
    }

    int halfProducts(int left, int right) {
        int upper = path.op(Op.MUL, with(Op.AND, left, ~mask(HALF)), with(Op.SHR_U, right, HALF));
        return path.op(Op.OR, with(Op.AND, path.op(Op.MUL, left, right), mask(HALF)), upper);
    }

    /** Sums or differences in one go: each lane's top bit is set aside, so that nothing carries into the next. */
    int wrapping(Op op, int width, int left, int right) {
        int tops = ones(width) << (width - 1);
        int differing = path.op(Op.XOR, left, right);
        int first = op == Op.ADD ? with(Op.AND, left, ~tops) : with(Op.OR, left, tops);
        int rest = path.op(op, first, with(Op.AND, right, ~tops));
        return path.op(Op.XOR, rest, with(Op.AND, op == Op.ADD ? differing : with(Op.XOR, differing, -1), tops));
    }

    /** Sums and differences saturate. */
    int lanewise(Op op, int width, boolean signed, int left, int right) {
        int most = mask(signed ? width - 1 : width);
        int word = path.constant(0);
        for (int at = 0; at < Integer.SIZE; at += width) {
            int lane = path.op(op, field(left, width, at, signed), field(right, width, at, signed));
            if (op == Op.ADD || (op == Op.SUB && signed)) {
                lane = with(Op.MIN_S, lane, most);
            }
            if (op == Op.SUB || (op == Op.ADD && signed)) {
                lane = with(Op.MAX_S, lane, signed ? ~most : 0);
            }
            word = path.op(Op.OR, word, signed ? placed(lane, width, at) : with(Op.SHL, lane, at));
        }
        return word;
    }

    int magnitudes(int width, int value) {
        int word = path.constant(0);
        for (int at = 0; at < Integer.SIZE; at += width) {
            word = path.op(Op.OR, word, with(Op.SHL, abs(field(value, width, at, true)), at));
        }
        return word;
    }

    /** The absolute difference of one unsigned lane. */
    int distance(int left, int right, int width, int at) {
        return abs(path.op(Op.SUB, field(left, width, at, false), field(right, width, at, false)));
    }

    int distances(int width, int left, int right) {
        int word = path.constant(0);
        for (int at = 0; at < Integer.SIZE; at += width) {
            word = path.op(Op.OR, word, with(Op.SHL, distance(left, right, width, at), at));
        }
        return word;
    }

    int shifted(Op op, int width, int value, int count) {
        int by = with(Op.AND, count, width - 1);
        if (op != Op.SHR_S) {
            return path.op(Op.AND, path.op(op, value, by), splat(width, path.op(op, path.constant(mask(width)), by)));
        }
        int word = path.constant(0);
        for (int at = 0; at < Integer.SIZE; at += width) {
            word = path.op(Op.OR, word, placed(path.op(op, field(value, width, at, true), by), width, at));
        }
        return word;
    }
}
