package dev.heterodyne.x86.linux;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** POSIX timers. They are the host's, but all raise one signal there, since no guest thread takes the host's signals. */
final class Timers {
    private static final int EVENT_BYTES = 64;
    private static final int BY_SIGNAL = 0;
    private static final int SILENT = 1;
    private static final int TO_THREAD = 4;

    /** What the guest asked for. Thread 0 is any. */
    private record Event(long value, int signal, int thread) {}

    private final Map<Integer, Event> events = new HashMap<>();

    long perform(Call call) {
        if (call.name().equals("timer_create")) {
            return create(call);
        }
        synchronized (this) {
            events.remove(call.integer(0));
            return call.host.call(call.row.number(), call.integer(0));
        }
    }

    private long create(Call call) {
        boolean usual = call.word(1) == 0;
        ByteBuffer asked = Raw.structure(usual ? new byte[EVENT_BYTES] : call.bytes(call.word(1), EVENT_BYTES));
        int signal = usual ? Signal.ALARM : asked.getInt(8);
        int way = asked.getInt(12);
        int thread = way == TO_THREAD ? asked.getInt(16) : 0;
        Errno.require(way == SILENT || (signal > 0 && signal <= Signal.LAST), Errno.EINVAL);
        Errno.require(way != TO_THREAD || call.process.task(thread) != null, Errno.EINVAL);
        long result = call.reach(call.word(2), Integer.BYTES, true);
        var forwarding = new Forwarding(call);
        forwarding.arguments[1] = call.scratch.of(
                Raw.bytesOf(asked.putInt(8, Native.RELAY_SIGNAL).putInt(12, way == TO_THREAD ? BY_SIGNAL : way)));
        forwarding.arguments[2] = call.scratch.words(0);
        Errno.check(forwarding.perform());
        int id = Raw.getInt(forwarding.arguments[2]);
        synchronized (this) {
            events.put(id, new Event(usual ? id : asked.getLong(0), signal, thread));
        }
        Raw.putInt(result, id);
        return 0;
    }

    void expire(SignalInfo info, LinuxProcess process) {
        Event event;
        synchronized (this) {
            event = events.get(info.fields.getInt(SignalInfo.ORIGIN));
        }
        Task target = event == null ? null : process.task(event.thread);
        if (event != null && (event.thread == 0 || target != null)) {
            info.fields.putInt(0, event.signal).putLong(SignalInfo.VALUE, event.value);
            process.signals.post(info, target);
        }
    }
}
