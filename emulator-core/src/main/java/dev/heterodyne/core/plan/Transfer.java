package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.launch.Layout;
import java.util.List;

/**
 * One memory access, or several that fill the gaps between each other's lanes, and how they will be done.
 *
 * @param members the accesses, by rising address
 * @param offsets how far each is from the first, in bytes
 * @param address that of the first
 * @param stride the bytes from lane to lane, known or guessed, as the guest sees them
 * @param checked false if the members are known to stay within their extent
 */
public record Transfer(
        List<Instr> members,
        List<Integer> offsets,
        Address address,
        int extent,
        Method method,
        long stride,
        boolean guessed,
        boolean checked,
        Placement placement) {
    /** Where a lane's copy of a private place is: its offset times the spread, plus the bias, plus a pitch per lane. */
    public record Placement(int spread, long bias, long pitch) {
        static final Placement SHARED = new Placement(1, 0, 0);
    }

    /** The quick way. Each falls back on going lane by lane. */
    public enum Method {
        /** All lanes have one address. */
        UNIFORM,
        /** Whole vectors, permuted if the lanes are not next to each other. */
        VECTOR,
        /** One scalar access for each lane, in line. */
        SCATTERED
    }

    /** Whether scattered lanes are accessed in line, and not by a loop. Past 16 that makes more code than it saves time. */
    public boolean isUnrolled(int lanes) {
        return lanes <= 16 && extent != Layout.LOOKED_UP && members.size() == 1;
    }

    public Instr first() {
        return members.getFirst();
    }

    /** The bytes that one lane's members span. */
    public int width() {
        return offsets.getLast() + first().cell().bytes();
    }

    /** The bytes from lane to lane in the host's memory. */
    public long hostStride() {
        return stride * placement.spread() + placement.pitch();
    }
}
