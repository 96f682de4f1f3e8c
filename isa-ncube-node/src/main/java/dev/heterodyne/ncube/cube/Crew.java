package dev.heterodyne.ncube.cube;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The host threads that give nodes their turns. */
public final class Crew implements AutoCloseable {
    /** The work for which it pays to wake a thread, in instructions. */
    private static final long WORK_PER_THREAD = 100_000;

    /** What a turn costs besides its instructions. */
    private static final long WORK_PER_TURN = 500;

    private final int threads;
    private final ExecutorService helpers = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("ncube-", 1).factory());

    /** By node: its instructions so far, and a running mean of those in a turn. */
    private final long[] executed;

    private final long[] usualWork;

    public Crew(int threads, int nodes) {
        this.threads = threads;
        executed = new long[nodes];
        usualWork = new long[nodes];
    }

    public List<Burst> run(List<Resume> round, Function<Resume, Burst> turn) {
        long work = 0;
        for (Resume resume : round) {
            work += WORK_PER_TURN + usualWork[resume.node()];
        }
        Burst[] bursts = new Burst[round.size()];
        var next = new AtomicInteger();
        Runnable share = () -> {
            for (int i = next.getAndIncrement(); i < bursts.length; i = next.getAndIncrement()) {
                bursts[i] = turn.apply(round.get(i));
            }
        };
        List<CompletableFuture<Void>> helping = new ArrayList<>();
        for (long i = Math.min(Math.min(threads, bursts.length), work / WORK_PER_THREAD); i > 1; i--) {
            helping.add(CompletableFuture.runAsync(share, helpers));
        }
        share.run();
        try {
            helping.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e;
        }
        for (Burst burst : bursts) {
            int node = burst.node();
            long done = Math.max(0, burst.instructions() - executed[node]);
            usualWork[node] += (done - usualWork[node]) / 4;
            executed[node] = burst.instructions();
        }
        return Arrays.asList(bursts);
    }

    @Override
    public void close() {
        helpers.close();
    }
}
