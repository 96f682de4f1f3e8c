package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Register allocation by priority. The longest lives choose first, and one that finds nothing free evicts lighter ones.
 * Those that are left over are spilled, and then all choose again.
 */
final class Allocator {
    /** Added to a life's length in its weight, so that short lives are told apart by their uses. */
    private static final int BIAS = 50;

    /** A range of positions in which a register is taken. */
    private record Booking(int end, @Nullable Claim claim) {}

    private record Claim(Life life, float weight, int size) {}

    private final Preferences preferences;
    private final Map<Reg, Register> assigned = new HashMap<>();
    private final List<NavigableMap<Integer, Booking>> bookings = new ArrayList<>();

    /** Where calls change each register. */
    private final BitSet[] clobbered = new BitSet[Register.COUNT];

    private final PriorityQueue<Claim> queue =
            new PriorityQueue<>((a, b) -> a.size != b.size ? b.size - a.size : a.life.reg.id - b.life.reg.id);
    private final List<Life> leftOver = new ArrayList<>();

    private Allocator(MachineFunction function, Preferences preferences) {
        this.preferences = preferences;
        for (int i = 0; i < Register.COUNT; i++) {
            bookings.add(new TreeMap<>());
            clobbered[i] = new BitSet();
        }
        Lives lives = new Lives(function);
        for (int block = 0; block < function.blocks.size(); block++) {
            List<MachineOp> ops = function.blocks.get(block).ops;
            Callee callee = ops.isEmpty() ? null : ops.getLast().callee;
            BitSet changed = callee == null ? new BitSet() : callee.clobbers();
            for (int i = changed.nextSetBit(0); i >= 0; i = changed.nextSetBit(i + 1)) {
                clobbered[i].set(lives.lastWrite(block));
            }
        }
        for (Life life : lives.all) {
            Register physical = life.reg.physical;
            if (physical != null) {
                book(life, physical, null);
            } else {
                queue.add(claim(life));
            }
        }
    }

    /** Leaves only physical registers. */
    static void run(MachineFunction function) {
        Preferences preferences = new Preferences(function);
        while (true) {
            Allocator allocator = new Allocator(function, preferences);
            while (!allocator.queue.isEmpty()) {
                allocator.allocate(allocator.queue.remove());
            }
            if (allocator.leftOver.isEmpty()) {
                Coalescer.rename(
                        function,
                        reg -> reg.physical != null
                                ? reg
                                : function.physical(reg.side, Objects.requireNonNull(allocator.assigned.get(reg))));
                return;
            }
            Spiller.spill(function, allocator.leftOver);
        }
    }

    private static Claim claim(Life life) {
        float uses = 0;
        for (Life.Site site : life.sites) {
            uses += site.frequency();
        }
        int size = life.size();
        return new Claim(life, life.reg.unspillable ? Float.POSITIVE_INFINITY : uses / (size + BIAS), size);
    }

    private NavigableMap<Integer, Booking> bookingsOf(Life life, Register register) {
        return bookings.get(register.index(life.reg.side.port));
    }

    private void book(Life life, Register register, @Nullable Claim claim) {
        assigned.put(life.reg, register);
        for (int i = 0; i < life.boundCount; i += 2) {
            bookingsOf(life, register).put(life.bounds[i], new Booking(life.bounds[i + 1], claim));
        }
    }

    private void allocate(Claim claim) {
        Life life = claim.life;
        List<Register> choices = preferences.of(life, assigned);
        for (Register choice : choices) {
            if (heaviestRival(life, choice, 0, null) < 0) {
                book(life, choice, claim);
                return;
            }
        }
        Register cheapest = null;
        float lightest = claim.weight;
        for (Register choice : choices) {
            float rival = heaviestRival(life, choice, lightest, null);
            if (rival < lightest) {
                cheapest = choice;
                lightest = rival;
            }
        }
        if (cheapest != null) {
            evict(claim, cheapest);
        } else if (life.reg.unspillable) {
            throw new IllegalStateException("no register is left on side " + life.reg.side);
        } else {
            leftOver.add(life);
        }
    }

    private void evict(Claim claim, Register register) {
        List<Claim> rivals = new ArrayList<>();
        heaviestRival(claim.life, register, Float.POSITIVE_INFINITY, rivals);
        for (Claim rival : rivals) {
            if (assigned.remove(rival.life.reg) != null) {
                for (int i = 0; i < rival.life.boundCount; i += 2) {
                    bookingsOf(rival.life, register).remove(rival.life.bounds[i]);
                }
                queue.add(rival);
            }
        }
        book(claim.life, register, claim);
    }

    /** Negative if the register is free. The search stops at the first rival that weighs enough. */
    private float heaviestRival(Life life, Register register, float enough, @Nullable List<Claim> rivals) {
        NavigableMap<Integer, Booking> taken = bookingsOf(life, register);
        BitSet calls = clobbered[register.index(life.reg.side.port)];
        float heaviest = -1;
        for (int i = 0; i < life.boundCount && heaviest < enough; i += 2) {
            int call = calls.nextSetBit(life.bounds[i]);
            if (call >= 0 && call < life.bounds[i + 1]) {
                return Float.POSITIVE_INFINITY;
            }
            Map.Entry<Integer, Booking> entry = taken.lowerEntry(life.bounds[i + 1]);
            for (;
                    entry != null && entry.getValue().end > life.bounds[i] && heaviest < enough;
                    entry = taken.lowerEntry(entry.getKey())) {
                Claim rival = entry.getValue().claim;
                heaviest = Math.max(heaviest, rival == null ? Float.POSITIVE_INFINITY : rival.weight);
                if (rivals != null && rival != null) {
                    rivals.add(rival);
                }
            }
        }
        return heaviest;
    }
}
