package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An address as a sum, taken apart as far as shows how it moves from lane to lane.
 *
 * @param terms in the order of the source, so that neighbouring accesses share partial sums
 */
public record Address(List<Term> terms, long constant) {
    /** More varying terms than this are cheaper to add up as vectors. */
    private static final int MOST_VARYING = 2;

    private static final int MOST_TERMS = 12;

    /**
     * One summand.
     *
     * @param extension {@link Op#SEXT} or {@link Op#ZEXT} if the value is widened before it is scaled, else null
     */
    public record Term(Instr value, @Nullable Op extension, long scale) {}

    static Address of(Instr address, Shapes shapes) {
        List<Term> terms = new ArrayList<>();
        long constant = collect(address, 1, shapes, terms, 0);
        int varying = 0;
        for (Term term : terms) {
            varying += shapes.of(term.value()).linear() ? 0 : 1;
        }
        return varying > MOST_VARYING || terms.size() > MOST_TERMS
                ? new Address(List.of(new Term(address, null, 1)), 0)
                : new Address(terms, address.type().canonical(constant));
    }

    /** Adds the terms of a value, and returns its constant part. */
    private static long collect(Instr value, long scale, Shapes shapes, List<Term> terms, int depth) {
        if (value.isConstant()) {
            return scale * value.immediate();
        }
        Op op = value.op();
        boolean varying = !shapes.of(value).linear();
        boolean open = depth < MOST_TERMS && terms.size() <= MOST_TERMS;
        // An I32 sum of varying values is one vector addition, and then one leaf to test or to spill.
        boolean byConstant = value.argCount() == 2 && value.arg(1).isConstant();
        boolean uniform = shapes.of(value).isUniform();
        boolean splits = open && (!varying || value.type() == Type.I64) && (!uniform || (byConstant && op == Op.ADD));
        if (splits && (op == Op.ADD || op == Op.SUB || isDisjointOr(value, shapes))) {
            long left = collect(value.arg(0), scale, shapes, terms, depth + 1);
            return left + collect(value.arg(1), op == Op.SUB ? -scale : scale, shapes, terms, depth + 1);
        }
        if (splits && byConstant && (op == Op.MUL || op == Op.SHL)) {
            long constant = value.arg(1).immediate();
            long factor =
                    op == Op.MUL ? constant : 1L << (constant & (value.type().bits() - 1));
            return collect(value.arg(0), scale * factor, shapes, terms, depth + 1);
        }
        if (uniform || (op != Op.SEXT && op != Op.ZEXT)) {
            terms.add(new Term(value, null, scale));
            return 0;
        }
        Instr source = value.arg(0);
        Op extension = shapes.isNatural(source) ? Op.SEXT : op;
        boolean peels = isDisjointOr(source, shapes)
                || (source.op() == Op.ADD
                        && extension == Op.SEXT
                        && source.arg(1).isConstant()
                        && isSmall(source, shapes));
        terms.add(new Term(peels ? source.arg(0) : source, extension, scale));
        return peels ? scale * source.arg(1).immediate() : 0;
    }

    /** Whether adding a constant did not wrap: ranges give up on any sum that might. */
    private static boolean isSmall(Instr sum, Shapes shapes) {
        return shapes.neverWraps(sum)
                && shapes.neverWraps(sum.arg(0))
                && Math.abs(sum.arg(1).immediate()) < 1 << 16;
    }

    private static boolean isDisjointOr(Instr value, Shapes shapes) {
        return value.op() == Op.OR
                && value.arg(1).isConstant()
                && value.arg(1).immediate() >= 0
                && Shapes.isAbove(
                        shapes.of(value.arg(0)).zerosInAllLanes(), value.arg(1).immediate());
    }

    /** Whether the two differ by a constant. */
    boolean hasTermsOf(Address other) {
        boolean same = terms.size() == other.terms.size();
        for (int i = 0; same && i < terms.size(); i++) {
            Term mine = terms.get(i);
            Term theirs = other.terms.get(i);
            same = mine.value() == theirs.value()
                    && mine.extension() == theirs.extension()
                    && mine.scale() == theirs.scale();
        }
        return same;
    }
}
