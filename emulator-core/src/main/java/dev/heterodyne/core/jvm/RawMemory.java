package dev.heterodyne.core.jvm;

import jdk.internal.misc.Unsafe;

/**
 * Unchecked access to host memory, for code that has made its own checks.
 *
 * <p>These methods are HotSpot intrinsics, so they cost one instruction however large the caller is. A
 * {@code MemorySegment} access needs inlining, which HotSpot gives up in large methods and in those with no profile.
 */
public final class RawMemory {
    public static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final String OWNER = "jdk/internal/misc/Unsafe";

    /** The receiver of every action made here. A null base and the address follow it. */
    public static final Value ACCESSOR = Value.object(UNSAFE, "L" + OWNER + ";");

    private RawMemory() {}

    /** A read that may be dropped when its result is unused. */
    public static Action reader(String method, String result) {
        return Action.virtual(OWNER, method, "(Ljava/lang/Object;J)" + result, false);
    }

    public static Action writer(String method, String operand) {
        return effect(method, operand, "V");
    }

    public static Action effect(String method, String operands, String result) {
        return Action.virtual(OWNER, method, "(Ljava/lang/Object;J" + operands + ")" + result, true);
    }

    public static void fence(Code code) {
        code.perform(Action.virtual(OWNER, "fullFence", "()V", true), ACCESSOR);
    }
}
