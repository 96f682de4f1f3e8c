package dev.heterodyne.core.translate;

import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Node;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The slow way round a quick path. It is written only if something on that path can fail. */
final class Detour implements Supplier<Node> {
    private final Code code;
    private @Nullable Node start;
    private @Nullable Node rejoin;
    private boolean unexpected;

    Detour(Code code) {
        this.code = code;
    }

    /** Where to go on failing. */
    @Override
    public Node get() {
        if (start == null) {
            start = code.node();
        }
        return start;
    }

    boolean isUsed() {
        return start != null;
    }

    /** Ends the quick path, and begins the slow one. */
    void begin(boolean onlyOnFaults) {
        unexpected = onlyOnFaults;
        rejoin = code.node();
        code.jump(rejoin);
        if (unexpected) {
            code.beginUnexpected(get(), Code.Surprise.FAULT);
        } else {
            code.begin(get());
        }
    }

    void end() {
        if (unexpected) {
            code.endUnexpected();
        }
        code.fallInto(Objects.requireNonNull(rejoin));
    }
}
