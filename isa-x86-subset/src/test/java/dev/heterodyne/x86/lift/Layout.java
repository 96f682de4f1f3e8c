package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Register;
import java.util.Arrays;

/** The addresses that both processors use. The data has nothing below it, and above it one page of zeros to read. */
final class Layout {
    static final int PAGE = 4096;
    /** Both areas lie below 16 MiB, where the JVM puts nothing of its own. */
    static final long CODE = 0x56_0000;

    static final int CODE_BYTES = 1024;

    /** Where a program starts. All round it lies {@code int3}. */
    static final long ENTRY = CODE + 32;

    static final long DATA = 0x9a_0000;
    static final int DATA_BYTES = 2 * PAGE;
    static final long DATA_END = DATA + DATA_BYTES;
    static final long FS_BASE = 0x12_3450;
    static final long GS_BASE = 0x40_0008;

    private Layout() {}

    /** All the bytes from {@link #CODE} on. */
    static byte[] codeAround(byte[] program) {
        byte[] code = new byte[CODE_BYTES];
        Arrays.fill(code, (byte) 0xcc);
        System.arraycopy(program, 0, code, (int) (ENTRY - CODE), program.length);
        return code;
    }

    static long baseOf(int segment) {
        return segment == Register.FS ? FS_BASE : segment == Register.GS ? GS_BASE : 0;
    }
}
