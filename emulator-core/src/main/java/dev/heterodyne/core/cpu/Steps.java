package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.core.pass.RemoveDeadCode;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block in the interpreter's form. Operands are indices into the temporaries: constants, then each step's result. */
final class Steps {
    static final long UNKNOWN = -1;

    /**
     * What regions are planned by.
     *
     * @param target where its last instruction leads, or {@link #UNKNOWN}
     */
    record Shape(long end, int instructions, Emitter.Exit exit, long target) {
        boolean isIndirect() {
            return target == UNKNOWN && (exit == Emitter.Exit.JUMP || exit == Emitter.Exit.CALL);
        }
    }

    private static final int GET = 0;
    private static final int SET = 1;
    private static final int REACH = 2;
    private static final int LOAD = 3;
    private static final int STORE = 4;
    private static final int ADD = 5;
    private static final int NARROW = 6;
    private static final int ZERO_EXTEND = 7;
    private static final int COPY = 8;
    private static final int ARITHMETIC = 9;
    private static final int OTHER = 10;
    /** A step is its kind and three operands. */
    private static final int WIDTH = 4;

    final Shape shape;

    private final int[] code;
    private final long[] constants;
    /** For each step, what it needs beyond its operands. */
    private final @Nullable Object[] details;

    private record Operation(Op op, Type result, Type operand) {}

    Steps(Function function, Registers registers, Shape shape) {
        this.shape = shape;
        RemoveDeadCode.run(function);
        List<Instr> body = function.entry().body();
        int[] places = new int[function.instrLimit()];
        constants = placeConstants(body, places);
        code = new int[WIDTH * body.size()];
        details = new Object[body.size()];
        for (int step = 0; step < body.size(); step++) {
            Instr instr = body.get(step);
            places[instr.id()] = constants.length + step + 1;
            int kind = kindOf(instr);
            code[WIDTH * step] = kind;
            for (int i = 0; i < instr.argCount(); i++) {
                code[WIDTH * step + 1 + i] = places[instr.arg(i).id()] - 1;
            }
            if (kind == GET || kind == SET) {
                code[WIDTH * step + 2] = (int) registers.offsets[(int) instr.immediate()];
            } else if (kind == LOAD || kind == STORE) {
                details[step] = instr.cell();
            } else if (kind == ARITHMETIC) {
                details[step] =
                        new Operation(instr.op(), instr.type(), instr.arg(0).type());
            } else if (kind == OTHER) {
                details[step] = instr.op() == Op.PROBE ? instr.probe() : instr.type();
            }
        }
    }

    /** Each place is one more than the index. */
    private static long[] placeConstants(List<Instr> body, int[] places) {
        long[] found = new long[places.length];
        int count = 0;
        for (Instr instr : body) {
            for (int i = 0; i < instr.argCount(); i++) {
                Instr arg = instr.arg(i);
                if (arg.isConstant() && places[arg.id()] == 0) {
                    found[count] = arg.immediate();
                    places[arg.id()] = ++count;
                }
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static int kindOf(Instr instr) {
        return switch (instr.op()) {
            case GET -> GET;
            case SET -> SET;
            case LOAD -> LOAD;
            case STORE -> STORE;
            case NARROW -> NARROW;
            case ZEXT -> ZERO_EXTEND;
            case SEXT, BITCAST -> COPY;
            case ADD -> instr.type() == Type.I64 ? ADD : ARITHMETIC;
            case PROBE -> instr.probe().equals(Reach.PROBE) ? REACH : OTHER;
            default -> instr.op().isArithmetic() ? ARITHMETIC : OTHER;
        };
    }

    @SuppressWarnings("NullAway") // Each kind has the detail that the constructor gave it.
    void run(Processor processor) {
        int first = constants.length;
        if (processor.temporaries.length < first + details.length) {
            processor.temporaries = new long[2 * (first + details.length)];
        }
        long[] values = processor.temporaries;
        System.arraycopy(constants, 0, values, 0, first);
        int[] steps = code;
        for (int step = 0, at = 0; at < steps.length; step++, at += WIDTH) {
            long a = values[steps[at + 1]];
            int b = steps[at + 2];
            long result = 0;
            switch (steps[at]) {
                case GET -> result = RawMemory.UNSAFE.getLong(processor, b);
                case SET -> RawMemory.UNSAFE.putLong(processor, b, a);
                case REACH -> Reach.PROBE.fire(processor, a, values[b]);
                case LOAD -> result = GuestMemory.load((Cell) details[step], a);
                case STORE -> GuestMemory.store((Cell) details[step], a, values[b]);
                case ADD -> result = a + values[b];
                case NARROW -> result = (int) a;
                case ZERO_EXTEND -> result = a & 0xffff_ffffL;
                case COPY -> result = a;
                case ARITHMETIC -> {
                    Operation operation = (Operation) details[step];
                    result = Arithmetic.evaluate(
                            operation.op, operation.result, operation.operand, a, values[b], values[steps[at + 3]]);
                }
                default -> result = other(details[step], processor, a, values[b], values[steps[at + 3]]);
            }
            values[first + step] = result;
        }
    }

    /** A probe, or by its type a fence or a compare-and-exchange. */
    private static long other(Object detail, Processor processor, long a, long b, long c) {
        if (detail instanceof Probe probe) {
            return probe.fire(processor, a, b);
        }
        VarHandle.fullFence();
        return detail == Type.VOID ? 0 : GuestMemory.atomic(Atomic.Kind.COMPARE_EXCHANGE, (Type) detail, a, b, c);
    }
}
