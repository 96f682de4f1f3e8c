package dev.heterodyne.x86.linux;

import java.util.Arrays;

/** The calls on files that the host performs, except where the file is one that the emulator makes up. */
final class FileCalls {
    private static final int NO_FOLLOW = 0x2_0000;

    private FileCalls() {}

    static long perform(Call call) {
        return switch (call.name()) {
            case "read" -> {
                SignalFile signals = call.file(call.integer(0)).signals;
                yield signals == null ? call.forward() : signals.read(call);
            }
            case "getdents64" -> {
                HostFile directory = call.file(call.integer(0));
                yield directory.listsDescriptors ? ProcFiles.listDescriptors(call, directory) : call.forward();
            }
            case "open" -> open(call, 0);
            case "openat" -> open(call, 1);
            case "readlink" -> readLink(call, 0);
            default -> readLink(call, 1);
        };
    }

    private static long open(Call call, int pathIndex) {
        var forwarding = new Forwarding(call);
        if ((call.word(pathIndex + 1) & NO_FOLLOW) != 0) {
            forwarding.arguments[pathIndex] = forwarding.path(pathIndex, false);
        }
        String own = call.process.names.withinOwnDirectory(call.path(pathIndex), true);
        byte[] contents = own == null ? null : ProcFiles.contents(call, own);
        if (contents != null) {
            HostFile file = call.releaseLater(call.host.temporaryFile());
            call.host.write(file.number, contents);
            forwarding.arguments[pathIndex] = call.scratch.of(file.link());
            forwarding.arguments[pathIndex + 1] &= HostFile.CLOSE_ON_EXEC;
        }
        long result = forwarding.perform();
        if (result >= 0 && ("fd".equals(own) || "fd/".equals(own))) {
            call.file((int) result).listsDescriptors = true;
        }
        return result;
    }

    private static long readLink(Call call, int pathIndex) {
        if (!"exe".equals(call.process.names.withinOwnDirectory(call.path(pathIndex), false))) {
            return call.forward();
        }
        int room = call.integer(pathIndex + 2);
        Errno.require(room > 0, Errno.EINVAL);
        byte[] target = Raw.bytes(call.process.identity.executable());
        call.put(call.word(pathIndex + 1), Arrays.copyOf(target, Math.min(room, target.length)));
        return Math.min(room, target.length);
    }
}
