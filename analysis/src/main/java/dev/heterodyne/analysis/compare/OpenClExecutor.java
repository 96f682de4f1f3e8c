package dev.heterodyne.analysis.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.heterodyne.compiler.Recipe;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Repeats launches from their source on the first device of another OpenCL platform. */
public final class OpenClExecutor implements Executor {
    private static final int MOST_PLATFORMS = 32;

    private final OpenCl cl;
    private final int[] status = new int[1];
    private final long[] device = new long[1];
    private final long context;
    private final long queue;
    private final Builds<Long> builds;

    /** Takes the first platform whose name or version holds a text, in any letter case. */
    public OpenClExecutor(String wanted) throws NotRepeatable {
        cl = Native.load("libOpenCL.so.1", OpenCl.class);
        check(cl.clGetDeviceIDs(find(wanted), OpenCl.DEVICE_TYPE_ALL, 1, device, null), "clGetDeviceIDs");
        context = made(cl.clCreateContext(null, 1, device, null, null, status), "clCreateContext");
        queue = made(cl.clCreateCommandQueue(context, device[0], 0, status), "clCreateCommandQueue");
        builds = new Builds<>(cl::clReleaseProgram);
    }

    private long find(String wanted) throws NotRepeatable {
        long[] platforms = new long[MOST_PLATFORMS];
        int[] count = {0};
        cl.clGetPlatformIDs(platforms.length, platforms, count);
        List<String> names = new ArrayList<>();
        for (long platform : Arrays.copyOf(platforms, Math.min(count[0], platforms.length))) {
            names.add(infoOf(platform, OpenCl.PLATFORM_NAME));
            String described = names.getLast() + " " + infoOf(platform, OpenCl.PLATFORM_VERSION);
            if (described.toLowerCase(Locale.ROOT).contains(wanted.toLowerCase(Locale.ROOT))) {
                return platform;
            }
        }
        throw new NotRepeatable("no such OpenCL platform is installed; the loader finds "
                + (names.isEmpty() ? "none" : String.join(", ", names)));
    }

    private String infoOf(long platform, int name) {
        byte[] text = new byte[1 << 12];
        cl.clGetPlatformInfo(platform, name, text.length, text, null);
        return Native.toString(text, UTF_8);
    }

    private static void check(int result, String call) throws NotRepeatable {
        if (result != 0) {
            throw new NotRepeatable(call + " gave error " + result + " on the other platform");
        }
    }

    private long made(long handle, String call) throws NotRepeatable {
        check(status[0], call);
        return handle;
    }

    private long build(@Nullable Recipe recipe) throws NotRepeatable {
        if (recipe == null) {
            throw new NotRepeatable("its binary does not carry its source");
        }
        // As here, a file finds the headers beside it.
        Path home = Path.of(recipe.name()).getParent();
        String options = recipe.options() + (home == null ? "" : " -I\"" + home + "\"");
        try (Memory text = new Memory(recipe.source().length + 1L)) {
            text.clear();
            text.write(0, recipe.source(), 0, recipe.source().length);
            long program = made(
                    cl.clCreateProgramWithSource(context, 1, new Pointer[] {text}, new long[1], status),
                    "clCreateProgramWithSource");
            int built = cl.clBuildProgram(program, 1, device, options, null, null);
            if (built != 0) {
                cl.clReleaseProgram(program);
            }
            check(built, "clBuildProgram");
            return program;
        }
    }

    @Override
    public List<byte[]> run(Replay launch) throws NotRepeatable {
        long kernel = made(
                cl.clCreateKernel(builds.of(launch, () -> build(launch.recipe())), launch.kernel(), status),
                "clCreateKernel");
        List<Long> buffers = new ArrayList<>();
        try {
            for (byte[] contents : launch.buffers()) {
                buffers.add(made(
                        cl.clCreateBuffer(context, OpenCl.MEM_COPY_HOST_PTR, contents.length, contents, status),
                        "clCreateBuffer"));
            }
            for (int i = 0; i < launch.arguments().size(); i++) {
                check(pass(kernel, i, launch, buffers), "clSetKernelArg");
            }
            check(
                    cl.clEnqueueNDRangeKernel(
                            queue,
                            kernel,
                            launch.dimensions(),
                            launch.offset(),
                            launch.global(),
                            launch.local(),
                            0,
                            null,
                            null),
                    "clEnqueueNDRangeKernel");
            for (int i = 0; i < launch.buffers().size(); i++) {
                byte[] contents = launch.buffers().get(i);
                check(
                        cl.clEnqueueReadBuffer(queue, buffers.get(i), 1, 0, contents.length, contents, 0, null, null),
                        "clEnqueueReadBuffer");
            }
            return launch.buffers();
        } finally {
            buffers.reversed().forEach(cl::clReleaseMemObject);
            cl.clReleaseKernel(kernel);
        }
    }

    private int pass(long kernel, int index, Replay launch, List<Long> buffers) throws NotRepeatable {
        return switch (launch.arguments().get(index)) {
            case Replay.Value value -> cl.clSetKernelArg(kernel, index, value.bytes().length, value.bytes());
            case Replay.Local local -> cl.clSetKernelArg(kernel, index, local.bytes(), null);
            case Replay.Pointer pointer -> {
                long buffer = buffers.get(pointer.buffer());
                if (pointer.offset() != 0) {
                    long[] range = {pointer.offset(), launch.buffers().get(pointer.buffer()).length - pointer.offset()};
                    buffer = made(
                            cl.clCreateSubBuffer(buffer, 0, OpenCl.BUFFER_CREATE_TYPE_REGION, range, status),
                            "clCreateSubBuffer");
                    buffers.add(buffer);
                }
                byte[] handle = ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(buffer)
                        .array();
                yield cl.clSetKernelArg(kernel, index, handle.length, handle);
            }
        };
    }
}
