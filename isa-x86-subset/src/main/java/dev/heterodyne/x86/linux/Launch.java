package dev.heterodyne.x86.linux;

import dev.heterodyne.memory.DirectCalls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the launcher, lib/heterodyne-x86, was started for. It is of no use in any other JVM. */
public final class Launch {
    static final int EXIT_INTERNAL = 125;

    private static final int EXIT_REFUSED = 1;
    private static final int DIRECTORY_PATH = 0x21_0000;
    private static final int SET_NAME = 15;
    private static final String USUAL_PATH = "/usr/local/bin:/usr/bin:/bin";

    final @Nullable String sysroot;
    final boolean listsCalls;

    private final String launcher;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<String> command;
    private final List<String> environment = Raw.texts(Native.environment());
    private final @Nullable Takeover takeover;

    /** Reads the launcher's arguments. */
    public Launch() {
        List<String> words = Raw.texts(Native.words());
        int end = words.indexOf("--");
        if (end < 0 || end == words.size() - 1) {
            throw refuse("this program has to be started by bin/heterodyne");
        }
        launcher = words.getFirst();
        command = words.subList(end + 1, words.size());
        for (String word : words.subList(1, end)) {
            int equals = word.indexOf('=');
            options.put(
                    word.substring("--".length(), equals < 0 ? word.length() : equals),
                    equals < 0 ? "" : word.substring(equals + 1));
        }
        listsCalls = options.containsKey("strace");
        String root = options.get("sysroot");
        sysroot = root == null ? null : absolute(root);
        if (sysroot != null) {
            options.put("sysroot", sysroot);
        }
        String handover = options.remove(Handover.OPTION);
        takeover = handover == null ? null : new Takeover(Integer.parseInt(handover));
    }

    private static String absolute(String directory) {
        try (HostFile file = Host.SELF.open(directory, DIRECTORY_PATH)) {
            return file.path();
        } catch (Errno e) {
            throw refuse("--sysroot " + directory + ": not a directory");
        }
    }

    /** The value of {@code --NAME=VALUE}, which is empty if there is only the name; or null. */
    public @Nullable String option(String name) {
        String value = options.get(name);
        return value == null ? null : Raw.decoded(value);
    }

    /** False in the guest's children, and after it has become another program. */
    public boolean isFirst() {
        return takeover == null;
    }

    /** Whether the guest goes on from its parent's memory, in which any state of an extension's is stale. */
    public boolean isForked() {
        return takeover != null && takeover.forked;
    }

    String program() {
        return command.getFirst();
    }

    /** Of the emulator's environment, which is also the first program's. An empty one counts as unset. */
    public @Nullable String variable(String name) {
        String value = rawVariable(name);
        return value == null ? null : Raw.decoded(value);
    }

    private @Nullable String rawVariable(String name) {
        for (String entry : environment) {
            if (entry.startsWith(name) && entry.startsWith("=", name.length()) && entry.length() > name.length() + 1) {
                return entry.substring(name.length() + 1);
            }
        }
        return null;
    }

    List<String> wordsOfChild(int handover, String title) {
        List<String> words = new ArrayList<>(List.of(launcher, "--" + Handover.OPTION + "=" + handover));
        for (Map.Entry<String, String> option : options.entrySet()) {
            words.add("--" + option.getKey() + "=" + option.getValue());
        }
        words.addAll(List.of("--", title));
        return words;
    }

    /** Runs the guest, and ends the process when that ends. */
    public void run(@Nullable Tracer tracer, List<Extension> extensions) {
        DirectCalls.use(new Native());
        var process = new LinuxProcess(this, tracer, extensions);
        var task = new Task(process, null);
        task.identify(process.id, (int) Host.SELF.call(Sys.GETTID));
        process.add(task);
        try {
            if (takeover == null) {
                startFirst(task);
            } else {
                takeover.restore(task);
            }
        } catch (Errno e) {
            throw refuse(program() + ": " + e.reason());
        }
        process.descriptors.detachHost();
        Host.SELF.call(
                Sys.PRCTL,
                SET_NAME,
                task.call.scratch.of(program().substring(program().lastIndexOf('/') + 1)));
        for (Extension extension : extensions) {
            extension.processStarts(process);
        }
        process.outside.listen();
        if (tracer != null) {
            tracer.processStarts(process);
        }
        task.run();
        while (true) {
            // The last of the other threads ends the process.
            LockSupport.park();
        }
    }

    private void startFirst(Task task) {
        LinuxProcess process = task.process();
        process.limits.inherit();
        process.descriptors.inherit();
        task.blocked = Native.blockedSignals();
        for (int signal = 1; signal <= Signal.LAST; signal++) {
            if (Signal.isIn(signal, Native.ignoredSignals())) {
                process.signals.setAction(signal, SignalAction.IGNORE);
            }
        }
        try (Program program = find(process.names)) {
            new Loader(process).load(program, task.cpu());
        }
    }

    private Program find(Names names) {
        if (program().contains("/")) {
            return Program.open(names, program(), command, environment);
        }
        for (String directory :
                Objects.requireNonNullElse(rawVariable("PATH"), USUAL_PATH).split(":", -1)) {
            try {
                return Program.open(
                        names, (directory.isEmpty() ? "." : directory) + "/" + program(), command, environment);
            } catch (Errno e) {
                if (e.getMessage() != null && e.number != Errno.EACCES) {
                    throw e;
                }
            }
        }
        throw new Errno(Errno.ENOENT, "command not found");
    }

    /** The JVM's own way out is slower. Options such as those of a profiler or of the start-up cache need it. */
    void exit(int status) {
        if (variable("HETERODYNE_JVM_OPTIONS") != null) {
            System.exit(status);
        }
    }

    /** Ends the process with a message in ASCII, and the status for input that is refused. */
    public static Error refuse(String message) {
        return leave(message, EXIT_REFUSED);
    }

    /** Ends the process after a failure of the emulator's own. */
    public static void fail(Throwable failure) {
        StackTraceElement[] trace = failure.getStackTrace();
        throw leave(
                Raw.encoded("internal error: " + failure + (trace.length == 0 ? "" : ", in " + trace[0])),
                EXIT_INTERNAL);
    }

    private static Error leave(String message, int status) {
        Messages.say(message);
        Host.SELF.call(Sys.EXIT_GROUP, status);
        return new AssertionError("the process has ended");
    }
}
