package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cluster assignment. Each store is given a cluster, and each loop's control goes to the scalar unit if that can do it.
 * A value is then computed on every side that needs it, and is sent across only where it cannot be.
 */
final class Placement {
    /** How much of a condition may move to the scalar unit, which issues only one operation a packet. */
    private static final int MOST_SCALAR_WORK = 32;

    private record Demand(Instr value, Side side) {}

    private final BlockLayout layout;
    private final Map<Instr, Integer> laneClusters;
    private final int[] computed;
    private final int[] needed;
    private final int[] uses;
    private final List<Demand> work = new ArrayList<>();

    /** @param laneClusters the cluster of each store in vectorized code, and of the parts of a wide one */
    Placement(Function function, BlockLayout layout, Map<Instr, Integer> laneClusters) {
        this.layout = layout;
        this.laneClusters = laneClusters;
        computed = new int[function.instrLimit()];
        needed = new int[function.instrLimit()];
        uses = new int[function.instrLimit()];
        List<Instr> all = new ArrayList<>(function.params());
        for (Block block : layout.order) {
            all.addAll(block.phis());
            all.addAll(block.body());
        }
        Clusters clusters = new Clusters(function, all, layout);
        for (Instr instr : all) {

            if (hasEffect(instr) || (instr.op() == Op.LOAD && function.keepsFaults())) {
                demand(instr, clusters.of(instr));
            }
        }
        for (Block block : layout.order) {
            Instr last = block.terminator();
            if (last.op() == Op.BRANCH) {
                demand(last, !function.keepsFaults() && suitsScalar(last) ? Side.SCALAR : clusters.of(last));
            }
        }
    }

    private static boolean hasEffect(Instr instr) {
        return switch (instr.op()) {
            case STORE, ATOMIC, FENCE, RETURN -> true;
            case CALL -> Intrinsics.isRealCall(instr);
            default -> false;
        };
    }

    /** Whether it happens just once, and in the first cluster. */
    static boolean isAnchored(Instr instr) {
        return switch (instr.op()) {
            case PARAM, ATOMIC, RETURN -> true;
            case CALL -> Intrinsics.isRealCall(instr);
            default -> false;
        };
    }

    private static boolean runsOnScalar(Instr instr) {
        Opcode opcode = Intrinsics.opcodeOf(instr);
        if (opcode != null) {
            return opcode.runsOn(Unit.SCALAR);
        }
        return instr.op() == Op.LOAD
                ? instr.space() == Space.KERNARG
                : instr.op() != Op.CTZ && !isAnchored(instr) && !isHalf(instr);
    }

    private static boolean isHalf(Instr instr) {
        return Halves.calls(instr, Halves.LOW) || Halves.calls(instr, Halves.HIGH);
    }

    private boolean suitsScalar(Instr branch) {
        Loop loop = layout.loops.loopOf(branch.block());
        Set<Instr> cone = new HashSet<>();
        List<Instr> pending = new ArrayList<>(List.of(branch.arg(0)));
        while (!pending.isEmpty()) {
            Instr value = pending.removeLast();
            boolean inside = loop == null ? !value.isConstant() : value.hasBlock() && loop.contains(value.block());
            if (inside && cone.add(value)) {
                if (!runsOnScalar(value) || cone.size() > MOST_SCALAR_WORK) {
                    return false;
                }
                Collections.addAll(pending, value.args());
            }
        }
        return true;
    }

    private void demand(Instr root, Side rootSide) {
        work.add(new Demand(root, rootSide));
        while (!work.isEmpty()) {
            Demand next = work.removeLast();
            Instr value = next.value;
            int id = value.id();
            boolean anywhere = value.type() != Type.I32;
            if (value.isConstant() || (anywhere ? computed[id] : needed[id] & next.side.bit()) != 0) {
                continue;
            }
            needed[id] |= anywhere ? 0 : next.side.bit();
            Side home = homeOf(value, next.side);
            if (!isComputed(value, home)) {
                for (int i = 0; i < value.argCount(); i++) {
                    uses[value.arg(i).id()] += computed[id] == 0 ? 1 : 0;
                    work.add(new Demand(value.arg(i), home));
                }
                computed[id] |= home.bit();
            }
        }
    }

    private Side homeOf(Instr value, Side wanted) {
        Integer lane = laneClusters.get(value);
        if (isAnchored(value)) {
            return Side.FIRST;
        } else if (lane != null && !isHalf(value) && value.op() != Op.LOAD) {
            return Side.ofCluster(lane);
        } else if (Intrinsics.isCounter(value)) {
            return Side.SCALAR;
        } else if (isHalf(value)) {
            return homeOf(value.arg(0), wanted);
        } else if (Intrinsics.isExternal(value) && computed[value.id()] != 0) {
            // A transfer costs far less than a second trip over the bus.
            return sender(value);
        } else if (wanted == Side.SCALAR && !runsOnScalar(value)) {
            return isComputed(value, Side.SECOND) ? Side.SECOND : Side.FIRST;
        }
        return wanted;
    }

    boolean isComputed(Instr value, Side side) {
        return (computed[value.id()] & side.bit()) != 0;
    }

    boolean isReceived(Instr value, Side side) {
        return (needed[value.id()] & ~computed[value.id()] & side.bit()) != 0;
    }

    /** The cluster that a received value comes from, or that holds a whole I64. */
    Side sender(Instr value) {
        return isComputed(value, Side.FIRST) ? Side.FIRST : Side.SECOND;
    }

    /** Whether an operand's operation can be made part of its user's, which leaves no other need of it. */
    boolean canAbsorb(Instr user, Instr operand, Side side) {
        return isComputed(operand, side)
                && uses[operand.id()] == 1
                && operand.hasBlock()
                && operand.block() == user.block();
    }
}
