package dev.heterodyne.pacdsp.compiler.backend;

import java.util.ArrayList;
import java.util.List;

/** Straight code. Only its last operation may branch, call or trap, and all its results land before it ends. */
final class MachineBlock {
    final String label;

    /** An estimate of how often it runs. */
    final float frequency;

    final List<MachineBlock> predecessors = new ArrayList<>(2);
    List<MachineOp> ops = new ArrayList<>();

    /** Its packets, once it is scheduled. */
    int length;

    MachineBlock(String label, float frequency) {
        this.label = label;
        this.frequency = frequency;
    }
}
