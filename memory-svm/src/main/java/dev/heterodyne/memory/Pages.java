package dev.heterodyne.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Anonymous mappings. The system zeroes them at first touch, so a large buffer costs nothing until it is used. */
final class Pages {
    private static final int PAGE_BYTES = 4096;
    private static final int READ_WRITE = 0x3;
    private static final int PRIVATE_ANONYMOUS = 0x22;
    private static final int NO_RESERVE = 0x4000;
    private static final int ADVISE_NO_HUGE_PAGES = 15;
    private static final int ADVISE_NO_DUMP = 16;
    private static final int ADVISE_NOT_NEEDED = 4;
    private static final int ADVISE_HUGE_PAGES = 14;

    // The numbers of the calls on x86-64.
    private static final int MMAP = 9;
    private static final int MUNMAP = 11;
    private static final int MINCORE = 27;
    private static final int MADVISE = 28;

    static volatile @Nullable DirectCalls direct;

    private Pages() {}

    /** The address of a new mapping, or an {@link OutOfMemoryError} if the system refuses. */
    static long map(long size) {
        long address = call(MMAP, 0, size, READ_WRITE, PRIVATE_ANONYMOUS, -1);
        if (address < 0) {
            throw new OutOfMemoryError("mmap");
        }
        preferHugePages(address, size);
        return address;
    }

    static void preferHugePages(long address, long size) {
        call(MADVISE, address, size, ADVISE_HUGE_PAGES, 0, 0);
    }

    /** Addresses for a sparse table. They read as zeros, and count against no limit until written. */
    static long reserve(long size) {
        long address = call(MMAP, 0, size, READ_WRITE, PRIVATE_ANONYMOUS | NO_RESERVE, -1);
        if (address < 0) {
            throw new OutOfMemoryError("cannot reserve " + (size >> 30) + " GiB of addresses for a page table");
        }
        call(MADVISE, address, size, ADVISE_NO_HUGE_PAGES, 0, 0);
        call(MADVISE, address, size, ADVISE_NO_DUMP, 0, 0);
        return address;
    }

    /** Gives the pages back and keeps the addresses. */
    static void discard(long address, long size) {
        call(MADVISE, address, size, ADVISE_NOT_NEEDED, 0, 0);
    }

    /** How many bytes of a mapping have been touched, in whole pages. */
    static long touched(long address, long size) {
        try (Arena arena = Arena.ofConfined()) {
            long words = Math.ceilDiv(size, (long) PAGE_BYTES * Long.BYTES);
            MemorySegment present = arena.allocate(ValueLayout.JAVA_LONG, words);
            Library.call(MINCORE, address, size, present.address(), 0, 0);
            long pages = 0;
            for (long i = 0; i < words; i++) {
                pages += Long.bitCount(present.getAtIndex(ValueLayout.JAVA_LONG, i) & 0x0101010101010101L);
            }
            return pages * PAGE_BYTES;
        }
    }

    static void unmap(long address, long size) {
        call(MUNMAP, address, size, 0, 0, 0);
    }

    private static long call(int number, long a, long b, long c, long d, long e) {
        DirectCalls calls = direct;
        return calls == null ? Library.call(number, a, b, c, d, e) : calls.call(number, a, b, c, d, e);
    }

    /** The C library's functions, which are linked when first needed. */
    private static final class Library {
        // Each distinct signature costs milliseconds to link. Integer arguments travel in whole registers, so one
        // serves
        // all.
        private static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.of(
                        ValueLayout.JAVA_LONG,
                        ValueLayout.JAVA_LONG,
                        ValueLayout.JAVA_LONG,
                        ValueLayout.JAVA_LONG,
                        ValueLayout.JAVA_LONG,
                        ValueLayout.JAVA_LONG,
                        ValueLayout.JAVA_LONG));
        private static final MemorySegment MAP = find("mmap");
        private static final MemorySegment ADVISE = find("madvise");
        private static final MemorySegment UNMAP = find("munmap");

        private static MemorySegment find(String name) {
            return Linker.nativeLinker().defaultLookup().findOrThrow(name);
        }

        static long call(int number, long a, long b, long c, long d, long e) {
            MemorySegment function = switch (number) {
                case MMAP -> MAP;
                case MADVISE -> ADVISE;
                case MINCORE -> find("mincore");
                default -> UNMAP;
            };
            try {
                return (long) CALL.invokeExact(function, a, b, c, d, e, 0L);
            } catch (Throwable failure) {
                throw new IllegalStateException("a call into the C library failed", failure);
            }
        }
    }
}
