package dev.heterodyne.analysis.compare;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.Recipe;
import org.jspecify.annotations.Nullable;

/** A kernel that the host can launch, with the binary that it came in. */
@SuppressWarnings("ArrayRecordComponent")
record KnownKernel(
        KernelSignature signature,
        int kernargBytes,
        byte[] binary,
        @Nullable Recipe recipe,
        @Nullable String obstacle) {}
