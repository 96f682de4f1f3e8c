package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.CpuidFeature;
import com.github.icedland.iced.x86.Instruction;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.x86.cpu.Cpu;

/** The extensions that are implemented. One list decides both what decodes and what CPUID says. */
public final class Features {
    /** The bits of edx in CPUID's leaf 1, which Linux also gives a process as its hardware capabilities. */
    public static final int BASIC = 1 // x87
            | 1 << 4 // rdtsc
            | 1 << 8 // cmpxchg8b
            | 1 << 15 // cmov
            | 1 << 19 // clflush
            | 1 << 23 // MMX
            | 1 << 24 // fxsave
            | 1 << 25 // SSE
            | 1 << 26; // SSE2

    /** In edx of the extended leaf 1: syscall, no-execute pages, and long mode. In its ecx: lahf, and prefetchw. */
    private static final int EXTENDED = 1 << 11 | 1 << 20 | 1 << 29;

    private static final int MORE_EXTENDED = 1 | 1 << 8;

    /** glibc looks at the features only of a vendor that it knows. The rest of the identity is our own. */
    private static final String VENDOR = "AuthenticAMD";

    private static final String BRAND = "Heterodyne x86-64 subset";
    private static final int EXTENDED_LEAF = 0x8000_0000;

    /** Takes the next pc. */
    static final Probe CPUID = new Probe() {
        @Override
        public long fire(Object processor, long next, long unused) {
            Cpu cpu = (Cpu) processor;
            int[] answer = leaf((int) cpu.rax);
            cpu.rax = Integer.toUnsignedLong(answer[0]);
            cpu.rbx = Integer.toUnsignedLong(answer[1]);
            cpu.rcx = Integer.toUnsignedLong(answer[2]);
            cpu.rdx = Integer.toUnsignedLong(answer[3]);
            return next;
        }
    };

    private Features() {}

    /** Hints that older processors take as {@code nop} are among those included. */
    static boolean include(Instruction instruction) {
        for (int feature : instruction.getCpuidFeatures()) {
            switch (feature) {
                case CpuidFeature.INTEL8086,
                        CpuidFeature.INTEL186,
                        CpuidFeature.INTEL286,
                        CpuidFeature.INTEL386,
                        CpuidFeature.INTEL486,
                        CpuidFeature.X64,
                        CpuidFeature.CPUID,
                        CpuidFeature.FPU,
                        CpuidFeature.FPU287,
                        CpuidFeature.FPU387,
                        CpuidFeature.TSC,
                        CpuidFeature.CX8,
                        CpuidFeature.CMOV,
                        CpuidFeature.CLFSH,
                        CpuidFeature.MMX,
                        CpuidFeature.FXSR,
                        CpuidFeature.SSE,
                        CpuidFeature.SSE2,
                        CpuidFeature.SYSCALL,
                        CpuidFeature.PAUSE,
                        CpuidFeature.MULTIBYTENOP,
                        CpuidFeature.PREFETCHW,
                        CpuidFeature.PREFETCHWT1,
                        CpuidFeature.PREFETCHITI,
                        CpuidFeature.CLDEMOTE,
                        CpuidFeature.CET_IBT,
                        CpuidFeature.CET_SS -> {}
                default -> {
                    return false;
                }
            }
        }
        return true;
    }

    /** What eax, ebx, ecx and edx get. */
    private static int[] leaf(int number) {
        return switch (number) {
            case 0, EXTENDED_LEAF ->
                new int[] {number == 0 ? 1 : EXTENDED_LEAF + 6, word(VENDOR, 0), word(VENDOR, 2), word(VENDOR, 1)};
            // Family 15, with lines of 8 quadwords.
            case 1 -> new int[] {0xf00, 8 << 8, 0, BASIC};
            case EXTENDED_LEAF + 1 -> new int[] {0xf00, 0, MORE_EXTENDED, EXTENDED};
            case EXTENDED_LEAF + 2, EXTENDED_LEAF + 3, EXTENDED_LEAF + 4 -> {
                int first = 4 * (number - EXTENDED_LEAF - 2);
                yield new int[] {
                    word(BRAND, first), word(BRAND, first + 1), word(BRAND, first + 2), word(BRAND, first + 3)
                };
            }
            // Caches of 32 KiB in 8 ways, then one of 1 MiB in 16, with lines of 64 bytes.
            case EXTENDED_LEAF + 5 -> new int[] {0, 0, 0x2008_0140, 0x2008_0140};
            case EXTENDED_LEAF + 6 -> new int[] {0, 0, 0x0400_8140, 0};
            default -> new int[4];
        };
    }

    private static int word(String text, int index) {
        int word = 0;
        for (int at = Math.min(text.length(), 4 * index + 4) - 1; at >= 4 * index; at--) {
            word = word << Byte.SIZE | text.charAt(at);
        }
        return word;
    }
}
