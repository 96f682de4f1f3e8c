package dev.heterodyne.x86.linux;

import java.util.ArrayList;
import java.util.List;

/** The calls that start, replace, await and end processes, and their limits. */
final class ProcessCalls {
    // Linux's limits on one argument, and on all of them with the environment.
    private static final int LONGEST_ARGUMENT = 128 << 10;
    private static final int MOST_ARGUMENT_BYTES = 6 << 20;

    private static final int BY_DESCRIPTOR = 3;
    private static final int EMPTY_PATH = 0x1000;

    private ProcessCalls() {}

    static long perform(Call call) {
        return switch (call.name()) {
            case "exit_group" -> {
                call.process.end(call.integer(0), 0);
                yield 0;
            }
            case "clone" ->
                new Cloning(
                                Integer.toUnsignedLong(call.integer(0)),
                                call.word(1),
                                call.word(2),
                                call.word(3),
                                call.word(4))
                        .perform(call);
            case "fork" -> Cloning.FORK.perform(call);
            case "vfork" -> Cloning.VFORK.perform(call);
            case "execve" -> execute(call, call.path(0), 1);
            case "execveat" -> execute(call, pathFromDirectory(call), 2);
            case "wait4", "waitid" -> await(call);
            case "getrlimit" -> limit(call, call.integer(0), 0, call.word(1));
            case "setrlimit" -> limit(call, call.integer(0), call.word(1), 0);
            default ->
                call.integer(0) == 0 || call.integer(0) == call.process.id
                        ? limit(call, call.integer(1), call.word(2), call.word(3))
                        : call.forward();
        };
    }

    private static String pathFromDirectory(Call call) {
        String path = call.path(1);
        if (path.startsWith("/") || call.integer(0) == Call.CURRENT_DIRECTORY) {
            return path;
        }
        call.file(call.integer(0));
        Errno.require(!path.isEmpty() || (call.integer(4) & EMPTY_PATH) != 0, Errno.ENOENT);
        return "/dev/fd/" + call.integer(0) + (path.isEmpty() ? "" : "/" + path);
    }

    private static long execute(Call call, String path, int argumentsIndex) {
        long room = Math.max(LONGEST_ARGUMENT, call.process.limits.atMost(Limits.STACK, 4L * MOST_ARGUMENT_BYTES) / 4);
        List<String> arguments = texts(call, call.word(argumentsIndex), room);
        List<String> environment = texts(call, call.word(argumentsIndex + 1), room - Loader.sizeOf(arguments));
        try (Program program = Program.open(call.process.names, path, arguments, environment)) {
            Handover.execute(call, program);
        }
        return 0;
    }

    private static List<String> texts(Call call, long vector, long room) {
        List<String> texts = new ArrayList<>();
        long left = room;
        for (long at = vector; vector != 0 && call.getLong(at) != 0; at += Long.BYTES) {
            texts.add(call.text(call.getLong(at), LONGEST_ARGUMENT, Errno.E2BIG));
            left -= Loader.sizeOf(List.of(texts.getLast()));
            Errno.require(left >= 0, Errno.E2BIG);
        }
        return texts;
    }

    private static long await(Call call) {
        var forwarding = new Forwarding(call);
        if (call.name().equals("waitid") && call.integer(0) == BY_DESCRIPTOR) {
            forwarding.arguments[1] = call.file(call.integer(1)).number;
        }
        long result = forwarding.perform();
        // A handler of SIGCHLD runs before the call returns.
        call.process.outside.collect(call.task);
        return result;
    }

    private static long limit(Call call, int resource, long wanted, long former) {
        if (!Limits.isKept(resource)) {
            return call.host.call(
                    Sys.PRLIMIT,
                    0,
                    resource,
                    call.reach(wanted, wanted == 0 ? 0 : 2 * Long.BYTES, false),
                    call.reach(former, former == 0 ? 0 : 2 * Long.BYTES, true));
        }
        Limits limits = call.process.limits;
        long soft = limits.soft(resource);
        long hard = limits.hard(resource);
        if (wanted != 0) {
            limits.set(
                    resource,
                    call.getLong(wanted),
                    call.getLong(wanted + Long.BYTES),
                    call.host.call(Sys.GETEUID) == 0);
            if (resource == Limits.STACK) {
                call.process.mappings.growStack();
            }
        }
        if (former != 0) {
            call.putLong(former, soft);
            call.putLong(former + Long.BYTES, hard);
        }
        return 0;
    }
}
