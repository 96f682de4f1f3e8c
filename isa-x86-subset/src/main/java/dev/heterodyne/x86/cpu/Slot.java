package dev.heterodyne.x86.cpu;

import dev.heterodyne.core.cpu.Registers;
import java.util.ArrayList;
import java.util.List;

/** The numbers by which lifted code names the fields of {@link Cpu}. */
public final class Slot {
    public static final int RAX = Registers.FIRST;
    public static final int RCX = RAX + 1;
    public static final int RDX = RAX + 2;
    public static final int RBX = RAX + 3;
    public static final int RSP = RAX + 4;
    public static final int RBP = RAX + 5;
    public static final int RSI = RAX + 6;
    public static final int RDI = RAX + 7;
    public static final int COUNT = 16;

    private static final int XMM = RAX + COUNT;

    public static final int FS_BASE = XMM + 2 * COUNT;
    public static final int GS_BASE = FS_BASE + 1;
    public static final int FLAG_RECIPE = GS_BASE + 1;
    public static final int FLAG_FIRST = FLAG_RECIPE + 1;
    public static final int FLAG_SECOND = FLAG_FIRST + 1;
    public static final int OTHER_FLAGS = FLAG_SECOND + 1;
    public static final int QUICK_LIMIT = OTHER_FLAGS + 1;
    static final int END = QUICK_LIMIT + 1;

    public static final Registers REGISTERS =
            new Registers(Cpu.class, fields(), RSP, 1L << FLAG_RECIPE | 1L << FLAG_FIRST | 1L << FLAG_SECOND);

    private Slot() {}

    /** Half 0 is the low one. */
    public static int xmm(int number, int half) {
        return XMM + 2 * number + half;
    }

    private static List<String> fields() {
        List<String> names = new ArrayList<>(List.of("rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"));
        while (names.size() < COUNT) {
            names.add("r" + names.size());
        }
        for (int number = 0; number < COUNT; number++) {
            names.addAll(List.of("low" + number, "high" + number));
        }
        names.addAll(List.of("fsBase", "gsBase", "flagRecipe", "flagFirst", "flagSecond", "otherFlags", "quickLimit"));
        return names;
    }
}
