package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An agent as an OpenCL device. It lives as long as the process. */
final class Device extends ClObject {
    static final long TYPE_DEFAULT = 1;
    static final long TYPE_CPU = 1 << 1;
    static final long TYPE_GPU = 1 << 2;
    static final long TYPE_ACCELERATOR = 1 << 3;
    static final long TYPE_CUSTOM = 1 << 4;
    static final long TYPE_ALL = 0xFFFF_FFFFL;

    /** The size of long16, the largest built-in type. */
    static final int ALIGNMENT = 128;

    private final Platform platform;
    private final Agent agent;
    private final @Nullable Path cacheDirectory;
    private @Nullable KernelCompiler compiler;

    Device(Platform platform, Agent agent, @Nullable Path cacheDirectory) {
        this.platform = platform;
        this.agent = agent;
        this.cacheDirectory = cacheDirectory;
    }

    Platform platform() {
        return platform;
    }

    Agent agent() {
        return agent;
    }

    AgentInfo info() {
        return agent.info();
    }

    long type() {
        return switch (info().kind()) {
            case CPU -> TYPE_CPU;
            case GPU -> TYPE_GPU;
            case DSP -> TYPE_ACCELERATOR;
        };
    }

    synchronized KernelCompiler compiler() {
        if (compiler == null) {
            compiler = new KernelCompiler(agent.target(), cacheDirectory, Tracing.current() != null);
        }
        return compiler;
    }

    @Override
    void dispose() {
        throw new IllegalStateException("no call releases a root device");
    }
}
