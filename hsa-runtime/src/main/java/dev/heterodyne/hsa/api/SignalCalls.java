package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Signals and groups of them. Every operation is sequentially consistent, whatever order it asks for. */
final class SignalCalls {
    private static final Signal.Update[] UPDATES = Signal.Update.values();
    private static final int CONDITIONS = 4;
    private static final long FOR_EVER = -1;

    /** Signals that a thread can wait for any of. */
    record Group(List<Signal> signals) {}

    private final Session session;

    SignalCalls(Session session) {
        this.session = session;
    }

    void create(Words in) throws Failure {
        long value = in.word();
        checkConsumers(in);
        long result = in.pointer();
        Signal signal = Signals.create(value);
        session.hold(signal.handle(), signal::close);
        in.put(result, signal.handle());
    }

    /** Returns how many there are. */
    private static long checkConsumers(Words in) throws Failure {
        long count = in.count();
        long array = in.word();
        Status.INVALID_ARGUMENT.unless(count == 0 || new HashSet<>(in.handles(array, count)).size() == count);
        return count;
    }

    void destroy(Words in) throws Failure {
        long handle = in.pointer();
        Status.INVALID_SIGNAL.unless(Signals.byHandle(handle) != null && session.drop(handle));
    }

    /** These calls have no status to return. */
    private static Signal signal(long handle) throws Failure {
        Signal signal = Signals.byHandle(handle);
        if (signal == null) {
            throw Status.INVALID_SIGNAL.because("signal " + Long.toUnsignedString(handle) + " does not exist");
        }
        return signal;
    }

    static void update(Words in) throws Failure {
        in.result = signal(in.word()).apply(UPDATES[in.choice(UPDATES.length)], in.word(), in.word());
    }

    static void await(Words in) throws Failure {
        Signal signal = signal(in.word());
        int condition = in.choice(CONDITIONS);
        long bound = in.word();
        Signals.await(
                List.of(signal),
                () -> {
                    in.result = signal.load();
                    return holds(condition, in.result, bound);
                },
                in.word());
    }

    private static boolean holds(int condition, long value, long bound) {
        return switch (condition) {
            case 0 -> value == bound;
            case 1 -> value != bound;
            case 2 -> value < bound;
            default -> value >= bound;
        };
    }

    void createGroup(Words in) throws Failure {
        long count = in.count();
        List<Long> handles = in.handles(in.word(), count);
        Status.INVALID_ARGUMENT.unless(count > 0 && checkConsumers(in) > 0);
        List<Signal> signals = new ArrayList<>();
        for (long handle : handles) {
            signals.add(Status.INVALID_SIGNAL.unlessPresent(Signals.byHandle(handle)));
        }
        in.put(in.pointer(), session.open(new Group(signals)));
    }

    static void awaitAny(Words in) throws Failure {
        List<Signal> signals =
                in.object(Group.class, Status.INVALID_SIGNAL_GROUP).signals();
        ByteBuffer conditions = in.read(in.word(), (long) signals.size() * Integer.BYTES);
        List<Long> bounds = in.handles(in.word(), signals.size());
        in.word();
        long which = in.pointer();
        long seen = in.pointer();
        Signals.await(
                signals,
                () -> {
                    for (int i = 0; i < signals.size(); i++) {
                        long value = signals.get(i).load();
                        if (holds(conditions.getInt(i * Integer.BYTES), value, bounds.get(i))) {
                            in.put(which, signals.get(i).handle());
                            in.put(seen, value);
                            return true;
                        }
                    }
                    return false;
                },
                FOR_EVER);
    }
}
