package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives values that are only carried about the type that saves the most casts.
 *
 * <p>Registers of real machines have no types, so a lifted float sits in an integer with casts on both sides. Phis,
 * selects and loads work equally on either. Those that feed each other form a web, which changes type as a whole: each
 * member gets casts all round, and {@link Simplify} then cancels them against the old ones.
 */
final class Retype {
    private static final int MAX_WEIGHTED_DEPTH = 8;

    /** A loop is taken to run eight times. */
    private static final int WEIGHT_BITS_PER_LOOP = 3;

    private final Function function;
    private final Loops loops;
    private final int[] webs;

    /** What the web with this root would save by changing type. */
    private final long[] gains;

    /** For each member, the weight of its most often run use by an operation that needs its present type. */
    private final long[] neededAsItIs;

    /** A run goes one way only: if the webs on both sides of a cast changed, it would still be there. */
    private boolean toFloat = true;

    private Retype(Function function) {
        this.function = function;
        Cfg cfg = new Cfg(function);
        loops = new Loops(cfg, new Dominators(cfg));
        webs = new int[function.instrLimit()];
        gains = new long[webs.length];
        neededAsItIs = new long[webs.length];
        for (int i = 0; i < webs.length; i++) {
            webs[i] = i;
        }
    }

    /** Returns whether anything changed. */
    static boolean run(Function function) {
        List<Instr> instrs = new ArrayList<>();
        boolean casts = false;
        for (Block block : function.blocks()) {
            instrs.addAll(block.phis());
            instrs.addAll(block.body());
        }
        for (Instr instr : instrs) {
            casts |= instr.op() == Op.BITCAST;
        }
        return casts && new Retype(function).run(instrs);
    }

    private boolean run(List<Instr> instrs) {
        for (Instr instr : instrs) {
            for (int i = 0; i < instr.argCount(); i++) {
                if (carries(instr, i) && isMember(instr.arg(i))) {
                    webs[root(instr)] = root(instr.arg(i));
                }
            }
        }
        for (Instr instr : instrs) {
            for (int i = 0; i < instr.argCount(); i++) {
                weigh(instr, i);
            }
        }
        if (!anyChanges(instrs)) {
            toFloat = false;
            if (!anyChanges(instrs)) {
                return false;
            }
        }
        for (Block block : function.blocks()) {
            rewrite(block);
        }
        return true;
    }

    private boolean anyChanges(List<Instr> instrs) {
        for (Instr instr : instrs) {
            if (changes(instr)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMember(Instr instr) {
        return instr.type() != Type.I1
                && (instr.op() == Op.PHI
                        || instr.op() == Op.SELECT
                        || (instr.op() == Op.LOAD && instr.cell() == Cell.of(instr.type())));
    }

    /** Whether an operand is a value that a member passes on. */
    private static boolean carries(Instr instr, int operand) {
        return isMember(instr) && (instr.op() == Op.PHI || operand > 0);
    }

    private int root(Instr instr) {
        int id = instr.id();
        while (webs[id] != id) {
            webs[id] = webs[webs[id]];
            id = webs[id];
        }
        return id;
    }

    private long weight(Block block) {
        return 1L << (WEIGHT_BITS_PER_LOOP * Math.min(loops.depth(block), MAX_WEIGHTED_DEPTH));
    }

    private void weigh(Instr user, int operand) {
        Instr value = user.arg(operand);
        if (!isMember(value)) {
            if (carries(user, operand) && !value.isConstant()) {
                long weight = weight(user.op() == Op.PHI ? user.blocks().get(operand) : user.block());
                gains[root(user)] += value.op() == Op.BITCAST ? weight(value.block()) : -weight;
            }
        } else if (user.op() == Op.BITCAST) {
            gains[root(value)] += weight(user.block());
        } else if (!carries(user, operand) && !storesWhole(user, operand)) {
            long more = Math.max(0, weight(user.block()) - neededAsItIs[value.id()]);
            neededAsItIs[value.id()] += more;
            gains[root(value)] -= more;
        }
    }

    private static boolean storesWhole(Instr user, int operand) {
        return user.op() == Op.STORE
                && operand == 1
                && user.cell() == Cell.of(user.arg(1).type());
    }

    private boolean changes(Instr instr) {
        return instr.id() < webs.length
                && isMember(instr)
                && instr.type().isInteger() == toFloat
                && gains[root(instr)] > 0;
    }

    private void rewrite(Block block) {
        List<Instr> castsOfPhis = new ArrayList<>();
        List<Instr> phis = new ArrayList<>(block.phis());
        block.phis().clear();
        for (Instr phi : phis) {
            if (!changes(phi)) {
                block.append(phi);
                continue;
            }
            Instr twin = function.create(Op.PHI, other(phi.type()), 0, null, phi.location(), phi.args());
            twin.setBlocks(phi.blocks().toArray(new Block[0]));
            block.append(twin);
            for (int i = 0; i < twin.argCount(); i++) {
                twin.setArg(i, castIn(twin.blocks().get(i), twin.arg(i)));
            }
            castsOfPhis.add(cast(twin));
            phi.replaceWith(castsOfPhis.getLast());
        }
        List<Instr> body = block.takeBody();
        for (Instr cast : castsOfPhis) {
            block.append(cast);
        }
        for (Instr instr : body) {
            Instr kept = changes(instr) ? twinOf(instr, block) : instr;
            block.append(kept);
            if (kept != instr) {
                instr.replaceWith(castIn(block, kept));
            }
        }
    }

    private Instr twinOf(Instr instr, Block block) {
        Type type = other(instr.type());
        if (instr.op() == Op.LOAD) {
            return function.create(
                    Op.LOAD, type, 0, new Access(instr.space(), Cell.of(type)), instr.location(), instr.args());
        }
        Instr ifTrue = castIn(block, instr.arg(1));
        Instr ifFalse = castIn(block, instr.arg(2));
        return function.create(Op.SELECT, type, 0, null, instr.location(), instr.arg(0), ifTrue, ifFalse);
    }

    private Instr cast(Instr value) {
        return function.create(Op.BITCAST, other(value.type()), 0, null, value.location(), value);
    }

    private Instr castIn(Block block, Instr value) {
        Instr cast = cast(value);
        block.append(cast);
        return cast;
    }

    private static Type other(Type type) {
        return switch (type) {
            case I32 -> Type.F32;
            case F32 -> Type.I32;
            case I64 -> Type.F64;
            case F64 -> Type.I64;
            case VOID, I1 -> throw new IllegalArgumentException("no other type has the width of " + type);
        };
    }
}
