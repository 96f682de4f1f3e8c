package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.memory.Region;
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
        Placement placement,
        Margin margin) {
    /** What idle lanes, and the gaps between lanes, may touch without a mask. */
    public enum Margin {
        NONE,
        /** Whatever lies near the running lanes can be read. */
        READABLE,
        /** It can be written back too, since no other thread uses it. */
        OWN
    }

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
        /** One scalar load for each lane, idle or not, under one bounds check. */
        STRIDED,
        /** One scalar access for each lane, in line. */
        SCATTERED
    }

    /** Whether scattered lanes are accessed in line, and not by a loop. Past 16 that makes more code than it saves time. */
    public boolean isUnrolled(int lanes) {
        return lanes <= 16 && extent != Layout.LOOKED_UP && members.size() == 1;
    }

    /** The same access without vectors. */
    Transfer byLanes(int lanes) {
        boolean strided = first().op() == Op.LOAD
                && !guessed
                && margin != Margin.NONE
                && Math.abs((double) hostStride()) * lanes <= Region.MARGIN_BYTES;
        return new Transfer(
                members,
                offsets,
                address,
                extent,
                strided ? Method.STRIDED : Method.SCATTERED,
                stride,
                guessed,
                checked,
                placement,
                margin);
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
