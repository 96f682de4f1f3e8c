package dev.heterodyne.core.cpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The blocks of one region: those that have run and that its start leads to, the hottest first. */
final class RegionPlan {
    /** A block is left out if it has run under one time in so many of the start's, and also under so many times. */
    private static final int RARE = 200;

    private static final int SELDOM = 20;

    /** A block of the region. */
    static final class Member implements Comparable<Member> {
        final Entry entry;
        final Steps.Shape shape;
        final long[] targets;
        private final int heat;
        final List<Member> successors = new ArrayList<>(2);
        int predecessors;

        /** Every cycle has one, where a request to leave is seen. */
        boolean headsLoop;

        private boolean visited;
        private boolean onPath;

        Member(Entry entry, Steps.Shape shape) {
            this.entry = entry;
            this.shape = shape;
            heat = entry.visits;
            targets = entry.targets;
        }

        @Override
        public int compareTo(Member other) {
            return heat != other.heat ? Integer.compare(other.heat, heat) : Long.compare(entry.pc, other.entry.pc);
        }

        /** Where it may go next, apart from a callee. */
        long[] ways() {
            return switch (shape.exit()) {
                case NONE, CALL, CALL_OUT -> new long[] {shape.end()};
                case BRANCH -> new long[] {shape.end(), shape.target()};
                case JUMP -> shape.target() == Steps.UNKNOWN ? targets : new long[] {shape.target()};
                case RETURN -> new long[0];
            };
        }
    }

    private final TreeMap<Long, Member> members = new TreeMap<>();

    /** Each after all that lead to it, apart from the ways back in loops. */
    final List<Member> order = new ArrayList<>();

    RegionPlan(CodeCache cache, Entry start, int mostInstructions) {
        PriorityQueue<Member> candidates = new PriorityQueue<>();
        Set<Long> seen = new HashSet<>(List.of(start.pc));
        int leastVisits = Math.min(start.visits / RARE, SELDOM);
        offer(start, candidates);
        for (int size = 0; size < mostInstructions && !candidates.isEmpty(); ) {
            Member member = candidates.remove();
            members.put(member.entry.pc, member);
            size += member.shape.instructions();
            for (long way : member.ways()) {
                Entry next = seen.add(way) ? cache.find(way) : null;
                if (next != null && next.code == null && next.visits >= leastVisits) {
                    offer(next, candidates);
                }
            }
        }
        if (!isEmpty()) {
            Member first = Objects.requireNonNull(members.get(start.pc));
            first.predecessors++;
            visit(first);
            Collections.reverse(order);
        }
    }

    private static void offer(Entry entry, PriorityQueue<Member> candidates) {
        Steps steps = entry.steps;
        if (steps != null) {
            candidates.add(new Member(entry, steps.shape));
        }
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    @Nullable
    Member at(long pc) {
        return members.get(pc);
    }

    /** The member that starts within another, and shares its end. */
    @Nullable
    Member tailOf(Member member) {
        Map.Entry<Long, Member> next = members.higherEntry(member.entry.pc);
        return next != null && next.getKey() < member.shape.end() ? next.getValue() : null;
    }

    private void visit(Member member) {
        member.visited = true;
        member.onPath = true;
        Member tail = tailOf(member);
        long[] ways = tail == null ? member.ways() : new long[] {tail.entry.pc};
        // The last to be visited is laid out first.
        for (int i = ways.length - 1; i >= 0; i--) {
            Member next = members.get(ways[i]);
            if (next != null) {
                member.successors.add(next);
                next.predecessors++;
                next.headsLoop |= next.onPath;
                if (!next.visited) {
                    visit(next);
                }
            }
        }
        member.onPath = false;
        order.add(member);
    }

    /** Its blocks have to get hot again before one of them starts a region of its own. */
    void cool() {
        for (Member member : order) {
            member.entry.heat = 0;
        }
    }
}
