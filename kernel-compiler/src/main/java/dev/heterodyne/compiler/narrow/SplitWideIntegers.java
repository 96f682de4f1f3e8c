package dev.heterodyne.compiler.narrow;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.core.pass.PromoteSlots;
import dev.heterodyne.core.pass.RemoveUnreachable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns I64 arithmetic, phis, loads and stores into pairs of I32 ones, and cuts every address to its low half.
 *
 * <p>A whole I64 remains at parameters, calls, returns, atomic operations and conversions to and from floats, where
 * {@link Halves} takes it apart and puts it together. Where there are doubles, it may also be moved about as they are.
 * Accesses keep their spaces, so the result has types that the verifier would refuse.
 */
public final class SplitWideIntegers {
    private final Function function;
    private final Builder ir;
    private final PairArithmetic arithmetic;
    private final IdentityHashMap<Instr, Pair> pairs = new IdentityHashMap<>();
    /** The values that are also there whole. */
    private final Set<Instr> whole = new HashSet<>();

    private SplitWideIntegers(Function function) {
        this.function = function;
        ir = new Builder(function, function.entry());
        arithmetic = new PairArithmetic(ir);
    }

    /** Also optimises. The function has no flat addresses. */
    public static void run(Function function) {
        LongDivision.expand(function);
        PromoteSlots.run(function);
        new SplitWideIntegers(function).split(RemoveUnreachable.run(function).reversePostorder());
        Optimizer.run(function);
        Halves.dropUnused(function);
    }

    private void split(List<Block> order) {
        List<Instr> widePhis = new ArrayList<>();
        for (Block block : order) {
            ir.moveTo(block);
            List<Instr> body = block.takeBody();
            for (Instr param : block == function.entry() ? function.params() : List.<Instr>of()) {
                takeApart(param);
            }
            for (Instr phi : List.copyOf(block.phis())) {
                if (phi.type() == Type.I64) {
                    widePhis.add(phi);
                    pairs.put(phi, new Pair(ir.phi(Type.I32), ir.phi(Type.I32)));
                }
            }
            block.phis().removeIf(phi -> phi.type() == Type.I64);
            for (Instr instr : body) {
                ir.setLocation(instr.location());
                if (!instr.isReplaced()) {
                    rewrite(instr);
                }
            }
        }
        for (Instr phi : widePhis) {
            for (int i = 0; i < phi.argCount(); i++) {
                Pair incoming = pairOf(phi.arg(i));
                pairOf(phi).low().addIncoming(phi.blocks().get(i), incoming.low());
                pairOf(phi).high().addIncoming(phi.blocks().get(i), incoming.high());
            }
        }
    }

    private Pair pairOf(Instr value) {
        return value.isConstant()
                ? new Pair(ir.i32((int) value.immediate()), ir.i32((int) (value.immediate() >> Integer.SIZE)))
                : Objects.requireNonNull(pairs.get(value));
    }

    private void rewrite(Instr instr) {
        if (instr.op().accessesMemory() && instr.arg(0).type() == Type.I64) {
            instr.setArg(0, pairOf(instr.arg(0)).low());
        }
        boolean takesWide = instr.argCount() > 0 && instr.arg(0).type() == Type.I64;
        Pair result = instr.type() == Type.I64 ? compute(instr) : null;
        if (result != null) {
            pairs.put(instr, result);
        } else if (instr.op() == Op.NARROW) {
            instr.replaceWith(pairOf(instr.arg(0)).low());
        } else if (instr.op().isComparison() && takesWide) {
            instr.replaceWith(arithmetic.compare(instr.op(), pairOf(instr.arg(0)), pairOf(instr.arg(1))));
        } else if (instr.op() == Op.STORE && instr.cell() == Cell.I64) {
            Pair value = pairOf(instr.arg(1));
            ir.emit(Op.STORE, Type.VOID, 0, lowWord(instr), instr.arg(0), value.low());
            ir.store(instr.space(), Cell.I32, highAddress(instr), value.high());
        } else {
            keepWhole(instr);
        }
    }

    /** Null for an operation whose result stays whole. */
    private @Nullable Pair compute(Instr instr) {
        Op op = instr.op();
        return switch (op.form()) {
            case INTEGER_BINARY, BITWISE -> arithmetic.binary(op, pairOf(instr.arg(0)), pairOf(instr.arg(1)));
            case INTEGER_UNARY -> arithmetic.count(op, pairOf(instr.arg(0)));
            case SHIFT -> arithmetic.shift(op, pairOf(instr.arg(0)), instr.arg(1));
            case SELECT -> arithmetic.select(instr.arg(0), pairOf(instr.arg(1)), pairOf(instr.arg(2)));
            default ->
                switch (op) {
                    case SEXT, ZEXT -> arithmetic.extend(instr.arg(0), op == Op.SEXT);
                    case ADDRESS_OF -> new Pair(ir.emit(op, Type.I32, 0, instr.variable()), ir.call(Halves.WINDOW));
                    case LOAD ->
                        new Pair(
                                ir.emit(op, Type.I32, 0, lowWord(instr), instr.arg(0)),
                                ir.load(instr.space(), Cell.I32, highAddress(instr)));
                    default -> null;
                };
        };
    }

    private static Access lowWord(Instr access) {
        return new Access(access.space(), Cell.I32, access.access().alignment());
    }

    private Instr highAddress(Instr access) {
        return ir.op(Op.ADD, access.arg(0), ir.i32(Integer.BYTES));
    }

    private void keepWhole(Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            Instr arg = instr.arg(i);
            if (arg.type() == Type.I64 && !whole.contains(arg)) {
                instr.setArg(
                        i, ir.call(Halves.JOIN, pairOf(arg).low(), pairOf(arg).high()));
            }
        }
        ir.block().append(instr);
        takeApart(instr);
    }

    private void takeApart(Instr value) {
        if (value.type() == Type.I64) {
            whole.add(value);
            pairs.put(value, new Pair(ir.call(Halves.LOW, value), ir.call(Halves.HIGH, value)));
        }
    }
}
