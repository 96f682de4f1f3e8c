package dev.heterodyne.pacdsp.compiler.backend;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Keeps the first scheduling from starting more values than there are registers for. */
final class Pressure {
    /** By side. A cluster has 39 registers, but most values can use only those that both its units reach. */
    private static final int[] REGISTERS = {13, 26, 26, 12};

    /** What a block may always use, however many values reach it from outside. */
    private static final int[] LEAST = {4, 10, 10, 4};

    private final int[] room = REGISTERS.clone();
    private final Map<Reg, Integer> readsLeft = new HashMap<>();
    private final Set<Reg> outside = new HashSet<>();
    private final Set<Reg> live = new HashSet<>();

    Pressure(MachineBlock block) {
        Set<Reg> written = new HashSet<>();
        for (MachineOp op : block.ops) {
            for (Mention mention : op.mentions) {
                if (mention.role.isRead()) {
                    readsLeft.merge(mention.reg, 1, Integer::sum);
                    int side = mention.reg.side.index();
                    if (!written.contains(mention.reg) && outside.add(mention.reg) && room[side] > LEAST[side]) {
                        room[side]--;
                    }
                }
            }
            for (Mention mention : op.mentions) {
                written.add(mention.reg);
            }
        }
    }

    boolean allows(MachineOp op) {
        for (Mention mention : op.mentions) {
            if (room[mention.reg.side.index()] <= 0 && starts(mention) && !ends(op, mention.reg.side)) {
                return false;
            }
        }
        return true;
    }

    private boolean starts(Mention mention) {
        return mention.role.isWritten() && !outside.contains(mention.reg) && !live.contains(mention.reg);
    }

    private boolean ends(MachineOp op, Side side) {
        for (Mention mention : op.mentions) {
            if (mention.reg.side == side && live.contains(mention.reg) && readsLeft.getOrDefault(mention.reg, 0) == 1) {
                return true;
            }
        }
        return false;
    }

    void issue(MachineOp op) {
        for (Mention mention : op.mentions) {
            if (mention.role.isRead()
                    && readsLeft.merge(mention.reg, -1, Integer::sum) == 0
                    && live.remove(mention.reg)) {
                room[mention.reg.side.index()]++;
            }
        }
        for (Mention mention : op.mentions) {
            if (starts(mention) && readsLeft.getOrDefault(mention.reg, 0) > 0) {
                live.add(mention.reg);
                room[mention.reg.side.index()]--;
            }
        }
    }
}
