package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.Handles;
import dev.heterodyne.hsa.QueueRecord;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import dev.heterodyne.hsa.UserQueue;
import dev.heterodyne.memory.Region;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** User-mode queues. The library reads and writes their indices by itself. */
final class QueueCalls {
    static final int MOST_QUEUES = 64;
    static final int FEWEST_PACKETS = 64;
    static final int MOST_PACKETS = 1 << 17;

    private static final int TYPES = 2;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final AtomicLong LAST_ID = new AtomicLong();

    /** One that the program serves has no processor. */
    private record Ring(@Nullable Device agent, @Nullable UserQueue processor) {
        void stop() {
            if (processor != null) {
                processor.stop();
            }
        }
    }

    private final Session session;
    private final Map<Long, Ring> queues = new ConcurrentHashMap<>();

    QueueCalls(Session session) {
        this.session = session;
    }

    synchronized void create(Words in) throws Failure {
        Device agent = in.agent();
        long packets = Math.max(size(in), FEWEST_PACKETS);
        int type = in.choice(TYPES);
        long callback = in.word();
        long data = in.word();
        // The sizes of the segments are only hints.
        in.word();
        in.word();
        long result = in.pointer();
        Status.INVALID_QUEUE_CREATION.unless(packets <= MOST_PACKETS);
        Status.OUT_OF_RESOURCES.unless(
                queues.values().stream().filter(ring -> ring.agent() == agent).count() < MOST_QUEUES);
        Region ring = allocate(packets);
        long record = ring.end();
        Signal doorbell = Signals.create(-1);
        describe(ring, type, agent.features(), doorbell);
        open(
                ring,
                doorbell,
                new Ring(
                        agent,
                        agent.isHost()
                                ? null
                                : new UserQueue(
                                        record,
                                        ring,
                                        doorbell,
                                        agent.finalizer,
                                        error -> report(error, callback, record, data))));
        in.put(result, record);
    }

    void createSoft(Words in) throws Failure {
        long region = in.word();
        long packets = size(in);
        int type = in.choice(TYPES);
        int features = in.integer();
        Signal doorbell = Status.INVALID_ARGUMENT.unlessPresent(Signals.byHandle(in.word()));
        long result = in.pointer();
        Status.INVALID_REGION.unlessPresent(Handles.find(region, Device.Pool.class));
        Region ring = allocate(packets);
        describe(ring, type, features, doorbell);
        open(ring, null, new Ring(null, null));
        in.put(result, ring.end());
    }

    private static long size(Words in) throws Failure {
        long packets = in.count();
        Status.INVALID_ARGUMENT.unless(Long.bitCount(packets) == 1);
        return packets;
    }

    /** The record follows the ring, in one allocation. */
    private Region allocate(long packets) throws Failure {
        long bytes = packets * UserQueue.PACKET_BYTES;
        Region whole = Status.OUT_OF_RESOURCES.unlessPresent(
                session.host.allocate(bytes + QueueRecord.BYTES, MemoryCalls.ALIGNMENT, Long.MAX_VALUE));
        return new Region(whole.base(), bytes, true);
    }

    private static void describe(Region ring, int type, int features, Signal doorbell) {
        UserQueue.invalidate(ring);
        long record = ring.end();
        UNSAFE.putInt(record + QueueRecord.TYPE_AT, type);
        UNSAFE.putInt(record + QueueRecord.FEATURES_AT, features);
        UNSAFE.putLong(record + QueueRecord.RING_AT, ring.base());
        UNSAFE.putLong(record + QueueRecord.DOORBELL_AT, doorbell.handle());
        UNSAFE.putInt(record + QueueRecord.SIZE_AT, (int) (ring.size() / UserQueue.PACKET_BYTES));
        UNSAFE.putLong(record + QueueRecord.ID_AT, LAST_ID.incrementAndGet());
    }

    private void open(Region ring, @Nullable Signal ownDoorbell, Ring queue) {
        queues.put(ring.end(), queue);
        session.hold(ring.end(), () -> {
            queue.stop();
            if (ownDoorbell != null) {
                ownDoorbell.close();
            }
            session.host.free(new Region(ring.base(), ring.size() + QueueRecord.BYTES, true));
        });
    }

    private void report(DispatchException error, long callback, long record, long data) {
        Status status = switch (error.kind()) {
            case FORMAT -> Status.INVALID_PACKET_FORMAT;
            case GRID -> Status.INCOMPATIBLE_ARGUMENTS;
            case MEMORY -> Status.INVALID_ALLOCATION;
            case KERNEL_OBJECT -> Status.INVALID_CODE_OBJECT;
            case SIGNAL -> Status.INVALID_SIGNAL;
            case EXCEPTION -> Status.EXCEPTION;
        };
        session.host.complain("a queue has stopped: " + error.getMessage());
        if (callback != 0) {
            session.host.callBack(callback, status.code, record, data);
        }
    }

    void destroy(Words in) throws Failure {
        long record = in.pointer();
        Status.INVALID_QUEUE.unless(queues.remove(record) != null && session.drop(record));
    }

    void inactivate(Words in) throws Failure {
        Status.INVALID_QUEUE.unlessPresent(queues.get(in.pointer())).stop();
    }

    void stopAll() {
        queues.values().forEach(Ring::stop);
    }
}
