package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings values across barriers. One that follows from the ids and the arguments is computed again, a uniform one is
 * kept once for the group, and any other goes into the work-item's record.
 */
final class Carried {
    /** Computing a value again pays up to about this many operations, since most of them leave the loop. */
    private static final int MOST_RECOMPUTED = 16;

    /** A uniform value's slots: the one for this round of turns, and the one for the next. */
    private record Shared(int current, int next) {}

    private final Function kernel;
    private final Context context;
    private final Map<Instr, Integer> slots = new HashMap<>();
    private final Map<Instr, Shared> shared = new HashMap<>();

    /** For a value that is computed again, detached copies of its operations, each after its operands. */
    private final Map<Instr, List<Instr>> recipes = new HashMap<>();

    /** Makes the kernel read each such value from a slot. Without an analysis, nothing is taken to be uniform. */
    Carried(Function kernel, List<Pause> pauses, Context context, @Nullable Uniformity uniformity) {
        this.kernel = kernel;
        this.context = context;
        Map<Instr, BitSet> crossed = new LinkedHashMap<>();
        for (Pause pause : pauses) {
            for (Instr value : pause.live()) {
                crossed.computeIfAbsent(value, _ -> new BitSet()).set(pause.number());
            }
        }
        crossed.forEach((value, barriers) -> plan(value, barriers, uniformity != null && uniformity.isUniform(value)));
        for (Block block : kernel.blocks()) {
            useSlots(block);
        }
    }

    private void plan(Instr value, BitSet barriers, boolean uniform) {
        slots.put(value, kernel.newSlot(value.type()));
        Map<Instr, Instr> copies = new LinkedHashMap<>();
        if (copyRecipe(value, copies, 0)) {
            recipes.put(value, List.copyOf(copies.values()));
        } else if (uniform) {
            shared.put(value, new Shared(kernel.newSlot(value.type()), kernel.newSlot(value.type())));
        } else {
            context.reserve(value, barriers);
        }
    }

    private boolean copyRecipe(Instr value, Map<Instr, Instr> copies, int depth) {
        if (value.isConstant() || copies.containsKey(value)) {
            return true;
        }
        boolean repeatable = value.op().isPure() || (value.op() == Op.LOAD && value.space() == Space.KERNARG);
        if (!repeatable || copies.size() + depth > MOST_RECOMPUTED) {
            return false;
        }
        for (Instr arg : value.args()) {
            if (!copyRecipe(arg, copies, depth + 1)) {
                return false;
            }
        }
        copies.put(value, copy(value, copies));
        return true;
    }

    private Instr copy(Instr step, Map<Instr, Instr> copies) {
        Instr[] args = step.args();
        for (int i = 0; i < args.length; i++) {
            args[i] = copies.getOrDefault(args[i], args[i]);
        }
        return kernel.create(step.op(), step.type(), step.immediate(), step.detail(), step.location(), args);
    }

    private void useSlots(Block block) {
        Builder out = new Builder(kernel, block);
        List<Instr> body = block.takeBody();
        for (Instr phi : block.phis()) {
            define(out, phi);
        }
        for (Instr instr : body) {
            for (int i = 0; i < instr.argCount(); i++) {
                read(out, instr, i);
            }
            block.append(instr);
            define(out, instr);
        }
        for (Block successor : block.successors()) {
            for (Instr phi : successor.phis()) {
                read(out, phi, phi.indexOf(block));
            }
        }
    }

    private void define(Builder out, Instr value) {
        if (slots.containsKey(value)) {
            out.set(slotOf(value), value);
        }
    }

    private void read(Builder out, Instr user, int index) {
        if (slots.containsKey(user.arg(index))) {
            user.setArg(index, out.get(slotOf(user.arg(index))));
        }
    }

    private int slotOf(Instr value) {
        return Objects.requireNonNull(slots.get(value));
    }

    /** At a barrier. Only what the turn's blocks define can have changed. */
    void save(Builder out, Pause pause, ItemLoop loop, Set<Block> turn) {
        for (Instr value : pause.live()) {
            Shared common = shared.get(value);
            if (common != null && turn.contains(value.block())) {
                out.set(common.next, out.get(slotOf(value)));
            } else if (context.holds(value) && turn.contains(value.block())) {
                context.save(out, value, loop, out.get(slotOf(value)));
            }
        }
    }

    /** Before the first work-item goes on from a barrier. */
    void startRound(Builder out, Pause pause) {
        for (Instr value : pause.live()) {
            Shared common = shared.get(value);
            if (common != null) {
                out.set(common.current, out.get(common.next));
            }
        }
    }

    /** Where a work-item goes on from a barrier. */
    void restore(Builder out, Pause pause, ItemLoop loop) {
        for (Instr value : pause.live()) {
            Shared common = shared.get(value);
            List<Instr> recipe = recipes.get(value);
            Instr restored = common != null
                    ? out.get(common.current)
                    : recipe != null ? recompute(out, recipe) : context.restore(out, value, loop, value.type());
            out.set(slotOf(value), restored);
        }
    }

    private Instr recompute(Builder out, List<Instr> recipe) {
        Map<Instr, Instr> copies = new HashMap<>();
        for (Instr step : recipe) {
            Instr copy = copy(step, copies);
            out.block().append(copy);
            copies.put(step, copy);
        }
        return Objects.requireNonNull(copies.get(recipe.getLast()));
    }
}
