package dev.heterodyne.x86.linux;

import java.util.Arrays;
import java.util.BitSet;

/** {@code poll} and {@code select}, whose descriptors lie in memory. */
final class WaitingCalls {
    private static final int ENTRY_BYTES = 8;
    private static final int RESULT_OFFSET = 6;
    private static final int SETS = 3;

    private WaitingCalls() {}

    static long perform(Call call) {
        return call.name().endsWith("poll") ? poll(call) : select(call);
    }

    private static long poll(Call call) {
        int count = call.integer(1);
        Errno.require(count >= 0 && count <= call.process.limits.descriptors(), Errno.EINVAL);
        long entries = call.reach(call.word(0), (long) count * ENTRY_BYTES, true);
        long copy = call.scratch.of(Raw.get(entries, count * ENTRY_BYTES));
        for (long at = copy; at < copy + (long) count * ENTRY_BYTES; at += ENTRY_BYTES) {
            // The host reports the largest number as not open.
            Raw.putInt(at, Raw.getInt(at) < 0 ? -1 : call.hostNumber(Raw.getInt(at), Integer.MAX_VALUE));
        }
        var forwarding = new Forwarding(call);
        forwarding.arguments[0] = copy;
        long result = forwarding.perform();
        for (long at = RESULT_OFFSET; at < (long) count * ENTRY_BYTES; at += ENTRY_BYTES) {
            Raw.copy(copy + at, entries + at, Short.BYTES);
        }
        return result;
    }

    private static long select(Call call) {
        Errno.require(call.integer(0) >= 0, Errno.EINVAL);
        // Programs pass their limit here, and Linux reads no further than its table of descriptors goes.
        int[] open = call.process.descriptors.numbers();
        int count =
                Math.min(call.integer(0), open.length == 0 ? Long.SIZE : (open[open.length - 1] | (Long.SIZE - 1)) + 1);
        int[] hostNumbers = new int[count];
        BitSet[] asked = new BitSet[SETS];
        BitSet[] ofHost = new BitSet[SETS];
        int hostCount = 0;
        for (int set = 0; set < SETS; set++) {
            long address = call.word(1 + set);
            asked[set] = address == 0
                    ? new BitSet()
                    : BitSet.valueOf(call.bytes(address, bytesOf(count))).get(0, count);
            ofHost[set] = new BitSet();
            for (int number = asked[set].nextSetBit(0); number >= 0; number = asked[set].nextSetBit(number + 1)) {
                hostNumbers[number] = call.file(number).number;
                ofHost[set].set(hostNumbers[number]);
            }
            hostCount = Math.max(hostCount, ofHost[set].length());
        }
        var forwarding = new Forwarding(call);
        forwarding.arguments[0] = hostCount;
        for (int set = 0; set < SETS; set++) {
            forwarding.arguments[1 + set] =
                    call.scratch.of(Arrays.copyOf(ofHost[set].toByteArray(), bytesOf(hostCount)));
        }
        long mask = forwarding.arguments[5];
        if (mask != 0) {
            SignalCalls.maskDuring(call, call.getLong(mask), call.getLong(mask + Long.BYTES));
            forwarding.arguments[5] = 0;
        }
        long result = Errno.check(forwarding.perform());
        for (int set = 0; set < SETS; set++) {
            BitSet ready = BitSet.valueOf(Raw.get(forwarding.arguments[1 + set], bytesOf(hostCount)));
            for (int number = asked[set].nextSetBit(0); number >= 0; number = asked[set].nextSetBit(number + 1)) {
                asked[set].set(number, ready.get(hostNumbers[number]));
            }
            if (call.word(1 + set) != 0) {
                call.put(call.word(1 + set), Arrays.copyOf(asked[set].toByteArray(), bytesOf(count)));
            }
        }
        return result;
    }

    private static int bytesOf(int descriptors) {
        return Math.ceilDiv(descriptors, Long.SIZE) * Long.BYTES;
    }
}
