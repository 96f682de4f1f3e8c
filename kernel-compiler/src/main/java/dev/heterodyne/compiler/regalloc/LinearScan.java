package dev.heterodyne.compiler.regalloc;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Gives each interval one home for its whole life. When a bank is full, the interval that ends last is spilled. */
final class LinearScan {
    private static final class Bank {
        final List<Home> registers = new ArrayList<>();
        final BitSet busy = new BitSet();

        /** Those that were given a register, ended ones included. It is kept only if the bank will overflow. */
        final PriorityQueue<Interval> holders = new PriorityQueue<>();

        int limit;
        boolean overflows;
    }

    private final Bank[] banks;
    private final List<Home> spills = new ArrayList<>();

    LinearScan(Intervals intervals, RegisterFile file) {
        @Nullable Interval[] ending = new Interval[intervals.limit()];
        for (Interval interval : intervals.all()) {
            interval.endsToo = ending[interval.end];
            ending[interval.end] = interval;
        }
        int[] demand = demand(intervals.all(), ending, file.banks());
        int[] limits = file.share(demand.clone());
        banks = new Bank[demand.length];
        for (int i = 0; i < banks.length; i++) {
            banks[i] = new Bank();
            banks[i].limit = limits[i];
            banks[i].overflows = demand[i] > limits[i];
        }
        int position = 0;
        for (Interval interval : intervals.all()) {
            for (; position < interval.start; position++) {
                release(ending[position]);
            }
            place(interval);
        }
    }

    List<Home> spills() {
        return spills;
    }

    int registersUsed(int bank) {
        return banks[bank].registers.size();
    }

    private static int[] demand(List<Interval> intervals, @Nullable Interval[] ending, int bankCount) {
        int[] live = new int[bankCount];
        int[] most = new int[bankCount];
        int position = 0;
        for (Interval interval : intervals) {
            for (; position < interval.start; position++) {
                for (Interval ended = ending[position]; ended != null; ended = ended.endsToo) {
                    live[ended.bank]--;
                }
            }
            most[interval.bank] = Math.max(most[interval.bank], ++live[interval.bank]);
        }
        return most;
    }

    private void release(@Nullable Interval first) {
        for (Interval ended = first; ended != null; ended = ended.endsToo) {
            Home home = Objects.requireNonNull(ended.home);
            if (!home.isSpilled()) {
                banks[ended.bank].busy.clear(home.number());
            }
        }
    }

    private void place(Interval interval) {
        Bank bank = banks[interval.bank];
        Home wanted = interval.partner == null ? null : interval.partner.home;
        int number = wanted != null && !wanted.isSpilled() && !bank.busy.get(wanted.number())
                ? wanted.number()
                : bank.busy.nextClearBit(0);
        if (number < bank.limit) {
            if (number == bank.registers.size()) {
                bank.registers.add(new Home(interval.bank, false, number));
            }
            bank.busy.set(number);
            interval.home = bank.registers.get(number);
        } else if (!bank.holders.isEmpty() && bank.holders.element().end > interval.end) {
            Interval evicted = bank.holders.remove();
            interval.home = evicted.home;
            spill(evicted);
        } else {
            spill(interval);
            return;
        }
        if (bank.overflows) {
            bank.holders.add(interval);
        }
    }

    private void spill(Interval interval) {
        interval.home = new Home(interval.bank, true, spills.size());
        spills.add(interval.home);
    }
}
