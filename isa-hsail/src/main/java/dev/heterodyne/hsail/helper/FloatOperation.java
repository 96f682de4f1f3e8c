package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.real.Binary;
import dev.heterodyne.hsail.real.Exact;
import dev.heterodyne.hsail.real.Outcome;
import dev.heterodyne.hsail.real.Rounding;

/** One element of a floating-point instruction, with its rounding and its exceptions. Operands and result are bits. */
public final class FloatOperation extends Helper {
    private final Opcode opcode;
    private final DataType to;
    private final DataType from;
    private final boolean flushes;
    private final String modifier;
    private final Exact exact;
    private final Exceptions policy;
    private final Location location;

    public FloatOperation(Instruction instruction, Rounding rounding, Exceptions policy, Location location) {
        this.policy = policy;
        this.location = location;
        opcode = instruction.opcode();
        to = instruction.type().element();
        from = instruction.has(Field.SOURCE_TYPE) ? instruction.sourceType().element() : to;
        flushes = instruction.has(Field.FTZ);
        modifier = instruction.spelling(opcode == Opcode.CMP ? Field.COMPARE : Field.ROUND);
        exact = new Exact(Binary.ofBytes(givesFloat() ? to.bytes() : from.bytes()), rounding);
    }

    /** Otherwise it is called only for its exceptions. */
    private boolean givesFloat() {
        return opcode != Opcode.CMP && to.isFloat();
    }

    @Override
    long run(Group group, long first, long second) {
        Outcome outcome = compute(operand(first), operand(second), operand(group.words[2]));
        outcome = flushes && givesFloat() ? exact.format().flushed(outcome) : outcome;
        group.exceptions |= outcome.exceptions() & policy.detected();
        int fatal = outcome.exceptions() & policy.breaking();
        if (fatal != 0) {
            throw group.worker.abort(
                    "raised the " + Outcome.NAMES.get(Integer.numberOfTrailingZeros(fatal)) + " exception", location);
        }
        return outcome.bits();
    }

    private long operand(long bits) {
        return flushes ? Binary.ofBytes(from.bytes()).flushed(bits) : bits;
    }

    private Outcome compute(long x, long y, long z) {
        Binary format = exact.format();
        if (opcode == Opcode.CVT) {
            return convert(x);
        } else if (opcode == Opcode.MIN || opcode == Opcode.MAX) {
            return exact.extreme(x, y, opcode == Opcode.MIN);
        }
        Outcome nan = opcode == Opcode.FMA || opcode == Opcode.MAD ? exact.nanAmong(x, y, z) : exact.nanAmong(x, y);
        if (nan != null) {
            return opcode == Opcode.CMP && modifier.startsWith("s") ? new Outcome(0, Outcome.INVALID) : nan;
        }
        double a = format.value(x);
        double b = format.value(y);
        return switch (opcode) {
            case ADD -> exact.add(a, b);
            case SUB -> exact.add(a, -b);
            case MUL -> exact.multiply(a, b);
            case DIV -> exact.divide(a, b);
            case FMA, MAD -> exact.fusedMultiplyAdd(a, b, format.value(z));
            case SQRT -> exact.squareRoot(a);
            case FRACT -> exact.fraction(a);
            case FLOOR, CEIL, RINT, TRUNC -> exact.toWhole(a);
            case CMP -> new Outcome(0, 0);
            default -> throw new IllegalArgumentException(opcode + " is not rounded");
        };
    }

    private Outcome convert(long bits) {
        if (!from.isFloat()) {
            return exact.fromInteger(bits, from.isSigned());
        } else if (to.isFloat()) {
            return exact.convert(Binary.ofBytes(from.bytes()), bits);
        }
        return new Outcome(
                0,
                exact.exceptionsToInteger(
                        bits, to.bits(), to.isSigned(), modifier.endsWith("_sat"), modifier.startsWith("s")));
    }
}
