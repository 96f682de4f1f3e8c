package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.ConditionCode;
import com.github.icedland.iced.x86.CpuidFeature;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.x86.fp.Operation;
import dev.heterodyne.x86.fp.X87;
import dev.heterodyne.x86.fp.X87Arithmetic;
import dev.heterodyne.x86.fp.X87Constant;
import dev.heterodyne.x86.fp.X87Logarithms;
import dev.heterodyne.x86.fp.X87Moves;
import dev.heterodyne.x86.fp.X87Trigonometry;

/** The x87's instructions, apart from those of {@link FloatControl}. Each is a call of a helper or two. */
final class X87Instructions {
    /** These take a depth in the stack, and a count of pops or a condition. */
    private static final X87Action LOAD = new X87Action() {
        @Override
        long apply(X87 x87, long depth, long unused) {
            X87Moves.loadRegister(x87, (int) depth);
            return 0;
        }
    };

    private static final X87Action STORE = new X87Action() {
        @Override
        long apply(X87 x87, long depth, long pops) {
            X87Moves.storeRegister(x87, (int) depth, (int) pops);
            return 0;
        }
    };

    private static final X87Action EXCHANGE = new X87Action() {
        @Override
        long apply(X87 x87, long depth, long unused) {
            X87Moves.exchange(x87, (int) depth);
            return 0;
        }
    };

    private static final X87Action MOVE_IF = new X87Action() {
        @Override
        long apply(X87 x87, long depth, long condition) {
            X87Moves.moveIf(x87, (int) depth, condition != 0);
            return 0;
        }
    };

    /** Takes a mnemonic and a depth. */
    private static final X87Action OTHER = new X87Action() {
        @Override
        long apply(X87 x87, long mnemonic, long depth) {
            perform(x87, (int) mnemonic, (int) depth);
            return 0;
        }
    };

    private X87Instructions() {}

    static boolean lift(Operands x) {
        Emitter out = x.out;
        int mnemonic = x.mnemonic();
        if (!isX87(x.instruction)) {
            return false;
        }
        switch (mnemonic) {
            case Mnemonic.FNENI, Mnemonic.FNDISI, Mnemonic.FNSETPM -> {}
            case Mnemonic.FNINIT, Mnemonic.FNCLEX -> OTHER.emit(out, out.i64(mnemonic), out.i64(0));
            default -> {
                FloatControl.await(out);
                liftWaiting(x);
            }
        }
        return true;
    }

    /** The lifter has already refused the forms of other extensions and of long-gone processors. */
    private static boolean isX87(Instruction instruction) {
        for (int feature : instruction.getCpuidFeatures()) {
            if (feature == CpuidFeature.FPU || feature == CpuidFeature.FPU287 || feature == CpuidFeature.FPU387) {
                return true;
            }
        }
        return false;
    }

    private static void liftWaiting(Operands x) {
        Emitter out = x.out;
        int mnemonic = x.mnemonic();
        int last = x.instruction.getOpCount() - 1;
        int depth = last < 0 ? 1 : depthOf(x, last);
        int pops = popsOf(mnemonic);
        switch (mnemonic) {
            case Mnemonic.FLD, Mnemonic.FILD, Mnemonic.FBLD -> {
                if (depth == X87.FETCHED) {
                    X87Transfers.load(x);
                } else {
                    LOAD.emit(out, out.i64(depth), out.i64(0));
                }
            }
            case Mnemonic.FST, Mnemonic.FSTP -> {
                if (depth == X87.FETCHED) {
                    X87Transfers.store(x, true, pops);
                } else {
                    STORE.emit(out, out.i64(depth), out.i64(pops));
                }
            }
            case Mnemonic.FIST, Mnemonic.FISTP, Mnemonic.FBSTP -> X87Transfers.store(x, false, pops);
            case Mnemonic.FXCH -> EXCHANGE.emit(out, out.i64(depth), out.i64(0));
            case Mnemonic.FCMOVB -> moveIf(x, ConditionCode.B);
            case Mnemonic.FCMOVNB -> moveIf(x, ConditionCode.AE);
            case Mnemonic.FCMOVE -> moveIf(x, ConditionCode.E);
            case Mnemonic.FCMOVNE -> moveIf(x, ConditionCode.NE);
            case Mnemonic.FCMOVBE -> moveIf(x, ConditionCode.BE);
            case Mnemonic.FCMOVNBE -> moveIf(x, ConditionCode.A);
            case Mnemonic.FCMOVU -> moveIf(x, ConditionCode.P);
            case Mnemonic.FCMOVNU -> moveIf(x, ConditionCode.NP);
            case Mnemonic.FADD, Mnemonic.FADDP, Mnemonic.FIADD -> compute(x, Operation.ADD, false);
            case Mnemonic.FSUB, Mnemonic.FSUBP, Mnemonic.FISUB -> compute(x, Operation.SUBTRACT, false);
            case Mnemonic.FSUBR, Mnemonic.FSUBRP, Mnemonic.FISUBR -> compute(x, Operation.SUBTRACT, true);
            case Mnemonic.FMUL, Mnemonic.FMULP, Mnemonic.FIMUL -> compute(x, Operation.MULTIPLY, false);
            case Mnemonic.FDIV, Mnemonic.FDIVP, Mnemonic.FIDIV -> compute(x, Operation.DIVIDE, false);
            case Mnemonic.FDIVR, Mnemonic.FDIVRP, Mnemonic.FIDIVR -> compute(x, Operation.DIVIDE, true);
            case Mnemonic.FSQRT -> computing(Operation.SQUARE_ROOT, 0, 0, 0, 0).emit(out);
            case Mnemonic.FCOM, Mnemonic.FCOMP, Mnemonic.FCOMPP, Mnemonic.FICOM, Mnemonic.FICOMP -> {
                if (depth == X87.FETCHED) {
                    X87Transfers.fetch(x);
                }
                comparing(depth, false, pops).emit(out);
            }
            case Mnemonic.FUCOM, Mnemonic.FUCOMP, Mnemonic.FUCOMPP ->
                comparing(depth, true, pops).emit(out);
            case Mnemonic.FTST -> {
                X87Transfers.fetchZero(out);
                comparing(X87.FETCHED, false, 0).emit(out);
            }
            case Mnemonic.FCOMI, Mnemonic.FCOMIP ->
                x.flags.setBits(comparingForFlags(depth, false, pops).emit(out));
            case Mnemonic.FUCOMI, Mnemonic.FUCOMIP ->
                x.flags.setBits(comparingForFlags(depth, true, pops).emit(out));
            case Mnemonic.FNOP -> {}
            default -> OTHER.emit(out, out.i64(mnemonic), out.i64(depth));
        }
    }

    private static int depthOf(Operands x, int operand) {
        return x.isMemory(operand) ? X87.FETCHED : x.registerOf(operand) - Register.ST0;
    }

    private static int popsOf(int mnemonic) {
        return switch (mnemonic) {
            case Mnemonic.FCOMPP, Mnemonic.FUCOMPP -> 2;
            case Mnemonic.FSTP,
                    Mnemonic.FISTP,
                    Mnemonic.FBSTP,
                    Mnemonic.FADDP,
                    Mnemonic.FSUBP,
                    Mnemonic.FSUBRP,
                    Mnemonic.FMULP,
                    Mnemonic.FDIVP,
                    Mnemonic.FDIVRP,
                    Mnemonic.FCOMP,
                    Mnemonic.FICOMP,
                    Mnemonic.FUCOMP,
                    Mnemonic.FCOMIP,
                    Mnemonic.FUCOMIP -> 1;
            default -> 0;
        };
    }

    private static void moveIf(Operands x, int condition) {
        MOVE_IF.emit(x.out, x.out.i64(depthOf(x, 1)), x.number(x.flags.holds(condition), Type.I64, 1));
    }

    private static void compute(Operands x, Operation operation, boolean reversed) {
        if (x.isMemory(0)) {
            X87Transfers.fetch(x);
        }
        int destination = x.isMemory(0) ? 0 : depthOf(x, 0);
        int source = depthOf(x, x.instruction.getOpCount() - 1);
        computing(
                        operation,
                        reversed ? source : destination,
                        reversed ? destination : source,
                        destination,
                        popsOf(x.mnemonic()))
                .emit(x.out);
    }

    private static X87Action computing(Operation operation, int left, int right, int destination, int pops) {
        return new X87Action() {
            @Override
            long apply(X87 x87, long first, long second) {
                X87Arithmetic.compute(x87, operation, left, right, destination, pops);
                return 0;
            }
        };
    }

    private static X87Action comparing(int operand, boolean quiet, int pops) {
        return new X87Action() {
            @Override
            long apply(X87 x87, long first, long second) {
                X87Arithmetic.compare(x87, operand, quiet, pops);
                return 0;
            }
        };
    }

    private static X87Action comparingForFlags(int depth, boolean quiet, int pops) {
        return new X87Action() {
            @Override
            long apply(X87 x87, long first, long second) {
                return X87Arithmetic.compareForFlags(x87, depth, quiet, pops);
            }
        };
    }

    private static void perform(X87 x87, int mnemonic, int depth) {
        switch (mnemonic) {
            case Mnemonic.FNINIT -> x87.initialise();
            case Mnemonic.FNCLEX -> x87.clearExceptions();
            case Mnemonic.FLDZ -> X87Moves.loadConstant(x87, X87Constant.ZERO);
            case Mnemonic.FLD1 -> X87Moves.loadConstant(x87, X87Constant.ONE);
            case Mnemonic.FLDPI -> X87Moves.loadConstant(x87, X87Constant.PI);
            case Mnemonic.FLDL2T -> X87Moves.loadConstant(x87, X87Constant.LOG2_OF_10);
            case Mnemonic.FLDL2E -> X87Moves.loadConstant(x87, X87Constant.LOG2_OF_E);
            case Mnemonic.FLDLG2 -> X87Moves.loadConstant(x87, X87Constant.LOG10_OF_2);
            case Mnemonic.FLDLN2 -> X87Moves.loadConstant(x87, X87Constant.LN_OF_2);
            case Mnemonic.FCHS, Mnemonic.FABS -> X87Moves.changeSign(x87, mnemonic == Mnemonic.FCHS);
            case Mnemonic.FSTPNCE -> X87Moves.storeRegisterUnchecked(x87, depth);
            case Mnemonic.FFREE -> X87Moves.free(x87, depth, 0);
            case Mnemonic.FFREEP -> X87Moves.free(x87, depth, 1);
            case Mnemonic.FINCSTP -> X87Moves.rotate(x87, 1);
            case Mnemonic.FDECSTP -> X87Moves.rotate(x87, -1);
            case Mnemonic.FXAM -> X87Arithmetic.examine(x87);
            case Mnemonic.FRNDINT -> X87Arithmetic.roundToIntegral(x87);
            case Mnemonic.FSCALE -> X87Arithmetic.scale(x87);
            case Mnemonic.FXTRACT -> X87Arithmetic.extract(x87);
            case Mnemonic.FPREM, Mnemonic.FPREM1 -> X87Arithmetic.remainder(x87, mnemonic == Mnemonic.FPREM1);
            case Mnemonic.F2XM1 -> X87Logarithms.powerLessOne(x87);
            case Mnemonic.FYL2X, Mnemonic.FYL2XP1 -> X87Logarithms.timesLogarithm(x87, mnemonic == Mnemonic.FYL2XP1);
            case Mnemonic.FSIN -> X87Trigonometry.circular(x87, X87Trigonometry.Circular.SINE);
            case Mnemonic.FCOS -> X87Trigonometry.circular(x87, X87Trigonometry.Circular.COSINE);
            case Mnemonic.FSINCOS -> X87Trigonometry.circular(x87, X87Trigonometry.Circular.SINE_THEN_COSINE);
            case Mnemonic.FPTAN -> X87Trigonometry.circular(x87, X87Trigonometry.Circular.TANGENT_THEN_ONE);
            case Mnemonic.FPATAN -> X87Trigonometry.arctangent(x87);
            default -> throw new IllegalArgumentException("no x87 instruction has the mnemonic " + mnemonic);
        }
    }
}
