package dev.heterodyne.opencl;

import dev.heterodyne.compiler.printf.PrintfBuffer;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import dev.heterodyne.hsa.enqueue.ChildScheduler;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a command queue's kernels to its agent, one packet at a time. The agent's own thread submits the next when
 * one completes, so a full ring can never block it, and one kernarg block, printf buffer and signal serve them all.
 */
final class Launcher implements Runnable, Consumer<String>, ChildScheduler.Listener {
    private static final int RING_PACKETS = 4;
    private static final int USUAL_KERNARG_BYTES = 4096;

    private final Context context;
    private final Agent agent;
    private final AddressSpace memory;
    private final Launchers team;
    private final Signal completion = Signals.create(0);

    /** It is with the agent. Whoever puts it there owns the fields below until it has ended. */
    private @Nullable Launch current;

    private AqlQueue ring;
    private @Nullable Region kernarg;
    private @Nullable Region printfBuffer;
    private @Nullable ChildScheduler children;
    private boolean failed;

    Launcher(Context context, Agent agent, Launchers team) {
        this.team = team;
        this.context = context;
        this.agent = agent;
        memory = context.platform().memory();
        ring = agent.createQueue(RING_PACKETS, this);
    }

    /** Submits this launch or, if it cannot be had, the first after it that can. */
    void submitFrom(@Nullable Launch first, Queue<Command> ready) {
        for (Launch launch = first; launch != null; launch = retire(Status.OUT_OF_RESOURCES, ready)) {
            current = launch;
            try {
                submit(launch);
                return;
            } catch (OutOfGuestMemoryException e) {
                context.report("cannot launch " + launch.entry().signature().name() + ": " + e.getMessage());
            }
        }
    }

    private void submit(Launch launch) throws OutOfGuestMemoryException {
        Region block = kernarg;
        if (block == null || block.size() < launch.kernargBytes()) {
            block = memory.allocate(Math.max(launch.kernargBytes(), USUAL_KERNARG_BYTES), Device.ALIGNMENT);
            release(kernarg);
            kernarg = block;
        }
        long printfAddress = 0;
        if (launch.entry().signature().prints()) {
            if (printfBuffer == null) {
                printfBuffer = memory.allocate(PrintfBuffer.BYTES, Device.ALIGNMENT);
            }
            PrintfBuffer.reset(printfBuffer.segment());
            printfAddress = printfBuffer.base();
        }
        KernelDispatch dispatch = launch.prepare(block.base(), printfAddress);
        launch.enter(Progress.RUNNING);
        if (launch.isParent()) {
            if (children == null) {
                children = new ChildScheduler(agent, memory);
            }
            children.start(launch.asParent(dispatch), this);
            return;
        }
        completion.store(1);
        completion.whenZero(this);
        ring.submit(dispatch, completion);
    }

    /** The packet has failed, which stops the ring for good and leaves the signal to us. */
    @Override
    public void accept(String cause) {
        context.report(cause);
        ring.close();
        ring = agent.createQueue(RING_PACKETS, this);
        failed = true;
        completion.store(0);
    }

    @Override
    public void parentEnded() {
        current().noteOwnEnd();
    }

    @Override
    public void completed(@Nullable String failure) {
        if (failure != null) {
            context.report(failure);
            failed = true;
        }
        run();
    }

    /** The signal has reached zero, or a parent is complete. */
    @Override
    public void run() {
        int status = failed ? Status.OUT_OF_RESOURCES : Progress.COMPLETE;
        failed = false;
        flushOutput(current().entry());
        Queue<Command> ready = new ArrayDeque<>(1);
        submitFrom(retire(status, ready), ready);
        Command.runAll(ready);
    }

    private void flushOutput(LoadedCode.Entry entry) {
        if (entry.signature().prints() && printfBuffer != null) {
            try {
                Host.print(
                        PrintfBuffer.drain(printfBuffer.segment(), entry.code().printfFormats()));
            } catch (RuntimeException | OutOfMemoryError e) {
                Host.complainOfBug("printf", e);
            }
        }
    }

    private Launch current() {
        return Objects.requireNonNull(current);
    }

    /** Ends the current launch, and returns the next if the caller is to submit it. */
    private @Nullable Launch retire(int status, Queue<Command> ready) {
        Launch ended = current();
        current = null;
        // First, so that the launch's successor finds this launcher free.
        Launch next = team.nextFor(this);
        ended.end(status, ready);
        return next;
    }

    /** For when no launch is left. */
    void close() {
        ring.close();
        completion.close();
        if (children != null) {
            children.close();
        }
        release(kernarg);
        release(printfBuffer);
    }

    private void release(@Nullable Region region) {
        if (region != null) {
            memory.release(region);
        }
    }
}
