package dev.heterodyne.x86.gdb;

import dev.heterodyne.x86.linux.GuestProcess;
import dev.heterodyne.x86.linux.GuestThread;
import dev.heterodyne.x86.linux.Tracer;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds a process before its first instruction, and serves one debugger after another until it ends or is let go. */
public final class GdbStub implements Tracer {
    /** How long an ending process waits for the debugger to hear of it. */
    private static final Duration FAREWELL = Duration.ofSeconds(2);

    private final Listener listener;
    private final Consumer<String> messages;
    private final Thread server = Thread.ofPlatform().name("gdb").daemon().unstarted(this::serve);
    private @Nullable Debuggee debuggee;

    /** Whether a debugger waits for a reply. */
    private volatile boolean answering;

    /** Listens on loopback. Port 0 stands for any that is free. */
    public GdbStub(int port, Consumer<String> messages) throws IOException {
        listener = new Listener(port);
        this.messages = messages;
    }

    private Debuggee debuggee() {
        return Objects.requireNonNull(debuggee);
    }

    private void serve() {
        try {
            do {
                messages.accept("waiting for gdb: target remote " + Listener.LOOPBACK + ":" + listener.port());
            } while (converse(listener.accept()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            listener.close();
        }
    }

    /** Returns whether the process is left stopped, for another debugger. */
    private boolean converse(Connection connection) throws InterruptedException {
        Commands commands = new Commands(debuggee());
        connection.onInterrupt(debuggee()::interrupt);
        for (String packet = connection.receive(); packet != null; packet = connection.receive()) {
            if (packet.equals("k") || packet.startsWith("vKill;")) {
                connection.send(Commands.OK);
                debuggee().process.kill(Signals.SIGKILL);
                return false;
            } else if (packet.equals("D")) {
                debuggee().points.clear();
                connection.send(Commands.OK);
                debuggee().detach(commands.programSignals());
                return false;
            } else if (connection.isOpen()) {
                answering = true;
                connection.send(commands.answer(packet));
                if (commands.lastStop() instanceof Stop.Ended || commands.lastStop() instanceof Stop.Replaced) {
                    connection.close();
                    return false;
                }
                answering = false;
            }
        }
        debuggee().points.clear();
        return true;
    }

    @Override
    public void processStarts(GuestProcess process) {
        debuggee = new Debuggee(process);
        server.start();
    }

    @Override
    public void threadStarts(GuestThread thread) {
        debuggee().add(thread);
    }

    @Override
    public void run(GuestThread thread) {
        debuggee().run(thread);
    }

    @Override
    public int signalled(GuestThread thread, int signal) {
        return debuggee().signalled(thread, signal);
    }

    @Override
    public void threadEnds(GuestThread thread) {
        debuggee().remove(thread);
    }

    @Override
    public void processEnds(int status, int signal) {
        tell(new Stop.Ended(status, signal));
    }

    @Override
    public void processExecutes() {
        tell(new Stop.Replaced());
    }

    private void tell(Stop end) {
        debuggee().end(end);
        try {
            if (answering && !Thread.currentThread().equals(server)) {
                server.join(FAREWELL);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
