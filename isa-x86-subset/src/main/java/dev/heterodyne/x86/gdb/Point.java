package dev.heterodyne.x86.gdb;

/** A breakpoint, which covers one byte, or a watchpoint. */
record Point(Kind kind, long start, long bytes) {
    /** In the order of the {@code Z} packet's types. */
    enum Kind {
        SOFTWARE("swbreak"),
        HARDWARE("hwbreak"),
        WRITE("watch"),
        READ("rwatch"),
        ACCESS("awatch");

        /** What a stop reply calls it. */
        final String reason;

        Kind(String reason) {
            this.reason = reason;
        }
    }

    boolean watches() {
        return kind != Kind.SOFTWARE && kind != Kind.HARDWARE;
    }

    boolean isTouchedBy(long address, long count, boolean write) {
        return address < start + bytes && start < address + count && kind != (write ? Kind.READ : Kind.WRITE);
    }
}
