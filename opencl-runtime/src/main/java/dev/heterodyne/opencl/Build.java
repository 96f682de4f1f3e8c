package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.KernelCompiler.BinaryKind;
import dev.heterodyne.hsa.BadCodeException;
import org.jspecify.annotations.Nullable;

/**
 * What a program has for one device.
 *
 * @param binary empty if there is none
 * @param code the binary as the agent has loaded it, if it is an executable
 */
@SuppressWarnings("ArrayRecordComponent")
record Build(
        int status,
        String options,
        String log,
        byte[] binary,
        @Nullable LoadedCode code) {
    static final int SUCCESS = 0;
    static final int NONE = -1;
    static final int ERROR = -2;
    static final int IN_PROGRESS = -3;

    static final Build NOTHING = new Build(NONE, "", "", new byte[0], null);

    static Build of(int status, String options, String log, byte[] binary, Device device) throws BadCodeException {
        boolean executable = KernelCompiler.kindOf(binary) == BinaryKind.EXECUTABLE;
        return new Build(status, options, log, binary, executable ? LoadedCode.load(device, binary) : null);
    }

    /** Whether it is a compiled object or a library. */
    boolean isLinkable() {
        return binary.length != 0 && KernelCompiler.kindOf(binary) != BinaryKind.EXECUTABLE;
    }

    /** The value of {@code CL_PROGRAM_BINARY_TYPE}. */
    int binaryType() {
        if (binary.length == 0) {
            return 0;
        }
        return switch (KernelCompiler.kindOf(binary)) {
            case OBJECT -> 1;
            case LIBRARY -> 2;
            case EXECUTABLE -> 4;
        };
    }

    long variableBytes() {
        return code == null ? 0 : code.variableBytes();
    }

    void discard() {
        if (code != null) {
            code.drop();
        }
    }
}
