package dev.heterodyne.analysis.compare;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.function.Consumer;

/** The last few programs that an executor has built, by the binary that each stands for. */
final class Builds<T> {
    private static final int KEPT = 64;

    /** Makes one. */
    interface Builder<T> {
        T build() throws NotRepeatable;
    }

    private final LinkedHashMap<ByteBuffer, T> programs = new LinkedHashMap<>(KEPT, 1, true);
    private final Consumer<T> release;

    Builds(Consumer<T> release) {
        this.release = release;
    }

    T of(Replay launch, Builder<T> builder) throws NotRepeatable {
        ByteBuffer key = ByteBuffer.wrap(launch.binary());
        T program = programs.get(key);
        if (program == null) {
            program = builder.build();
            if (programs.size() == KEPT) {
                release.accept(programs.pollFirstEntry().getValue());
            }
            programs.put(key, program);
        }
        return program;
    }
}
