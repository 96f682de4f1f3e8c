package dev.heterodyne.x86.linux;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A row of {@link CallTable}. */
record SystemCall(int number, String name, Topic topic, List<Parameter> parameters, boolean opens) {
    /** Who performs a call. */
    enum Topic {
        /** The host does, once the arguments have been checked and translated. */
        HOST,
        /** Nobody does, and that is no news: libraries expect some kernels to lack it. */
        DECLINED,
        FILES,
        DESCRIPTORS,
        CONTROLS,
        WAITING,
        SOCKETS,
        MEMORY,
        THREADS,
        PROCESSES,
        SIGNALS,
        TIMERS
    }

    /** What an argument is. A null pointer always reaches the host as one. */
    enum Kind {
        INT,
        LONG,
        /** Flags, or a pointer that the call's topic deals with. */
        HEX,
        FD,
        /** The directory that the next path starts from. */
        AT,
        /** Its last link is followed, unless the argument after {@code #} has AT_SYMLINK_NOFOLLOW. */
        PATH,
        LINK,
        TEXT,
        IN,
        /** A buffer that is written, and perhaps read. */
        OUT,
        /** A buffer to be written, whose size the next argument points to. */
        SIZED,
        /** Buffers in an iovec array, whose length is the next argument. */
        GATHER,
        SCATTER,
        /** A signal mask for the length of the call. */
        MASK,
        THREAD,
        CLOCK
    }

    /** A buffer has so many bytes, times the value of another argument if that is not negative. */
    record Parameter(Kind kind, int bytes, int other) {
        static Parameter parse(String word) {
            int mark = Math.max(word.indexOf(':'), word.indexOf('#'));
            Kind kind = Kind.valueOf((mark < 0 ? word : word.substring(0, mark)).toUpperCase(Locale.ROOT));
            if (word.contains("#")) {
                int factor = word.contains("*") ? Integer.parseInt(word.substring(word.indexOf('*') + 1)) : 1;
                return new Parameter(kind, factor, word.charAt(mark + 1) - '0');
            }
            return new Parameter(kind, mark < 0 ? 0 : Integer.parseInt(word.substring(mark + 1)), -1);
        }
    }

    static SystemCall parse(String row) {
        String[] words = row.split(" ", -1);
        boolean opens = row.endsWith(" opens");
        List<Parameter> parameters = new ArrayList<>();
        for (int i = 3; i < words.length - (opens ? 1 : 0); i++) {
            parameters.add(Parameter.parse(words[i]));
        }
        return new SystemCall(
                Integer.parseInt(words[0]),
                words[1],
                Topic.valueOf(words[2].toUpperCase(Locale.ROOT)),
                parameters,
                opens);
    }
}
