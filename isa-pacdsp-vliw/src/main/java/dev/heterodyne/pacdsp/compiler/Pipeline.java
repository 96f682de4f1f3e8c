package dev.heterodyne.pacdsp.compiler;

import dev.heterodyne.compiler.Switch;
import dev.heterodyne.compiler.narrow.SplitWideIntegers;
import dev.heterodyne.compiler.serial.Boundaries;
import dev.heterodyne.compiler.serial.Serializer;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.pass.HoistInvariants;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.pacdsp.compiler.backend.Backend;
import dev.heterodyne.pacdsp.compiler.loop.AddressForms;
import dev.heterodyne.pacdsp.compiler.loop.LoopBranches;
import dev.heterodyne.pacdsp.compiler.loop.SteppingPointers;
import dev.heterodyne.pacdsp.compiler.loop.Unroller;
import dev.heterodyne.pacdsp.compiler.lower.DeadValues;
import dev.heterodyne.pacdsp.compiler.lower.Idioms;
import dev.heterodyne.pacdsp.compiler.lower.IfConverter;
import dev.heterodyne.pacdsp.compiler.vector.AbsoluteDifferences;
import dev.heterodyne.pacdsp.compiler.vector.ShortProducts;
import dev.heterodyne.pacdsp.compiler.vector.Vectorizer;
import dev.heterodyne.pacdsp.compiler.vector.WideLoads;
import dev.heterodyne.pacdsp.compiler.vector.WideStores;
import dev.heterodyne.pacdsp.image.Kernel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The passes between the common IR and the back end, in order. */
final class Pipeline {
    /** The instructions that are worth running for nothing, to be rid of a branch. */
    private static final int BRANCH_BUDGET = 16;

    /** The variable for the work-items' records has this many. The agent sizes the real one at each launch. */
    private static final int MOST_ITEMS = 1 << 12;

    private final Function function;
    private final boolean serializes;
    private final boolean vectorizes;
    private Map<Instr, Integer> laneClusters = new HashMap<>();
    private Serializer.Result serialized = new Serializer.Result(null, 0, List.of());

    Pipeline(Function function, Set<Switch> switches) {
        this.function = function;
        serializes = function.isKernel() && !function.keepsFaults() && !switches.contains(Switch.NO_SERIALIZE);
        vectorizes = switches.isEmpty();
    }

    Backend.Input run() {
        SplitWideIntegers.run(function);
        if (!function.keepsFaults()) {
            optimize();
        }
        return new Backend.Input(function, laneClusters, serialized.records());
    }

    private void optimize() {
        boolean pairs = serializes && vectorizes && Vectorizer.separatePrivateMemory(function);
        if (serializes) {
            serialized = Serializer.run(function, MOST_ITEMS, Boundaries.UNMARKED);
            tidy();
        }
        List<Instr> counters = pairs ? serialized.itemCounters() : List.of();
        IfConverter.run(function, Vectorizer.budgets(function, counters, BRANCH_BUDGET));
        Optimizer.run(function);
        Idioms.run(function);
        tidy();
        Unroller.run(function);
        formAddresses();
        if (vectorizes) {
            AbsoluteDifferences.run(function);
            DeadValues.remove(function);
        }
        if (pairs) {
            laneClusters = Vectorizer.run(function, counters);
            Optimizer.run(function);
            // The branches that the vector loops bet on are still there in the scalar ones.
            IfConverter.run(function, _ -> BRANCH_BUDGET);
            formAddresses();
        }
        if (vectorizes) {
            WideLoads.run(function);
            WideStores.run(function, laneClusters);
        }
        SteppingPointers.run(function);
        ShortProducts.run(function);
        LoopBranches.run(function);
        Optimizer.run(function);
    }

    private void formAddresses() {
        tidy();
        AddressForms.run(function);
        tidy();
    }

    private void tidy() {
        Optimizer.run(function);
        DeadValues.remove(function);
        HoistInvariants.run(function);
    }

    Kernel.Mode mode() {
        return function.keepsFaults() ? Kernel.Mode.CHECKED : serializes ? Kernel.Mode.SERIALIZED : Kernel.Mode.PLAIN;
    }

    long itemBytes() {
        return serialized.bytesPerItem();
    }
}
