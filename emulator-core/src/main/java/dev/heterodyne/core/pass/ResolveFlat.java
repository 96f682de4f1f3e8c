package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes flat addresses out of a function whose calls are inlined. An access whose space is provable simply gets that
 * space. Any other branches on the address's tag, to one access for each space that is possible.
 */
public final class ResolveFlat {
    /** A round can free the pointers in one more level of private variables. What is left after these is tested. */
    private static final int MAX_ROUNDS = 8;

    private final Function function;
    private final List<Block> order;
    private final FlatOrigins origins;
    private final Builder out;
    private final FlatParts parts;
    /** Applied at the end, since the analyses know only the old values. */
    private final Map<Instr, Instr> replacements = new LinkedHashMap<>();
    /** Accesses through one pointer that are to share a branch, as those of a vector's elements do. */
    private final List<Instr> run = new ArrayList<>();

    private final BitSet inRun = new BitSet();
    private final boolean last;

    private ResolveFlat(Function function, boolean mustFinish) {
        this.function = function;
        order = new Cfg(function).reversePostorder();
        origins = new FlatOrigins(function, order);
        out = new Builder(function, function.entry());
        parts = new FlatParts(origins, out);
        boolean someProvable = false;
        boolean allProvable = true;
        for (Block block : order) {
            for (Instr instr : block.body()) {
                if (FlatOrigins.asksForSpace(instr)) {
                    parts.want(instr.arg(0));
                    someProvable |= isProvable(instr);
                    allProvable &= isProvable(instr);
                } else if (origins.offsetsComparedBy(instr) != null) {
                    parts.want(instr.arg(0));
                    parts.want(instr.arg(1));
                }
            }
        }
        last = mustFinish || allProvable || !someProvable;
    }

    /** The function has been through the {@link Optimizer}, and is left in the same state. */
    public static void run(Function function) {
        for (int round = 1; hasFlatAddresses(function); round++) {
            new ResolveFlat(function, round >= MAX_ROUNDS).rewrite();
            Optimizer.run(function);
        }
    }

    private static boolean hasFlatAddresses(Function function) {
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                if (instr.op().isAboutFlatAddress() || FlatOrigins.asksForSpace(instr)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isProvable(Instr instr) {
        return origins.spacesOf(instr.arg(0)).size() == 1;
    }

    private void rewrite() {
        for (Block block : order) {
            out.moveTo(block);
            for (Instr phi : block.phis()) {
                parts.meet(phi);
            }
            for (Instr instr : block.takeBody()) {
                rewrite(instr);
            }
            if (out.block() != block) {
                for (Block successor : out.block().successors()) {
                    successor.renamePredecessor(block, out.block());
                }
            }
        }
        parts.completePhis();
        for (Map.Entry<Instr, Instr> replacement : replacements.entrySet()) {
            replacement.getKey().replaceWith(replacement.getValue());
        }
        RemoveDeadCode.run(function);
    }

    private void rewrite(Instr instr) {
        boolean branches = last && instr.op().accessesMemory() && instr.space() == Space.FLAT && !isProvable(instr);
        if (!run.isEmpty()
                && (usesRun(instr)
                        || !(branches ? continuesRun(instr) : instr.op().isPure()))) {
            endRun();
        }
        out.setLocation(instr.location());
        if (branches) {
            run.add(instr);
            inRun.set(instr.id());
            if (parts.isWanted(instr)) {
                endRun();
            }
        } else {
            Instr resolved = resolve(instr);
            if (resolved == null) {
                out.block().append(instr);
            } else {
                replacements.put(instr, resolved);
            }
        }
        parts.meet(instr);
    }

    private boolean usesRun(Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            if (inRun.get(instr.arg(i).id())) {
                return true;
            }
        }
        return false;
    }

    private boolean continuesRun(Instr access) {
        return parts.tag(access.arg(0)) == parts.tag(run.getFirst().arg(0));
    }

    /** What takes the place of an instruction that needs no branch, or null if it stays. */
    private @Nullable Instr resolve(Instr instr) {
        Space compared = origins.offsetsComparedBy(instr);
        if (compared != null) {
            // With the top bit flipped, the order of flat addresses is the signed order of their offsets.
            Op op = instr.op() == Op.LT_U ? Op.LT_S : instr.op() == Op.LE_U ? Op.LE_S : instr.op();
            return out.op(op, parts.part(instr.arg(0), compared), parts.part(instr.arg(1), compared));
        } else if (!FlatOrigins.asksForSpace(instr)) {
            return last && instr.op().isAboutFlatAddress()
                    ? FlatAddress.encode(out, instr.space(), instr.arg(0))
                    : null;
        } else if (!last && !isProvable(instr)) {
            return null;
        }
        Instr address = instr.arg(0);
        List<Space> spaces = origins.spacesOf(address);
        return switch (instr.op()) {
            case POINTS_INTO -> pointsInto(instr.space(), address);
            case FROM_FLAT ->
                spaces.equals(List.of(instr.space()))
                        ? parts.part(address, instr.space())
                        : FlatAddress.decode(out, instr.space(), address);
            default -> access(instr, spaces.getFirst());
        };
    }

    private Instr pointsInto(Space space, Instr address) {
        List<Space> spaces = origins.spacesOf(address);
        if (spaces.size() == 1 || !spaces.contains(space)) {
            return out.bool(spaces.contains(space));
        } else if (space == Space.GLOBAL) {
            return out.not(out.op(Op.OR, pointsInto(Space.GROUP, address), pointsInto(Space.PRIVATE, address)));
        }
        return out.op(Op.EQ, parts.tag(address), out.i32(FlatAddress.tagOf(space)));
    }

    private void endRun() {
        Instr address = run.getFirst().arg(0);
        List<Space> spaces = origins.spacesOf(address);
        Block join = function.newBlock();
        for (Instr access : run) {
            if (access.type() != Type.VOID) {
                Instr phi = function.create(Op.PHI, access.type(), 0, null, access.location());
                join.append(phi);
                replacements.put(access, phi);
            }
        }
        Location resumed = out.location();
        for (Space space : spaces) {
            Block otherwise = join;
            if (space != spaces.getLast()) {
                Block arm = function.newBlock();
                otherwise = function.newBlock();
                out.branch(pointsInto(space, address), arm, otherwise);
                out.moveTo(arm);
            }
            for (Instr access : run) {
                out.setLocation(access.location());
                Instr result = access(access, space);
                if (access.type() != Type.VOID) {
                    Objects.requireNonNull(replacements.get(access)).addIncoming(out.block(), result);
                }
            }
            out.jump(join);
            out.moveTo(otherwise);
        }
        out.setLocation(resumed);
        run.clear();
        inRun.clear();
    }

    private Instr access(Instr flat, Space space) {
        Instr[] args = flat.args();
        args[0] = parts.part(args[0], space);
        if (flat.op() != Op.ATOMIC) {
            return out.emit(flat.op(), flat.type(), 0, new Access(space, flat.cell()), args);
        }
        Atomic atomic = flat.atomic();
        return space == Space.PRIVATE
                ? unsharedAtomic(atomic.kind(), flat.cell(), args)
                : out.atomic(new Atomic(space, atomic.kind(), atomic.ordering()), flat.type(), args);
    }

    /** No other work-item sees private memory, and machines have no atomic instructions for it. */
    private Instr unsharedAtomic(Atomic.Kind kind, Cell cell, Instr[] args) {
        Instr old = out.load(Space.PRIVATE, cell, args[0]);
        Instr next = switch (kind) {
            case LOAD -> old;
            case EXCHANGE -> args[1];
            case COMPARE_EXCHANGE -> out.select(out.op(Op.EQ, old, args[1]), args[2], old);
            case ADD -> out.op(Op.ADD, old, args[1]);
            case SUB -> out.op(Op.SUB, old, args[1]);
            case AND -> out.op(Op.AND, old, args[1]);
            case OR -> out.op(Op.OR, old, args[1]);
            case XOR -> out.op(Op.XOR, old, args[1]);
            case MIN_S -> out.op(Op.MIN_S, old, args[1]);
            case MIN_U -> out.op(Op.MIN_U, old, args[1]);
            case MAX_S -> out.op(Op.MAX_S, old, args[1]);
            case MAX_U -> out.op(Op.MAX_U, old, args[1]);
        };
        if (next != old) {
            out.store(Space.PRIVATE, cell, args[0], next);
        }
        return old;
    }
}
