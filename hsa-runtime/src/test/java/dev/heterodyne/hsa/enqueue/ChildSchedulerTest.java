package dev.heterodyne.hsa.enqueue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.BlockTable;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.Target;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.PacketQueue;
import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.memory.AddressSpace;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The scheduler on an agent whose kernels are Java code, which writes requests by hand. */
class ChildSchedulerTest {
    private static final long PARENT = 1;
    private static final long BLOCK = 2;
    private static final int REQUEST_BYTES = 88;

    private final AddressSpace memory = new AddressSpace();
    private final Blocks blocks = new Blocks(new OneBlock());
    private volatile Consumer<KernelDispatch> parentCode;
    private volatile Consumer<KernelDispatch> blockCode = _ -> {};

    @AutoClose
    private ChildScheduler scheduler;

    @BeforeEach
    void open() throws Exception {
        scheduler = new ChildScheduler(new JavaAgent(), memory);
    }

    @Test
    void childrenArriveAsPacketsInOrder() throws Exception {
        List<String> seen = new CopyOnWriteArrayList<>();
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        parentCode = packet -> {
            threads.add(Thread.currentThread());
            enqueue(packet, 640, 7);
            enqueue(packet, 100, 8);
        };
        blockCode = packet -> {
            threads.add(Thread.currentThread());
            seen.add(packet.gridX() + ":" + Words.getInt(packet.kernargAddress() + KernelSignature.HIDDEN_BYTES));
        };
        assertThat(run()).isNull();
        assertThat(seen).containsExactly("640:7", "100:8");
        assertThat(threads).hasSize(1);
    }

    @Test
    void slowChildrenOfOneGroupRunSideBySide() throws Exception {
        var meeting = new CountDownLatch(2);
        parentCode = packet -> {
            enqueue(packet, 1, 0);
            enqueue(packet, 1, 0);
        };
        blockCode = _ -> {
            meeting.countDown();
            try {
                assertThat(meeting.await(1, TimeUnit.MINUTES)).isTrue();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        };
        assertThat(run()).isNull();
    }

    @Test
    void aScribbledOutboxEndsTheParentAndLeavesTheSchedulerUsable() throws Exception {
        var random = new Random(20);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            parentCode = packet -> {
                enqueue(packet, 64, 0);
                enqueue(packet, 64, 0);
                for (int writes = 1 + random.nextInt(3); writes > 0; writes--) {
                    long word = random.nextInt((Outbox.HEADER_BYTES + 2 * REQUEST_BYTES) / Integer.BYTES);
                    int value = random.nextBoolean() ? random.nextInt() : random.nextInt(-2, 4);
                    Words.putInt(outboxOf(packet) + word * Integer.BYTES, value);
                }
            };
            String failure = run();
            if (failure != null) {
                assertThat(failure).contains("kernel parent left a device queue damaged");
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 1900);
        parentCode = packet -> enqueue(packet, 64, 0);
        assertThat(run()).isNull();
    }

    @Test
    void childrenThatIgnoreTheQueuesSizeAreStopped() throws Exception {
        parentCode = packet -> {
            enqueue(packet, 64, 0);
            enqueue(packet, 64, 0);
        };
        blockCode = parentCode;
        assertThat(run()).contains("the child enqueued at a.cl:3 left a device queue damaged");
    }

    private String run() throws Exception {
        long kernarg = memory.allocate(KernelSignature.HIDDEN_BYTES, Long.BYTES).base();
        var packet = new KernelDispatch(1, 1, 1, 1, 1, 1, 1, 0, 0, PARENT, kernarg);
        var outcome = new CompletableFuture<String>();
        scheduler.start(new Parent("parent", packet, blocks, List.of(4096), true, false, null), outcome::complete);
        return outcome.get(2, TimeUnit.MINUTES);
    }

    private static long outboxOf(KernelDispatch packet) {
        return Words.getLong(packet.kernargAddress() + KernelSignature.OUTBOX_AT);
    }

    private static void enqueue(KernelDispatch packet, int grid, int capture) {
        long outbox = outboxOf(packet);
        long used = Words.getLong(outbox);
        int[] request = {REQUEST_BYTES, 0, 1, 0, 0, 0, 1, grid, 1, 1, 16, 1, 1, 0, 0, 0, 0, 0, 0, 0, capture, 0};
        for (int i = 0; i < request.length; i++) {
            Words.putInt(outbox + Outbox.HEADER_BYTES + used + (long) i * Integer.BYTES, request[i]);
        }
        Words.putLong(outbox, used + REQUEST_BYTES);
    }

    private static final class OneBlock implements Executable {
        @Override
        public List<Kernel> kernels() {
            return List.of(new Kernel("block", BLOCK, KernelSignature.HIDDEN_BYTES + Integer.BYTES, 0, 0));
        }

        @Override
        public List<List<String>> notes() {
            return new BlockTable(List.of(), List.of(new BlockTable.Block("block", 1, 0)), List.of("a.cl:3")).toNotes();
        }

        @Override
        public void close() {}
    }

    private final class JavaAgent implements Agent {
        @Override
        public AgentInfo info() {
            return PlatformDescription.defaults().agents().getFirst();
        }

        @Override
        public int hostThreads() {
            return 2;
        }

        @Override
        public AqlQueue createQueue(int packets, Consumer<String> onError) {
            return new PacketQueue(
                    packets,
                    packet -> (packet.kernelObject() == PARENT ? parentCode : blockCode).accept(packet),
                    onError);
        }

        @Override
        public Target target() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Executable load(byte[] code) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<String> interrupt() {
            return List.of();
        }

        @Override
        public void close() {}
    }
}
