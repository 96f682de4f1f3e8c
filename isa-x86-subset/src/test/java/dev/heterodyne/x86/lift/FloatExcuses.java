package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.RflagsBits;
import dev.heterodyne.x86.fp.Exceptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where our end of a floating-point instruction may differ from the real one, and by how much. */
record FloatExcuses(Instruction instruction, State start, State real, State ours) {
    /** Where the manuals leave the x87 free, we do as Intel's processors do, so only those are held to it. */
    static final boolean ON_INTEL = isOnIntel();

    private static final int C0 = 1 << 8;
    private static final int C1 = 1 << 9;
    private static final int C2 = 1 << 10;
    private static final int C3 = 1 << 14;

    /** The architecture's bound. */
    private static final double RECIPROCAL_ERROR = 1.5 / 4096;

    private static boolean isOnIntel() {
        try {
            return Files.readString(Path.of("/proc/cpuinfo")).contains("GenuineIntel");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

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
            case Mnemonic.F2XM1,
                    Mnemonic.FYL2X,
                    Mnemonic.FYL2XP1,
                    Mnemonic.FPATAN,
                    Mnemonic.FSIN,
                    Mnemonic.FCOS,
                    Mnemonic.FSINCOS,
                    Mnemonic.FPTAN -> true;
            default -> false;
        };
    }

    static boolean savesEnvironment(Instruction instruction) {
        return instruction.getMnemonic() == Mnemonic.FNSTENV || instruction.getMnemonic() == Mnemonic.FNSAVE;
    }

    void apply() {
        excuseDenormalFlag(start, real, ours);
        if (!ON_INTEL && FloatCases.isX87(instruction)) {
            excuseOtherMakers();
        }
        if (isEstimate(instruction)) {
            excuseEstimates();
        } else if (isTranscendental(instruction)) {
            excuseLastPlace();
        } else if (real.isComplete() && instruction.hasOpKind(OpKind.MEMORY)) {
            excuseLastInstruction();
        }
    }

    private void excuseOtherMakers() {
        int undefined = instruction.getRflagsUndefined() | (instruction.getRflagsCleared() & RflagsBits.C1);
        int[] codes = {C0, C1, C2, C3};
        for (int i = 0; i < codes.length; i++) {
            ours.adoptBits(real, State.STATUS_WORD, (undefined & RflagsBits.C0 << i) != 0 ? codes[i] : 0);
        }
        long magnitude = start.get(State.st(0) + 8, 2) & 0x7fff;
        boolean open = switch (instruction.getMnemonic()) {
            case Mnemonic.FPREM, Mnemonic.FPREM1 -> (ours.get(State.STATUS_WORD, 2) & C2) != 0;
            case Mnemonic.F2XM1 -> magnitude >= 0x3fff;
            case Mnemonic.FYL2XP1 -> magnitude >= 0x3ffd;
            case Mnemonic.FSTPNCE -> true;
            default -> false;
        };
        if (open) {
            ours.adopt(real, State.STATUS_WORD, 3);
            ours.adopt(real, State.st(0), State.st(8) - State.st(0));
        }
    }

    /** Compiled code does not look for denormal operands once it has been through the usual state of MXCSR. */
    static void excuseDenormalFlag(State passed, State real, State ours) {
        boolean usual = (passed.get(State.MXCSR, 4) & 0xf960) == 0x1920;
        if (usual && (real.get(State.MXCSR, 4) & Exceptions.DENORMAL) != 0) {
            ours.adoptBits(real, State.MXCSR, Exceptions.DENORMAL);
        }
    }

    /** Ours are correctly rounded. Near the least normal number, a processor may give that or zero. */
    private void excuseEstimates() {
        for (int place = start.placeOf(instruction, 0), end = place + State.sizeOf(instruction, 0);
                place < end;
                place += 4) {
            double theirs = real.bytes.getFloat(place);
            double mine = ours.bytes.getFloat(place);
            boolean computed = real.bytes.getInt(place) != start.bytes.getInt(place)
                    || ours.bytes.getInt(place) != start.bytes.getInt(place);
            boolean atEdge = theirs * mine == 0
                    && theirs != mine
                    && Math.abs(theirs + mine) < Float.MIN_NORMAL * (1 + 2 * RECIPROCAL_ERROR);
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
        return BigInteger.valueOf(state.get(place + 8, 2))
                .shiftLeft(63)
                .add(BigInteger.valueOf(state.get(place) & Long.MAX_VALUE));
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
