package dev.heterodyne.parallelizer.analysis;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The integer set library, if the machine has it. Its functions take over their arguments and pass a null on, so a
 * chain of calls needs one check, at its end. Callers hold the instance's lock.
 */
final class Isl {
    /** The names of isl 0.23 and later, and of the development link. */
    private static final List<String> LIBRARIES = List.of("libisl.so.23", "isl");

    private static final int CONTINUE_ON_ERROR = 1;
    /** isl gives up after so many steps, a few seconds' worth, and the answer is then that it does not know. */
    private static final long MOST_OPERATIONS = 5_000_000;

    private final NativeLibrary library;
    private final @Nullable Pointer context;
    /** The search for a transformation asks the same question often. */
    private final Map<String, Integer> answers = new HashMap<>();

    private static final class Holder {
        static final @Nullable Isl INSTANCE = load();
    }

    private Isl(NativeLibrary library) {
        this.library = library;
        context = call("ctx_alloc");
        set("on_error", CONTINUE_ON_ERROR);
        library.getFunction("isl_ctx_set_max_operations").invokeVoid(new Object[] {context, MOST_OPERATIONS});
    }

    private static @Nullable Isl load() {
        for (String name : LIBRARIES) {
            try {
                return new Isl(NativeLibrary.getInstance(name));
            } catch (UnsatisfiedLinkError _) {
                // Without it, what the other tests cannot decide stays sequential, and the verdict says so.
            }
        }
        return null;
    }

    static @Nullable Isl instance() {
        return Holder.INSTANCE;
    }

    /** True or false if isl can tell whether a set is empty, else null. */
    static @Nullable Boolean isEmpty(String set) {
        return isCovered(set, List.of());
    }

    /** The same for whether the union of some sets holds all of another. */
    static @Nullable Boolean isCovered(String set, List<String> covers) {
        Isl isl = instance();
        if (isl == null) {
            return null;
        }
        synchronized (isl) {
            int answer = isl.answers.computeIfAbsent(set + covers, _ -> isl.isEmptyWithout(set, covers));
            return answer < 0 ? null : answer > 0;
        }
    }

    private int isEmptyWithout(String set, List<String> covers) {
        restart();
        Pointer rest = read("set", set);
        for (String cover : covers) {
            rest = call("set_subtract", rest, read("set", cover));
        }
        int answer = number("set_is_empty", rest);
        call("set_free", rest);
        return answer;
    }

    /** Starts the count of steps afresh. */
    void restart() {
        library.getFunction("isl_ctx_reset_operations").invokeVoid(new Object[] {context});
    }

    void set(String option, int value) {
        number("options_set_" + option, context, value);
    }

    @Nullable
    Pointer read(String type, String text) {
        return call(type + "_read_from_str", context, text);
    }

    @Nullable
    Pointer call(String function, @Nullable Object... arguments) {
        return library.getFunction("isl_" + function).invokePointer(arguments);
    }

    int number(String function, @Nullable Object... arguments) {
        return library.getFunction("isl_" + function).invokeInt(arguments);
    }

    long longNumber(String function, @Nullable Object... arguments) {
        return library.getFunction("isl_" + function).invokeLong(arguments);
    }
}
