package dev.heterodyne.core.plan;

import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.launch.Extents;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.core.pass.HoistInvariants;
import dev.heterodyne.core.pass.MakeReducible;
import java.util.Objects;

/** A function that is ready to be translated, and what is known of it whatever the lanes. */
public final class Subject {
    final Function function;
    final Layout layout;
    final Assumptions assumed;
    final Schedule schedule;
    final Ranges ranges;
    final Extents extents;
    final boolean keepsGroups;

    /** A prepared kernel, or a function that it calls, prepared in the same way. */
    public Subject(PreparedKernel kernel, Assumptions assumed) {
        this.assumed = assumed;
        layout = kernel.layout();
        keepsGroups = kernel.keepsGroups();
        function = Specializer.specialize(kernel, assumed);
        if (kernel.hasLoops()) {
            MakeReducible.run(function);
            HoistInvariants.run(function);
        }
        LoopForm.apply(function);
        schedule = new Schedule(function);
        ranges = new Ranges(schedule.cfg(), layout, assumed);
        extents = Extents.of(function, layout);
    }

    public Function function() {
        return function;
    }

    public Layout layout() {
        return layout;
    }

    public Schedule schedule() {
        return schedule;
    }

    public Assumptions assumed() {
        return assumed;
    }

    /** Roughly how many instructions a work-item runs. */
    public double work() {
        double total = 0;
        for (Block block : schedule.order()) {
            double instructions = block.body().size();
            for (Loop loop = schedule.loops().loopOf(block); loop != null; loop = loop.parent()) {
                instructions *= ranges.turnsOf(loop);
            }
            total += instructions;
        }
        return total;
    }

    /** The size of an extent if it is the same in every launch, or else -1. */
    public long sizeOf(int extent) {
        if (extent == Layout.PRIVATE_SEGMENT) {
            return layout.privateBytes();
        }
        Layout.Extent described =
                extent == Layout.LOOKED_UP ? null : layout.extents().get(extent);
        return described != null && described.kind() == Layout.Kind.VARIABLE
                ? Objects.requireNonNull(described.variable()).size()
                : -1;
    }

    /** Whether an access needs no check in any launch that the assumptions hold of. */
    boolean staysInBounds(Instr access, int extent) {
        Range range = ranges.relative(access.arg(0));
        if (extent == Layout.LOOKED_UP || range.root() != extent || !range.isNatural()) {
            return false;
        }
        boolean writes = Worker.writes(access);
        Space space = layout.extents().get(extent).space();
        boolean refused = writes && (space == Space.READONLY || space == Space.KERNARG);
        long room = sizeOf(extent) < 0 ? assumed.room(extent, writes) : sizeOf(extent);
        return !refused && range.high() + access.cell().bytes() <= room;
    }

    public boolean has(Op op) {
        return has(op, -1);
    }

    /** Whether it has an operation with an immediate, or with any if that is negative. */
    boolean has(Op op, long immediate) {
        for (Block block : schedule.order()) {
            for (Instr instr : block.body()) {
                if (instr.op() == op && (immediate < 0 || instr.immediate() == immediate)) {
                    return true;
                }
            }
        }
        return false;
    }
}
