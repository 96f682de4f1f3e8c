package dev.heterodyne.x86.linux;

import java.nio.ByteBuffer;

/** A signal on its way, as a {@code siginfo_t}. */
final class SignalInfo {
    static final int BYTES = 128;

    static final int FROM_USER = 0;
    static final int FROM_TIMER = -2;
    static final int FROM_TKILL = -6;
    static final int FROM_KERNEL = 0x80;

    static final int ERROR = 4;
    static final int CODE = 8;

    /** Of a fault, its address. Of a timer, its id. Otherwise the sender's process and user. */
    static final int ORIGIN = 16;

    static final int VALUE = 24;

    final byte[] bytes;
    final ByteBuffer fields;

    SignalInfo(byte[] bytes) {
        this.bytes = bytes;
        fields = Raw.structure(bytes);
    }

    static SignalInfo of(int signal, int code, long origin) {
        var info = new SignalInfo(new byte[BYTES]);
        info.fields.putInt(0, signal).putInt(CODE, code).putLong(ORIGIN, origin);
        return info;
    }

    static SignalInfo sent(int signal, int code, LinuxProcess sender) {
        return of(signal, code, sender.id | sender.host.call(Sys.GETUID) << Integer.SIZE);
    }

    int signal() {
        return fields.getInt(0);
    }

    int code() {
        return fields.getInt(CODE);
    }

    /** Only real-time signals queue, and a timer has one of them at a time. */
    boolean mergesWith(SignalInfo other) {
        boolean sameTimer = code() == FROM_TIMER
                && other.code() == FROM_TIMER
                && fields.getInt(ORIGIN) == other.fields.getInt(ORIGIN);
        return signal() == other.signal() && (signal() < Signal.FIRST_QUEUED || sameTimer);
    }
}
