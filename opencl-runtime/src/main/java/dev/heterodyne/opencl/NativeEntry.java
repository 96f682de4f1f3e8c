package dev.heterodyne.opencl;

import dev.heterodyne.hsa.BadSettingException;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.ComputerProvider;
import dev.heterodyne.memory.DirectCalls;
import java.util.Iterator;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Everything that crosses between libheterodyne.so and Java. The library finds these methods by name. */
final class NativeEntry {
    private static @Nullable Dispatcher dispatcher;
    private static @Nullable Computer computer;
    private static @Nullable Platform platform;
    private static volatile @Nullable HsaEntry hsa;

    private NativeEntry() {}

    /** Whether this JVM was started with the exports of jvm.options. */
    static boolean isJvmSuitable() {
        Module base = Object.class.getModule();
        Module own = NativeEntry.class.getModule();
        return base.isExported("jdk.internal.misc", own) && base.isExported("jdk.internal.vm.vector", own);
    }

    /** Starts it for a program on the real processor, whose library has registered the native methods. */
    static boolean startNatively(long dispatchTable) {
        if (System.getProperty("os.arch").equals("amd64")) {
            DirectCalls.use(new SystemCalls());
        }
        return start(dispatchTable);
    }

    private static final class SystemCalls implements DirectCalls {
        @Override
        public long call(int number, long a, long b, long c, long d, long e) {
            return systemCall(number, a, b, c, d, e);
        }
    }

    /** Starts the emulated computer, or says why it cannot. */
    static boolean start(long dispatchTable) {
        try {
            Handles.start(dispatchTable);
            Iterator<ComputerProvider> providers = ServiceLoader.load(
                            ComputerProvider.class, NativeEntry.class.getClassLoader())
                    .iterator();
            if (!providers.hasNext()) {
                Host.complain("the installation is damaged: no jar on the class path provides a computer");
                return false;
            }
            computer = providers.next().start();
            platform = new Platform(computer);
            dispatcher = new Dispatcher(platform);
            Callbacks.begin();
            return true;
        } catch (BadSettingException e) {
            Host.complain(String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            Host.complainOfBug("start-up", e);
        }
        return false;
    }

    /** Performs the call that the {@code struct call} at this address describes. */
    static void call(long address) {
        perform(address, Host.word(address, 0));
    }

    static void perform(long address, long slot) {
        if (Arguments.isSlot(slot)) {
            perform(new Arguments(address, slot));
        } else {
            HsaEntry entry = hsa;
            (entry != null ? entry : startHsa()).perform(address, slot);
        }
    }

    private static synchronized HsaEntry startHsa() {
        HsaEntry entry = hsa;
        if (entry == null) {
            entry = new HsaEntry(Objects.requireNonNull(computer), Objects.requireNonNull(platform));
            hsa = entry;
        }
        return entry;
    }

    private static void perform(Arguments arguments) {
        try {
            Objects.requireNonNull(dispatcher).perform(arguments);
            arguments.setStatus(Status.SUCCESS);
        } catch (ClException e) {
            arguments.setStatus(e.status());
            Tracing tracing = Tracing.current();
            if (tracing != null) {
                tracing.refused(arguments.call(), e.status());
            }
        } catch (BadPointer e) {
            arguments.setStatus(Status.INVALID_VALUE);
            arguments.setResult(0);
            String rule = String.valueOf(e.getMessage());
            Tracing tracing = Tracing.current();
            if (tracing == null) {
                Host.complain(arguments.call() + ": " + rule);
            } else {
                tracing.monitor.refused(arguments.call().name(), "CL_INVALID_VALUE: " + rule);
            }
        } catch (OutOfMemoryError e) {
            arguments.setStatus(Status.OUT_OF_HOST_MEMORY);
            Host.complain(arguments.call() + " ran out of Java heap; HETERODYNE_JVM_OPTIONS=-Xmx8g gives it more");
        } catch (RuntimeException | Error e) {
            arguments.setStatus(Status.OUT_OF_RESOURCES);
            Host.complainOfBug(arguments.call().name(), e);
        }
    }

    /** Calls a C function of at most four words. */
    static native void invoke(long function, long a, long b, long c, long d);

    private static native long systemCall(int number, long a, long b, long c, long d, long e);

    /** C's memmove. */
    static native void move(long to, long from, long size);

    /** Writes to C's stdout and flushes it. */
    static native void writeOutput(byte[] text);
}
