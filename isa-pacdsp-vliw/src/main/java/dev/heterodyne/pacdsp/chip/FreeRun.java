package dev.heterodyne.pacdsp.chip;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a launch whose time nobody asks for and whose groups cannot interact: each host thread is a DSP of its own. */
public final class FreeRun implements Runnable {
    /** Fewer packets than this are over before another thread could start and help. */
    private static final long LONE_PACKETS = 1 << 18;

    private final Launch launch;
    private final List<Thread> helpers = new ArrayList<>();
    private @Nullable Throwable failure;

    private FreeRun(Launch launch) {
        this.launch = launch;
    }

    public static void run(Launch launch, int threads) {
        var run = new FreeRun(launch);
        run.work(threads - 1);
        boolean interrupted = false;
        for (Thread helper : run.helpers) {
            while (helper.isAlive()) {
                try {
                    helper.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                    launch.stop();
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        switch (run.failure) {
            case RuntimeException thrown -> throw thrown;
            case Error thrown -> throw thrown;
            case null, default -> {}
        }
    }

    @Override
    public void run() {
        work(0);
    }

    private void work(int mostHelpers) {
        try (var dsp = new Dsp(0, launch, null, null)) {
            for (int[] message = dsp.nextMessage(); message != null; message = dsp.nextMessage()) {
                dsp.receive(message);
                while (dsp.isRunning()) {
                    dsp.advance();
                    if (mostHelpers > 0 && dsp.core.packets() > LONE_PACKETS) {
                        recruit(mostHelpers);
                    }
                }
            }
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
    }

    private void recruit(int mostHelpers) {
        while (helpers.size() < Math.min(mostHelpers, launch.unclaimedGroups())) {
            var helper = new Thread(this, "heterodyne-dsp");
            helper.setDaemon(true);
            helper.start();
            helpers.add(helper);
        }
    }

    /** The first failure is the cause. The others are DSPs that were stopped because of it. */
    private synchronized void fail(Throwable thrown) {
        failure = failure == null ? thrown : failure;
        launch.stop();
    }
}
