package dev.heterodyne.core.plan;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.core.pass.Optimizer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Makes the copy of a kernel that is right only where some assumptions hold. */
public final class Specializer {
    private final Function kernel;
    private final Layout layout;
    private final Assumptions assumed;

    private Specializer(Function kernel, Layout layout, Assumptions assumed) {
        this.kernel = kernel;
        this.layout = layout;
        this.assumed = assumed;
    }

    /** The extents of the arguments that a kernel reads whole, as integers. */
    public static BitSet integerArguments(PreparedKernel kernel) {
        BitSet arguments = new BitSet();
        for (Block block : kernel.function().blocks()) {
            for (Instr instr : block.body()) {
                if (readsIntegerArgument(instr)) {
                    arguments.set(kernel.layout().extentOf(instr.arg(0).variable()));
                }
            }
        }
        return arguments;
    }

    private static boolean readsIntegerArgument(Instr instr) {
        return instr.op() == Op.LOAD
                && instr.space() == Space.KERNARG
                && instr.arg(0).op() == Op.ADDRESS_OF
                && (instr.cell() == Cell.I32 || instr.cell() == Cell.I64)
                && instr.cell().bytes() <= instr.arg(0).variable().size();
    }

    static Function specialize(PreparedKernel prepared, Assumptions assumed) {
        Function kernel = Cloner.copy(prepared.function());
        Specializer specializer = new Specializer(kernel, prepared.layout(), assumed);
        specializer.rewrite(null);
        Optimizer.run(kernel);
        if (specializer.rewrite(new Ranges(new Cfg(kernel), prepared.layout(), assumed))) {
            Optimizer.run(kernel);
        }
        return kernel;
    }

    /** Puts in what is assumed or, given ranges, what follows from it. Returns whether anything changed. */
    private boolean rewrite(@Nullable Ranges ranges) {
        boolean changed = false;
        for (Block block : kernel.blocks()) {
            Builder out = new Builder(kernel, block);
            for (Instr instr : block.takeBody()) {
                out.setLocation(instr.location());
                Instr better = ranges == null ? substitute(out, instr) : simplify(out, instr, ranges);
                if (better == instr) {
                    block.append(instr);
                } else {
                    instr.replaceWith(better);
                    changed = true;
                }
            }
        }
        return changed;
    }

    private Instr substitute(Builder out, Instr instr) {
        if (readsIntegerArgument(instr)) {
            int extent = layout.extentOf(instr.arg(0).variable());
            return assumed.isFixed(extent) ? out.constant(instr.type(), assumed.valueOf(extent)) : instr;
        }
        if (instr.op().form() != Op.Form.GRID_QUERY) {
            return instr;
        }
        int dimension = (int) instr.immediate();
        int group = assumed.groupSize(dimension);
        long grid = assumed.gridSize(dimension);
        Instr gridSize = grid != 0 ? out.i32((int) grid) : out.query(Op.GRID_SIZE, dimension);
        return switch (instr.op()) {
            case DIMENSIONS -> out.i32(assumed.dimensions());
            case GROUP_SIZE -> out.i32(group);
            case CURRENT_GROUP_SIZE -> {
                if (assumed.wholeGroups() || group == 1 || (grid != 0 && grid % group == 0)) {
                    yield out.i32(group);
                }
                Instr before = out.op(Op.MUL, out.query(Op.GROUP_ID, dimension), out.i32(group));
                yield out.op(Op.MIN_U, out.op(Op.SUB, gridSize, before), out.i32(group));
            }
            case GRID_SIZE -> gridSize;
            case GROUP_COUNT -> {
                Instr last = out.op(Op.DIV_U, out.op(Op.ADD, gridSize, out.i32(-1)), out.i32(group));
                yield out.op(Op.ADD, last, out.i32(1));
            }
            case LOCAL_ID -> group == 1 ? out.i32(0) : instr;
            case GROUP_ID ->
                grid != 0 && grid <= group ? out.i32(0) : group == 1 ? out.query(Op.GLOBAL_ID, dimension) : instr;
            default -> grid == 1 ? out.i32(0) : instr;
        };
    }

    private Instr simplify(Builder out, Instr instr, Ranges ranges) {
        Op op = instr.op();
        if (!op.isArithmetic() || instr.argCount() != 2 || !instr.arg(0).type().isInteger()) {
            return instr;
        }
        Instr left = instr.arg(0);
        Instr right = instr.arg(1);
        Range a = ranges.of(left);
        Range b = ranges.of(right);
        boolean natural = a.isNatural() && b.isNatural();
        boolean narrows = left.type() == Type.I64 && a.fitsInt() && b.fitsInt();
        boolean ordered = natural || (op != Op.LT_U && op != Op.LE_U && op != Op.MIN_U && op != Op.MAX_U);
        return switch (op) {
            case ADD, OR -> asGlobalId(out, instr);
            case EQ, NE, LT_S, LE_S, LT_U, LE_U -> {
                boolean strict = op == Op.LT_S || op == Op.LT_U;
                if (ordered && (op == Op.EQ || op == Op.NE) && (a.high() < b.low() || b.high() < a.low())) {
                    yield out.bool(op == Op.NE);
                }
                if (ordered && op != Op.EQ && op != Op.NE) {
                    if (strict ? a.high() < b.low() : a.high() <= b.low()) {
                        yield out.bool(true);
                    }
                    if (strict ? a.low() >= b.high() : a.low() > b.high()) {
                        yield out.bool(false);
                    }
                }
                yield narrows ? out.op(op, narrow(out, left), narrow(out, right)) : instr;
            }
            case MIN_S, MIN_U, MAX_S, MAX_U -> {
                boolean apart = ordered && (a.high() <= b.low() || b.high() <= a.low());
                yield !apart ? instr : (a.high() <= b.low()) == (op == Op.MIN_S || op == Op.MIN_U) ? left : right;
            }
            case DIV_S, DIV_U, REM_S, REM_U -> {
                Op unsigned = op == Op.DIV_S || op == Op.DIV_U ? Op.DIV_U : Op.REM_U;
                if (natural && narrows) {
                    yield out.convert(Op.ZEXT, Type.I64, out.op(unsigned, narrow(out, left), narrow(out, right)));
                }
                yield natural && op != unsigned ? out.op(unsigned, left, right) : instr;
            }
            default -> instr;
        };
    }

    private static Instr narrow(Builder out, Instr value) {
        return out.convert(Op.NARROW, Type.I32, value);
    }

    /** Finds a global id that the kernel worked out from its group, since the groups may then be merged. */
    private Instr asGlobalId(Builder out, Instr sum) {
        for (int side = 0; side < 2; side++) {
            Instr local = unextended(sum.arg(side));
            Instr start = unextended(sum.arg(1 - side));
            if (local.op() == Op.LOCAL_ID && (start.op() == Op.MUL || start.op() == Op.SHL)) {
                int dimension = (int) local.immediate();
                int size = assumed.groupSize(dimension);
                Instr group = unextended(start.arg(0));
                boolean shifts = start.op() == Op.SHL;
                if (group.op() == Op.GROUP_ID
                        && group.immediate() == dimension
                        && start.arg(1).isConstant(shifts ? Integer.numberOfTrailingZeros(size) : size)
                        && (Integer.bitCount(size) == 1 || (!shifts && sum.op() == Op.ADD))) {
                    Instr id = out.query(Op.GLOBAL_ID, dimension);
                    return sum.type() == Type.I32 ? id : out.convert(Op.ZEXT, Type.I64, id);
                }
            }
        }
        return sum;
    }

    private static Instr unextended(Instr value) {
        return value.op() == Op.ZEXT ? value.arg(0) : value;
    }
}
