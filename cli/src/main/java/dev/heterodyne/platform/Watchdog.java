package dev.heterodyne.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.compiler.Target;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.Finalizer;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Says where this process's kernels, and its threads on the emulated CPU, were when its time ran out.
 *
 * <p>Under {@code run --timeout} the supervisor keeps the time and ends the run; supervise.c describes the exchange.
 * With only {@code HETERODYNE_TIMEOUT}, this class does both.
 */
final class Watchdog {
    private static final int EXIT_TIMEOUT = 124;

    private static @Nullable Watchdog ofProcess;

    private final List<Agent> agents = new CopyOnWriteArrayList<>();
    private volatile @Nullable GuestPlaces guest;
    private volatile boolean expired;

    private Watchdog() {}

    /** The process's one watchdog, or null if its time has no limit. */
    static synchronized @Nullable Watchdog ofProcess(Settings settings) {
        Duration timeout = settings.timeout();
        String supervisor = settings.text(Setting.SUPERVISOR);
        if (ofProcess == null && (timeout != null || supervisor != null)) {
            var watchdog = new Watchdog();
            Thread.Builder threads = Thread.ofPlatform().daemon().name("heterodyne-watchdog");
            if (supervisor != null) {
                threads.start(() -> watchdog.answerSupervisor(supervisor));
            }
            if (timeout != null) {
                threads.start(() -> watchdog.keepTime(timeout, settings.text(Setting.TIMEOUT)));
            }
            ofProcess = watchdog;
        }
        return ofProcess;
    }

    Agent watch(Agent agent) {
        agents.add(agent);
        return new WatchedAgent(agent);
    }

    void watch(GuestPlaces places) {
        guest = places;
    }

    private void answerSupervisor(String pipes) {
        int colon = pipes.indexOf(':');
        try (InputStream alarm = new FileInputStream(pipes.substring(0, Math.max(colon, 0)));
                OutputStream report = new FileOutputStream(pipes.substring(colon + 1), true)) {
            if (alarm.read() >= 0) {
                report.write(stopKernels().getBytes(UTF_8));
            }
        } catch (IOException ignored) {
            // The supervisor is gone, and its limit with it.
        }
    }

    private void keepTime(Duration timeout, @Nullable String seconds) {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(deadline - System.nanoTime());
        }
        System.err.print(StandardError.line("timed out after " + seconds + " s") + stopKernels());
        Runtime.getRuntime().halt(EXIT_TIMEOUT);
    }

    private String stopKernels() {
        expired = true;
        var report = new StringBuilder();
        for (Agent agent : agents) {
            for (String place : agent.interrupt()) {
                report.append(StandardError.line(place));
            }
        }
        GuestPlaces places = guest;
        for (String place : places == null ? List.<String>of() : places.find()) {
            report.append(StandardError.line(place));
        }
        return report.isEmpty()
                ? StandardError.line("no kernel was running in process "
                        + ProcessHandle.current().pid())
                : report.toString();
    }

    /** Keeps the failure of a stopped kernel from the host, which would otherwise carry on and race with the report. */
    private final class WatchedAgent implements Agent {
        private final Agent agent;

        WatchedAgent(Agent agent) {
            this.agent = agent;
        }

        @Override
        public AqlQueue createQueue(int packets, Consumer<String> onError) {
            return agent.createQueue(packets, cause -> {
                if (!expired) {
                    onError.accept(cause);
                }
            });
        }

        @Override
        public AgentInfo info() {
            return agent.info();
        }

        @Override
        public int hostThreads() {
            return agent.hostThreads();
        }

        @Override
        public @Nullable Finalizer finalizer() {
            return agent.finalizer();
        }

        @Override
        public Target target() {
            return agent.target();
        }

        @Override
        public Executable load(byte[] code) throws BadCodeException {
            return agent.load(code);
        }

        @Override
        public List<String> interrupt() {
            return agent.interrupt();
        }

        @Override
        public void close() {
            agents.remove(agent);
            agent.close();
        }
    }
}
