package dev.heterodyne.x86.linux;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the guest's paths into the host's. They differ under --sysroot, and where they speak of the process itself. */
record Names(LinuxProcess process) {
    private static final int PATH_ONLY = 0x20_0000;
    private static final int NO_FOLLOW = 0x2_0000;
    private static final int RESOLVE_IN_ROOT = 0x10;
    private static final int OPEN_HOW_BYTES = 24;
    private static final int MOST_DIGITS = 9;

    Host host() {
        return process.host;
    }

    /** A path that does not follow a symbolic link at its end names the link itself. */
    String onHost(String path, boolean follows) {
        String own = withinOwnDirectory(path, follows);
        if (own == null) {
            String sysroot = process.launch.sysroot;
            return sysroot != null && path.startsWith("/") ? preferSysroot(sysroot, path, follows) : path;
        }
        if (own.equals("exe") && follows) {
            return process.identity.executable();
        }
        if (own.startsWith("fd/") || own.startsWith("fdinfo/")) {
            int first = own.indexOf('/') + 1;
            return "/proc/self/" + own.substring(0, first) + withHostNumber(own.substring(first));
        }
        return path;
    }

    /** What follows /proc/self/ in a path that leads there, or null. */
    @Nullable
    String withinOwnDirectory(String path, boolean follows) {
        if (path.startsWith("/dev/")) {
            return switch (follows ? path : "") {
                case "/dev/stdin" -> "fd/0";
                case "/dev/stdout" -> "fd/1";
                case "/dev/stderr" -> "fd/2";
                case "/dev/fd" -> "fd";
                default -> path.startsWith("/dev/fd/") ? path.substring("/dev/".length()) : null;
            };
        }
        int slash = path.startsWith("/proc/") ? path.indexOf('/', "/proc/".length()) : -1;
        String who = slash < 0 ? "" : path.substring("/proc/".length(), slash);
        boolean own = who.equals("self")
                || who.equals("thread-self")
                || (slash > 0 && who.equals(Integer.toString(process.id)));
        return own ? path.substring(slash + 1) : null;
    }

    /** For a path that starts with the number of one of the guest's descriptors. */
    String withHostNumber(String path) {
        int digits = 0;
        while (digits < path.length() && path.charAt(digits) >= '0' && path.charAt(digits) <= '9') {
            digits++;
        }
        if (digits == 0) {
            return path;
        }
        HostFile file = digits > MOST_DIGITS ? null : process.descriptors.find(Integer.parseInt(path, 0, digits, 10));
        Errno.require(file != null, Errno.ENOENT);
        return Objects.requireNonNull(file).number + path.substring(digits);
    }

    /** An absolute symbolic link inside the sysroot stays inside it. The host's own directories are always the host's. */
    private String preferSysroot(String sysroot, String path, boolean follows) {
        String top = path.indexOf('/', 1) < 0 ? path : path.substring(0, path.indexOf('/', 1));
        if (top.equals("/") || top.equals("/proc") || top.equals("/dev") || top.equals("/sys")) {
            return path;
        }
        try (Scratch scratch = new Scratch();
                HostFile root = host().open(sysroot, PATH_ONLY)) {
            long how = scratch.words(PATH_ONLY | (follows ? 0 : NO_FOLLOW), 0, RESOLVE_IN_ROOT);
            long found = host().call(Sys.OPENAT2, root.number, scratch.of(path), how, OPEN_HOW_BYTES);
            if (found == -Errno.ENOSYS) {
                throw new Errno(Errno.ENOSYS, "--sysroot needs Linux 5.6 or later");
            }
            if (found < 0) {
                return path;
            }
            try (var file = new HostFile(host(), found)) {
                return file.path();
            }
        }
    }
}
