package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Location;
import org.jspecify.annotations.Nullable;

/** What a core is wired to. */
public interface Surroundings {
    /**
     * Addresses that lead to one piece of host memory.
     *
     * @param readWait the cycles for which a load holds the core up
     * @param busCycles those for which an access occupies the bus
     */
    record Span(int start, long bytes, long host, boolean writable, int readWait, int writeWait, int busCycles) {
        public boolean holds(int address, long length) {
            return Integer.toUnsignedLong(address - start) + length <= bytes;
        }

        public long hostOf(int address) {
            return host + Integer.toUnsignedLong(address - start);
        }

        /** What there is of so many bytes from an offset. */
        public Span part(long offset, long length) {
            return new Span(
                    start + (int) offset,
                    Math.min(length, bytes - offset),
                    host + offset,
                    writable,
                    readWait,
                    writeWait,
                    busCycles);
        }
    }

    /** An access that was not performed or, if {@code partly}, of which only some bytes were. */
    record Refusal(Location location, int address, int bytes, boolean writes, boolean atomic, boolean partly) {}

    /** The span that holds an address. What it says must stay true for as long as the core is in use. */
    @Nullable
    Span spanAt(int address);

    /** Hears of an access that is about to be performed, and gives the part of its span that it may use again unheard. */
    default Span enter(Span span, int address, int bytes, Location line) {
        return span;
    }

    void refused(Refusal access);

    int readControl(int register);

    void writeControl(int register, int value);
}
