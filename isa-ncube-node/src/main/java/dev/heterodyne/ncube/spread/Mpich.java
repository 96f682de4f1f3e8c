package dev.heterodyne.ncube.spread;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Byte strings between processes, through MPICH's binary interface. One thread uses it. */
public final class Mpich implements AutoCloseable {
    /** MPICH cannot be used. */
    public static final class UnavailableException extends Exception {
        UnavailableException(String message) {
            super(message);
        }
    }

    private static final int COMM_WORLD = 0x44000000;
    private static final int BYTE = 0x4c00010d;
    private static final int STATUS_INTS = 5;
    private static final int TAG = 0;

    /** Debian's name, and the one that MPICH and its relatives give themselves. */
    private static final List<String> LIBRARIES = List.of("libmpich.so.12", "libmpi.so.12");

    /** RTLD_LAZY | RTLD_GLOBAL, since its transports are plug-ins. */
    private static final int OPEN_FLAGS = 0x101;

    /** UCX, one of its transports, would take over the JVM's SIGSEGV and patch its mmap. */
    private static final Map<String, String> FOR_A_JVM = Map.of("UCX_ERROR_SIGNALS", "", "UCX_MEM_EVENTS", "no");

    /** MPICH's own waiting spins, which starves the other processes where they share cores. */
    private static final int YIELDS_BEFORE_SLEEP = 2000;

    private static final long SLEEP_NANOSECONDS = 200_000;

    private static final class Calls {
        private Calls() {}

        static native int MPI_Init(@Nullable Pointer argc, @Nullable Pointer argv);

        static native int MPI_Comm_rank(int comm, int[] rank);

        static native int MPI_Comm_size(int comm, int[] size);

        static native int MPI_Send(byte[] data, int count, int type, int destination, int tag, int comm);

        static native int MPI_Iprobe(int source, int tag, int comm, int[] flag, int[] status);

        static native int MPI_Get_count(int[] status, int type, int[] count);

        static native int MPI_Recv(byte[] data, int count, int type, int source, int tag, int comm, int[] status);

        static native int MPI_Finalize();
    }

    private final int rank;
    private final int size;

    private Mpich() {
        int[] answer = new int[1];
        Calls.MPI_Init(null, null);
        Calls.MPI_Comm_rank(COMM_WORLD, answer);
        rank = answer[0];
        Calls.MPI_Comm_size(COMM_WORLD, answer);
        size = answer[0];
    }

    /** Null unless {@code mpiexec} started this process as one of several. Only then is MPICH loaded. */
    public static @Nullable Mpich join(Map<String, String> environment) throws UnavailableException {
        if (!environment.getOrDefault("OMPI_COMM_WORLD_SIZE", "1").equals("1")) {
            throw new UnavailableException(
                    "this is Open MPI's mpiexec, and only MPICH's is supported: try mpiexec.mpich");
        }
        if (environment.getOrDefault("PMI_SIZE", "1").equals("1")) {
            return null;
        }
        FOR_A_JVM.forEach((name, value) ->
                NativeLibrary.getProcess().getFunction("setenv").invokeInt(new Object[] {name, value, 1}));
        Native.register(Calls.class, load());
        return new Mpich();
    }

    private static NativeLibrary load() throws UnavailableException {
        String cause = "";
        for (String name : LIBRARIES) {
            try {
                return NativeLibrary.getInstance(name, Map.of(Library.OPTION_OPEN_FLAGS, OPEN_FLAGS));
            } catch (UnsatisfiedLinkError e) {
                cause = String.valueOf(e.getMessage())
                        .lines()
                        .skip(1)
                        .findFirst()
                        .orElse("");
            }
        }
        throw new UnavailableException(
                "a run under mpiexec needs MPICH's " + String.join(" or ", LIBRARIES) + ": " + cause);
    }

    public int rank() {
        return rank;
    }

    int size() {
        return size;
    }

    /** MPICH ends all processes at an error, and {@code mpiexec} does when one dies. */
    void send(int process, byte[] data) {
        Calls.MPI_Send(data, data.length, BYTE, process, TAG, COMM_WORLD);
    }

    @SuppressWarnings("ThreadPriorityCheck")
    byte[] receive(int process) {
        int[] answer = new int[1];
        int[] status = new int[STATUS_INTS];
        for (long tries = 0;
                Calls.MPI_Iprobe(process, TAG, COMM_WORLD, answer, status) == 0 && answer[0] == 0;
                tries++) {
            if (tries < YIELDS_BEFORE_SLEEP) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(SLEEP_NANOSECONDS);
            }
        }
        Calls.MPI_Get_count(status, BYTE, answer);
        byte[] data = new byte[answer[0]];
        Calls.MPI_Recv(data, data.length, BYTE, process, TAG, COMM_WORLD, status);
        return data;
    }

    @Override
    public void close() {
        Calls.MPI_Finalize();
    }
}
