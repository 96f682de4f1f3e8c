package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Splits a function's work between the two clusters without any transfer. Values that pass data to each other form a
 * group, and the heaviest groups go first to the cluster that has less to do. Index arithmetic belongs to no group,
 * since each cluster repeats what it needs of that.
 */
final class Clusters {
    private final int[] leaders;
    private final BitSet second = new BitSet();

    Clusters(Function function, List<Instr> all, BlockLayout layout) {
        leaders = new int[function.instrLimit()];
        Arrays.setAll(leaders, id -> id);
        if (!function.keepsFaults()) {
            group(all);
            balance(all, layout);
        }
    }

    Side of(Instr instr) {
        return second.get(leader(instr.id())) ? Side.SECOND : Side.FIRST;
    }

    private int leader(int id) {
        int at = id;
        while (leaders[at] != at) {
            leaders[at] = leaders[leaders[at]];
            at = leaders[at];
        }
        return at;
    }

    private void group(List<Instr> all) {
        BitSet data = new BitSet();
        for (int known = -1; known != data.cardinality(); ) {
            known = data.cardinality();
            for (Instr instr : all) {
                if (Placement.isAnchored(instr) || (instr.op() == Op.LOAD && instr.space() != Space.KERNARG)) {
                    data.set(instr.id());
                }
                for (int i = 0; i < instr.argCount(); i++) {
                    if (data.get(instr.arg(i).id())) {
                        data.set(instr.id());
                        leaders[leader(instr.id())] = leader(instr.arg(i).id());
                    }
                }
            }
        }
    }

    private void balance(List<Instr> all, BlockLayout layout) {
        double[] weights = new double[leaders.length];
        BitSet anchored = new BitSet();
        Set<Integer> stored = new LinkedHashSet<>();
        for (Instr instr : all) {
            int leader = leader(instr.id());
            weights[leader] += instr.hasBlock() ? layout.frequency(instr.block()) : 0;
            if (Placement.isAnchored(instr)) {
                anchored.set(leader);
            } else if (instr.op() == Op.STORE) {
                stored.add(leader);
            }
        }
        double surplus = 0;
        for (int leader = anchored.nextSetBit(0); leader >= 0; leader = anchored.nextSetBit(leader + 1)) {
            surplus += weights[leader];
            stored.remove(leader);
        }
        List<Integer> free = new ArrayList<>(stored);
        free.sort((a, b) -> Double.compare(weights[b], weights[a]));
        for (int leader : free) {
            second.set(leader, surplus > 0);
            surplus += surplus > 0 ? -weights[leader] : weights[leader];
        }
    }
}
