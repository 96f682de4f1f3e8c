package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Idioms;
import dev.heterodyne.pacdsp.compiler.lower.Ranges;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which operations the sub-word instructions can do exactly, from the ranges of values and the bits that are used. */
final class PackingRules {
    /**
     * One operation on packed operands. A shift's count is no operand.
     *
     * @param opcode null where the operation is the same on packed words
     */
    record Rule(@Nullable Opcode opcode, List<Instr> operands, int count) {
        static Rule of(@Nullable Opcode opcode, Instr... operands) {
            return new Rule(opcode, List.of(operands), -1);
        }
    }

    private final Ranges ranges;
    private final Shapes shapes;
    private final Map<Instr, Integer> usedBits = new HashMap<>();

    /** @param results the values that leave the loop */
    PackingRules(List<Instr> all, Set<Instr> results, Shapes shapes, Ranges ranges) {
        this.ranges = ranges;
        this.shapes = shapes;
        results.forEach(result -> usedBits.put(result, Integer.SIZE));
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Instr user : all.reversed()) {
                for (int i = 0; i < user.argCount(); i++) {
                    int bits = Math.min(bitsUsedBy(user, i), Integer.SIZE);
                    if (bits > used(user.arg(i))) {
                        usedBits.put(user.arg(i), bits);
                        changed = true;
                    }
                }
            }
        }
    }

    private int used(Instr value) {
        return usedBits.getOrDefault(value, 0);
    }

    private static int countOf(Instr shift) {
        return shift.arg(1).isConstant() ? (int) shift.arg(1).immediate() & (Integer.SIZE - 1) : Integer.SIZE;
    }

    private int bitsUsedBy(Instr user, int operand) {
        return switch (user.op()) {
            case STORE -> operand == 1 ? Byte.SIZE * user.cell().bytes() : Integer.SIZE;
            case ADD, SUB, MUL, OR, XOR, PHI, SELECT -> user.type() == Type.I32 ? used(user) : Integer.SIZE;
            case AND ->
                user.arg(1).isConstant()
                        ? Math.min(
                                used(user),
                                Long.SIZE
                                        - Long.numberOfLeadingZeros(user.arg(1).immediate()))
                        : used(user);
            case SHL -> operand == 1 ? Integer.SIZE : used(user) - countOf(user) % Integer.SIZE;
            case SHR_S, SHR_U -> operand == 1 ? Integer.SIZE : used(user) + countOf(user);
            default -> Integer.SIZE;
        };
    }

    /** Whether a value's upper bits are copies of its sign, when it is taken out of a form. */
    boolean isSigned(Instr value, Form form) {
        return ranges.of(value).least() < 0 && ranges.of(value).fitsSigned(form.bits);
    }

    /** Null if the value cannot be made in a packed form, or would lose bits in it that matter. */
    @Nullable
    Rule ruleFor(Instr instr, Form form) {
        if (instr.type() != Type.I32
                || (used(instr) > form.bits && !ranges.of(instr).fits(form.bits))) {
            return null;
        }
        return switch (instr.op()) {
            case LOAD ->
                shapes.isContiguous(instr) && Byte.SIZE * instr.cell().bytes() == form.bits ? Rule.of(null) : null;
            case PHI, AND, OR, XOR -> Rule.of(null, instr.args());
            case SELECT -> shapes.isUniform(instr.arg(0)) ? Rule.of(null, instr.arg(1), instr.arg(2)) : null;
            case ADD -> Rule.of(form.choose(Opcode.ADD_D, Opcode.ADD_Q), instr.args());
            case SUB -> Rule.of(form.choose(Opcode.SUB_D, Opcode.SUB_Q), instr.args());
            case MUL -> form == Form.HALVES ? Rule.of(Opcode.MUL_D, instr.args()) : null;
            case SHL, SHR_S, SHR_U -> shift(instr, form);
            case MIN_S, MIN_U, MAX_S, MAX_U -> {
                Rule fused = Idioms.magnitudeOf(instr) != null ? magnitude(instr, form) : saturation(instr, form);
                yield fused != null ? fused : extreme(instr, form);
            }
            default -> null;
        };
    }

    private boolean areUnsigned(Instr operation, Form form) {
        return ranges.of(operation.arg(0)).fitsUnsigned(form.bits)
                && ranges.of(operation.arg(1)).fitsUnsigned(form.bits);
    }

    private boolean areSigned(Instr operation, Form form) {
        return ranges.of(operation.arg(0)).fitsSigned(form.bits)
                && ranges.of(operation.arg(1)).fitsSigned(form.bits);
    }

    private @Nullable Rule shift(Instr instr, Form form) {
        Instr value = instr.arg(0);
        int count = countOf(instr);
        boolean seesZeros = instr.op() == Op.SHR_U && used(instr) + count > Integer.SIZE;
        Opcode opcode;
        if (count >= form.bits) {
            boolean highHalf =
                    count == Short.SIZE && form == Form.HALVES && instr.op() != Op.SHL && value.op() == Op.MUL;
            return highHalf && areSigned(value, form) ? Rule.of(Opcode.MULH_D, value.args()) : null;
        } else if (instr.op() == Op.SHL) {
            opcode = form.choose(Opcode.SLL_D, Opcode.SLL_Q);
        } else if (ranges.of(value).fitsUnsigned(form.bits) || used(instr) + count <= form.bits) {
            opcode = form.choose(Opcode.SRL_D, Opcode.SRL_Q);
        } else if (ranges.of(value).fitsSigned(form.bits) && !seesZeros) {
            opcode = form.choose(Opcode.SRA_D, Opcode.SRA_Q);
        } else {
            return null;
        }
        return new Rule(opcode, List.of(value), count);
    }

    private @Nullable Rule magnitude(Instr instr, Form form) {
        Instr value = Objects.requireNonNull(Idioms.magnitudeOf(instr));
        if (value.op() == Op.SUB && areUnsigned(value, form)) {
            return Rule.of(form.choose(Opcode.ABSDU_D, Opcode.ABSDU_Q), value.args());
        }
        return ranges.of(value).fitsSigned(form.bits) ? Rule.of(form.choose(Opcode.ABS_D, Opcode.ABS_Q), value) : null;
    }

    /** A sum or a difference that is held within the bounds of its operands' type. */
    private @Nullable Rule saturation(Instr instr, Form form) {
        Instr inner = instr.arg(0);
        boolean minimum = instr.op() == Op.MIN_S || instr.op() == Op.MIN_U;
        if (minimum
                && inner.op() == Op.ADD
                && instr.arg(1).isConstant((1L << form.bits) - 1)
                && areUnsigned(inner, form)) {
            return Rule.of(form.choose(Opcode.ADDUS_D, Opcode.ADDUS_Q), inner.args());
        } else if (instr.op() == Op.MAX_S
                && inner.op() == Op.SUB
                && instr.arg(1).isConstant(0)
                && areUnsigned(inner, form)) {
            return Rule.of(form.choose(Opcode.SUBUS_D, Opcode.SUBUS_Q), inner.args());
        } else if (!isSignedBound(instr, form) || !isSignedBound(inner, form) || inner.op() == instr.op()) {
            return null;
        }
        Instr sum = inner.arg(0);
        if ((sum.op() != Op.ADD && sum.op() != Op.SUB) || !areSigned(sum, form)) {
            return null;
        }
        return Rule.of(
                sum.op() == Op.ADD
                        ? form.choose(Opcode.ADDS_D, Opcode.ADDS_Q)
                        : form.choose(Opcode.SUBS_D, Opcode.SUBS_Q),
                sum.args());
    }

    private static boolean isSignedBound(Instr instr, Form form) {
        long half = 1L << (form.bits - 1);
        return (instr.op() == Op.MIN_S && instr.arg(1).isConstant(half - 1))
                || (instr.op() == Op.MAX_S && instr.arg(1).isConstant(-half));
    }

    private @Nullable Rule extreme(Instr instr, Form form) {
        boolean minimum = instr.op() == Op.MIN_S || instr.op() == Op.MIN_U;
        if (areUnsigned(instr, form)) {
            return Rule.of(
                    minimum ? form.choose(Opcode.MINU_D, Opcode.MINU_Q) : form.choose(Opcode.MAXU_D, Opcode.MAXU_Q),
                    instr.args());
        } else if (areSigned(instr, form) && (instr.op() == Op.MIN_S || instr.op() == Op.MAX_S)) {
            return Rule.of(
                    minimum ? form.choose(Opcode.MIN_D, Opcode.MIN_Q) : form.choose(Opcode.MAX_D, Opcode.MAX_Q),
                    instr.args());
        }
        return null;
    }
}
