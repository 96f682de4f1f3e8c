package dev.heterodyne.hsa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.memory.HostAccess;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PacketQueueTest {
    private final BlockingQueue<KernelDispatch> ran = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> errors = new LinkedBlockingQueue<>();

    private static KernelDispatch dispatch(long kernel, long argument) {
        return new KernelDispatch(3, 40_000, 2, 3, -1, 5, 6, 7, 8, kernel, argument);
    }

    @Test
    void aDispatchHasTheLayoutOfHsaH() {
        MemorySegment bytes = Arena.ofAuto().allocate(64, 64);
        var packet = new Packet(bytes);
        packet.writeDispatch(
                new KernelDispatch(3, 0x11, 0x12, 0x13, 0x21, 0x22, 0x23, 0x31, 0x32, 0x41, 0x42, HostAccess.FULL));
        packet.publish(Packet.KERNEL_DISPATCH, new WatchedSignal(0x51, 1));
        assertThat(HexFormat.of().formatHex(bytes.toArray(ValueLayout.JAVA_BYTE)))
                .isEqualTo("0215" + "0300" + "110012001300" + "0000" + "210000002200000023000000" + "3100000032000000"
                        + "4100000000000000" + "4200000000000000" + "0000000000000000" + "5100000000000000");
    }

    @Test
    void eachProducersPacketsRunInOrderThroughASmallRing() {
        int producers = 3;
        int each = 500;
        try (var queue = new PacketQueue(2, ran::add, errors::add);
                Signal done = Signals.create(producers * (long) each)) {
            for (long producer = 0; producer < producers; producer++) {
                long kernel = producer;
                Thread.ofPlatform()
                        .start(() -> LongStream.range(0, each).forEach(i -> queue.submit(dispatch(kernel, i), done)));
            }
            done.awaitZero();
        }
        for (long producer = 0; producer < producers; producer++) {
            long kernel = producer;
            assertThat(ran.stream().filter(packet -> packet.kernelObject() == kernel))
                    .containsExactlyElementsOf(LongStream.range(0, each)
                            .mapToObj(i -> dispatch(kernel, i))
                            .toList());
        }
        assertThat(errors).isEmpty();
    }

    @Test
    void barrierAndNeedsAllSignalsAndBarrierOrNeedsOne() throws InterruptedException {
        Signal first = Signals.create(1);
        Signal second = Signals.create(1);
        Signal orDone = Signals.create(1);
        Signal andDone = Signals.create(1);
        BlockingQueue<Long> secondWhenReleased = new LinkedBlockingQueue<>();
        andDone.whenZero(() -> secondWhenReleased.add(second.load()));
        try (var queue = new PacketQueue(4, ran::add, errors::add)) {
            queue.submitBarrierOr(List.of(first, second), orDone);
            queue.submitBarrierAnd(List.of(first, second), andDone);
            queue.submit(dispatch(1, 1), Signals.create(1));
            assertThat(orDone.load()).isOne();
            first.store(0);
            orDone.awaitZero();
            assertThat(ran).isEmpty();
            second.add(-1);
            assertThat(ran.take()).isEqualTo(dispatch(1, 1));
            assertThat(secondWhenReleased).containsExactly(0L);
        }
    }

    @Test
    void aFailedPacketStopsTheQueueWithoutBlockingProducers() throws InterruptedException {
        PacketQueue.Handler failing = packet -> {
            ran.add(packet);
            throw new DispatchException("trap");
        };
        try (var queue = new PacketQueue(2, failing, errors::add);
                Signal done = Signals.create(10)) {
            LongStream.range(0, 10).forEach(i -> queue.submit(dispatch(1, i), done));
            assertThat(errors.take()).isEqualTo("trap");
            assertThat(ran).containsExactly(dispatch(1, 0));
            assertThat(done.load()).isEqualTo(10);
        }
    }

    @Test
    void aClosedSignalOrAnEmptyGroupIsAnError() throws InterruptedException {
        Signal closed = Signals.create(1);
        closed.close();
        assertThat(Signals.byHandle(closed.handle())).isNull();
        new PacketQueue(1, ran::add, errors::add).submit(dispatch(1, 1), closed);
        assertThat(errors.take()).contains("does not exist");
        new PacketQueue(1, ran::add, errors::add)
                .submit(new KernelDispatch(1, 0, 1, 1, 1, 1, 1, 0, 0, 1, 0), Signals.create(1));
        assertThat(errors.take()).contains("work-group size of 0");
        assertThat(ran).isEmpty();
    }

    @Test
    void anActionRunsOnceWhenItsSignalReachesZero() {
        List<String> calls = new ArrayList<>();
        try (Signal signal = Signals.create(2)) {
            signal.whenZero(() -> calls.add("early"));
            signal.add(-1);
            assertThat(calls).isEmpty();
            signal.add(-1);
            signal.whenZero(() -> calls.add("late"));
            signal.store(0);
        }
        assertThat(calls).containsExactly("early", "late");
    }
}
