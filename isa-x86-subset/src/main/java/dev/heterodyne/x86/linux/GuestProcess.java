package dev.heterodyne.x86.linux;

import dev.heterodyne.core.cpu.Machine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Tracer} or an {@link Extension} may ask of the process. Any thread may call these. */
public interface GuestProcess {
    Machine machine();

    int id();

    /** The threads that have started and not ended. */
    List<GuestThread> threads();

    /** The absolute path of the ELF file that runs. */
    String executable();

    /** As in {@code /proc/self/auxv}. */
    byte[] auxiliaryVector();

    /** Null where no file is mapped. It reads the file. */
    @Nullable
    CodePlace placeOf(long address);

    /** Such as {@code main+0x1c (/usr/bin/sort)}, or as much of that as is known. It may read files. */
    String symbolAt(long address);

    /** Sends a signal as {@code kill} does. SIGKILL ends the process at once. */
    void kill(int signal);
}
