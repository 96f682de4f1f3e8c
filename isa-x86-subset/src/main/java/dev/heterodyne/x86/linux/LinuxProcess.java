package dev.heterodyne.x86.linux;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.x86.lift.X86;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A process of the guest. A host process has one, apart from the vfork children that borrow its memory. */
final class LinuxProcess implements GuestProcess {
    /** Names a file for the counts of instructions and cycles. The supervisor of --json sets it. */
    private static final String COUNTS = "HETERODYNE_COUNTS";

    private static final int APPEND = 0x401;

    final Launch launch;
    final Host host;
    final int id;
    final @Nullable Tracer tracer;
    final List<Extension> extensions;
    final Limits limits;
    final Mappings mappings;
    final Descriptors descriptors;
    final Signals signals;
    final OutsideSignals outside = new OutsideSignals(this);
    final Names names = new Names(this);
    final List<Task> tasks = new CopyOnWriteArrayList<>();

    Identity identity;

    private final Machine machine;
    private final Object ending = new Object();
    private int firstThreadStatus;
    private long retiredByEnded;
    private long cyclesOfEnded;

    LinuxProcess(Launch launch, @Nullable Tracer tracer, List<Extension> extensions) {
        this.launch = launch;
        this.tracer = tracer;
        this.extensions = extensions;
        host = Host.SELF;
        id = (int) host.call(Sys.GETPID);
        identity = Identity.NONE;
        machine = new Machine(new X86(), Machine.Policy.WHEN_HOT, new Messages());
        limits = new Limits();
        mappings = new Mappings(machine, limits, extensions);
        descriptors = new Descriptors(host, limits, !launch.isFirst() && !launch.listsCalls);
        signals = new Signals(this, null);
        if (launch.variable(COUNTS) != null) {
            machine.count();
        }
    }

    /** A vfork child. */
    LinuxProcess(LinuxProcess parent, Proxy proxy) {
        launch = parent.launch;
        tracer = null;
        extensions = List.of();
        host = proxy;
        id = proxy.id;
        identity = parent.identity;
        machine = parent.machine;
        limits = parent.limits.copy();
        mappings = parent.mappings;
        descriptors = parent.descriptors.copyFor(proxy, limits);
        signals = new Signals(this, parent.signals);
    }

    boolean isBorrowed() {
        return host instanceof Proxy;
    }

    void add(Task task) {
        tasks.add(task);
    }

    @Nullable
    Task task(int threadId) {
        for (Task task : tasks) {
            if (task.id() == threadId) {
                return task;
            }
        }
        return null;
    }

    /** Only the first thread has an id that is not its host thread's. */
    int hostThread(int threadId) {
        Task task = task(threadId);
        return task == null ? threadId : task.hostId();
    }

    /** Ends a thread, and returns whether the process goes on. */
    boolean remove(Task task, int status) {
        task.end();
        boolean last;
        synchronized (signals) {
            firstThreadStatus = task.id() == id ? status : firstThreadStatus;
            last = tasks.size() == 1;
            if (!last) {
                tasks.remove(task);
                retiredByEnded += task.cpu().retired;
                cyclesOfEnded += task.cpu().cycles;
                signals.reroute();
            }
        }
        if (last) {
            end(firstThreadStatus, 0);
            return false;
        }
        for (Extension extension : extensions) {
            extension.threadEnds(task);
        }
        if (tracer != null) {
            tracer.threadEnds(task);
        }
        return true;
    }

    /** Exits with a status or, if the signal is not 0, dies of that. This returns only for a vfork child. */
    void end(int status, int signal) {
        synchronized (ending) {
            conclude();
            if (tracer != null) {
                tracer.processEnds(status & 0xff, signal);
            }
            if (signal != 0) {
                outside.actByDefault(signal);
            } else if (!isBorrowed()) {
                launch.exit(status);
            }
            host.call(Sys.EXIT_GROUP, signal == 0 ? status : 128 + signal);
        }
    }

    void announceExecution() {
        conclude();
        if (tracer != null) {
            tracer.processExecutes();
        }
    }

    private void conclude() {
        for (Extension extension : extensions) {
            extension.processEnds();
        }
        String counts = launch.variable(COUNTS);
        if (counts != null && !isBorrowed()) {
            long retired = retiredByEnded;
            long cycles = cyclesOfEnded;
            for (Task task : tasks) {
                retired += task.cpu().retired;
                cycles += task.cpu().cycles;
            }
            try (HostFile file = host.open(counts, APPEND)) {
                host.write(file.number, Raw.bytes(retired + " " + cycles + "\n"));
            } catch (Errno ignored) {
                // The supervisor has ended before this process.
            }
        }
    }

    @Override
    public Machine machine() {
        return machine;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public List<GuestThread> threads() {
        return List.copyOf(tasks);
    }

    @Override
    public String executable() {
        return Raw.decoded(identity.executable());
    }

    @Override
    public byte[] auxiliaryVector() {
        return identity.auxiliaryVector().clone();
    }

    @Override
    public @Nullable CodePlace placeOf(long address) {
        return Symbols.placeOf(mappings, address);
    }

    @Override
    public String symbolAt(long address) {
        CodePlace place = placeOf(address);
        return place == null ? Raw.hex(address) : place.toString();
    }

    @Override
    public void kill(int signal) {
        if (signal == Signal.KILL) {
            end(0, signal);
        }
        signals.post(SignalInfo.sent(signal, SignalInfo.FROM_USER, this), null);
    }
}
