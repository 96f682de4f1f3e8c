package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import dev.heterodyne.x86.fp.Exceptions;
import java.math.BigInteger;

/** Where our end of a floating-point instruction may differ from the real one, and by how much. */
record FloatExcuses(Instruction instruction, State start, State real, State ours) {
    private static final int C1 = 1 << 9;

    /** Each of two processors may be this far from the true reciprocal. */
    private static final double RECIPROCAL_ERROR = 1.5 / 4096;

    static boolean isApproximate(Instruction instruction) {
        return isEstimate(instruction) || isTranscendental(instruction);
    }

    private static boolean isEstimate(Instruction instruction) {
        return switch (instruction.getMnemonic()) {
            case Mnemonic.RCPSS, Mnemonic.RCPPS, Mnemonic.RSQRTSS, Mnemonic.RSQRTPS -> true;
            default -> false;
        };
    }

    private static boolean isTranscendental(Instruction instruction) {
        return switch (instruction.getMnemonic()) {
            case Mnemonic.F2XM1, Mnemonic.FYL2X, Mnemonic.FYL2XP1, Mnemonic.FPATAN, Mnemonic.FSIN, Mnemonic.FCOS, Mnemonic.FSINCOS, Mnemonic.FPTAN -> true;
            default -> false;
        };
    }

    static boolean savesEnvironment(Instruction instruction) {
        return instruction.getMnemonic() == Mnemonic.FNSTENV || instruction.getMnemonic() == Mnemonic.FNSAVE;
    }

    void apply() {
        excuseDenormalFlag(start, real, ours);
        if (isEstimate(instruction)) {
            excuseEstimates();
        } else if (isTranscendental(instruction)) {
            excuseLastPlace();
        } else if (real.isComplete() && instruction.hasOpKind(OpKind.MEMORY)) {
            excuseLastInstruction();
        } else if (real.get(State.VECTOR) == State.PAGE_FAULT && FloatCases.isX87(instruction) && State.sizeOf(instruction, 0) == 10) {
            // A processor may store the significand before it faults on the exponent.
            ours.adopt(real, State.placeOf(start.addressOf(instruction), 8), 8);
        }
    }

    /** Compiled code that uses the host's arithmetic does not look for denormal operands. */
    static void excuseDenormalFlag(State start, State real, State ours) {
        boolean usual = (start.get(State.MXCSR, 4) & 0xf960) == 0x1920;
        if (usual && (real.get(State.MXCSR, 4) & Exceptions.DENORMAL) != 0) {
            ours.adoptBits(real, State.MXCSR, Exceptions.DENORMAL);
        }
    }

    /** Ours are correctly rounded. Near the least normal number, a processor may give that or zero. */
    private void excuseEstimates() {
        for (int place = start.placeOf(instruction, 0), end = place + State.sizeOf(instruction, 0); place < end; place += 4) {
            double theirs = real.bytes.getFloat(place);
            double mine = ours.bytes.getFloat(place);
            boolean computed = real.bytes.getInt(place) != start.bytes.getInt(place) || ours.bytes.getInt(place) != start.bytes.getInt(place);
            boolean atEdge = theirs * mine == 0 && theirs != mine && Math.abs(theirs + mine) < Float.MIN_NORMAL * (1 + 2 * RECIPROCAL_ERROR);
            if (computed && (atEdge || Math.abs(theirs / mine - 1) <= RECIPROCAL_ERROR)) {
                ours.adopt(real, place, 4);
            }
        }
    }

    /** Neighbouring results are both good, and so neither says reliably which way it was rounded. */
    private void excuseLastPlace() {
        for (int depth = 0; depth < 2; depth++) {
            int place = State.st(depth);
            if (rank(real, place).subtract(rank(ours, place)).abs().equals(BigInteger.ONE)) {
                ours.adopt(real, place, 10);
            }
        }
        if ((ours.get(State.STATUS_WORD, 2) & Exceptions.INEXACT) != 0) {
            ours.adoptBits(real, State.STATUS_WORD, C1);
        }
    }

    /** An 80-bit value's place in the order of all those with its sign. */
    private static BigInteger rank(State state, int place) {
        return BigInteger.valueOf(state.get(place + 8, 2)).shiftLeft(63).add(BigInteger.valueOf(state.get(place) & Long.MAX_VALUE));
    }

    /** We keep no record of the last x87 instruction, and the mask of MXCSR is the processor's own. */
    private void excuseLastInstruction() {
        int place = start.placeOf(instruction, 0);
        int mnemonic = instruction.getMnemonic();
        if (savesEnvironment(instruction)) {
            int field = (State.sizeOf(instruction, 0) - (mnemonic == Mnemonic.FNSAVE ? 80 : 0)) / 7;
            ours.adopt(real, place + 3 * field, 4 * field);
        } else if (mnemonic == Mnemonic.FXSAVE || mnemonic == Mnemonic.FXSAVE64) {
            ours.adopt(real, place + 6, 18);
            ours.adopt(real, place + State.MXCSR + 6, 2);
        }
    }
}
