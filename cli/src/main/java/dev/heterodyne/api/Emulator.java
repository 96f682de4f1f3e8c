package dev.heterodyne.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.analysis.profile.Totals;
import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.BadSettingException;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.hsail.Disassembler;
import dev.heterodyne.pacdsp.image.ImageReader;
import dev.heterodyne.platform.Assembly;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import dev.heterodyne.platform.StandardError;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An emulated device inside this JVM. Every failure is an {@link EmulatorException}.
 *
 * {@snippet :
 * try (Emulator emulator = Emulator.open()) {
 *     Program program = emulator.build("kernel void count(global int *a) { a[get_global_id(0)] = get_global_id(0); }", "");
 *     Buffer buffer = emulator.allocate(1024 * Integer.BYTES);
 *     program.kernel("count").launch(Range.of(1024), buffer);
 *     int[] result = buffer.memory().toArray(ValueLayout.JAVA_INT);
 * }
 * }
 */
public final class Emulator implements AutoCloseable {
    private static final byte[] BRIG_MAGIC = "HSA BRIG".getBytes(UTF_8);

    private final Device device;
    private final KernelCompiler compiler;
    private final PrintStream output;
    private final @Nullable Totals totals;

    private Emulator(Computer computer, @Nullable Duration timeout, PrintStream output, @Nullable Totals totals) {
        this.totals = totals;
        device = new Device(computer, timeout);
        compiler = new KernelCompiler(device.agent().target(), computer.cacheDirectory(), computer.monitor() != null);
        this.output = output;
    }

    /** Starts an emulator with the settings of the {@code HETERODYNE_*} variables. */
    public static Emulator open() {
        return builder().open();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Builds OpenCL C. The options are those of {@code clBuildProgram}. */
    public Program build(String source, String options) {
        return build(new KernelCompiler.Source("<source>", source.getBytes(UTF_8)), options);
    }

    /** Builds a file of OpenCL C, whose name then appears in messages. */
    public Program build(Path file, String options) {
        byte[] bytes = read(file);
        if (isBrig(bytes)) {
            throw new EmulatorException(file + ": this is BRIG, not OpenCL C");
        }
        return build(new KernelCompiler.Source(file.toString(), bytes), options);
    }

    /** Loads what {@link Program#binary} or {@code heterodyne compile} gave. */
    public Program load(byte[] binary) {
        return Program.load(device, output, "binary", binary.clone(), "");
    }

    /** A buffer of zeros. */
    public Buffer allocate(long bytes) {
        return device.allocate(bytes);
    }

    /** Runs an Oclgrind launch file, and prints the arguments that it marks {@code dump}. */
    public void simulate(Path launchFile) {
        Simulation.run(this, launchFile, output);
    }

    /**
     * The sum of a counter over all launches so far.
     *
     * @param key as in a profile's JSON, such as "cycles", "instructions" or "bankConflicts"
     */
    public long counter(String key) {
        if (totals == null) {
            throw new EmulatorException("only an emulator that was built with profile() has counters");
        }
        return totals.get(key).orElseThrow(() -> new EmulatorException("there is no counter \"" + key + "\""));
    }

    /** The assembly text of a binary. */
    public static String disassemble(byte[] binary) {
        try {
            if (ImageReader.isImage(binary)) {
                return dev.heterodyne.pacdsp.text.Disassembler.print(ImageReader.read(binary));
            }
            if (dev.heterodyne.ncube.link.Image.isImage(binary)) {
                return dev.heterodyne.ncube.link.Disassembler.print(dev.heterodyne.ncube.link.Image.read(binary));
            }
            return Disassembler.print(binary);
        } catch (CompileException e) {
            throw new EmulatorException(new CompileException("the image " + e.getMessage()));
        } catch (BadCodeException e) {
            throw new EmulatorException(e);
        }
    }

    /** Closes all programs and buffers too. */
    @Override
    public void close() {
        device.close();
    }

    /** Loads a binary or builds source, whichever the file holds. */
    Program open(Path file) {
        byte[] bytes = read(file);
        return file.toString().endsWith(".brig")
                        || isBrig(bytes)
                        || ImageReader.isImage(bytes)
                        || dev.heterodyne.ncube.link.Image.isImage(bytes)
                ? Program.load(device, output, file.toString(), bytes, "")
                : build(new KernelCompiler.Source(file.toString(), bytes), "");
    }

    private static boolean isBrig(byte[] bytes) {
        return Arrays.equals(Arrays.copyOf(bytes, BRIG_MAGIC.length), BRIG_MAGIC);
    }

    private Program build(KernelCompiler.Source source, String options) {
        try {
            KernelCompiler.Result result = compiler.build(source, options);
            return Program.load(device, output, source.name(), result.binary(), result.log());
        } catch (CompileException e) {
            throw new EmulatorException(e);
        }
    }

    static byte[] read(Path file) {
        try {
            return UserFiles.read(file, UserFiles.MAX_PROGRAM_BYTES);
        } catch (UserFiles.UnreadableException e) {
            throw new EmulatorException(e);
        }
    }

    /** Settings for an emulator. Those left out come from the {@code HETERODYNE_*} variables. */
    public static final class Builder {
        private Settings settings = Settings.fromEnvironment();
        private @Nullable Duration timeout;
        private boolean profiles;
        private PrintStream output = System.out;
        private Consumer<String> faults = new StandardError();

        private Builder() {}

        /** As {@code --device}. */
        public Builder device(String id) {
            return set(Setting.DEVICE, id, "the device");
        }

        /** As {@code --threads}. */
        public Builder threads(int count) {
            return set(Setting.THREADS, Integer.toString(count), "the number of threads");
        }

        /** As {@code --platform}. */
        public Builder platform(Path file) {
            return set(Setting.PLATFORM, file.toString(), "the platform file");
        }

        /** As {@code HETERODYNE_TIER}: "automatic", "interpreter", "scalar" or "simd". */
        public Builder tier(String name) {
            return set(Setting.TIER, name, "the tier");
        }

        /** Where compiled programs are kept between runs, or null for nowhere. */
        public Builder cache(@Nullable Path directory) {
            return set(
                    Setting.CACHE,
                    directory == null
                            ? Settings.NO_CACHE
                            : directory.toAbsolutePath().toString(),
                    "the cache");
        }

        /** Stops each launch that takes longer than this. The exception says where the kernel was. */
        public Builder timeout(Duration limit) {
            timeout = limit;
            return this;
        }

        /** Where {@code printf} and dumped arguments go, in place of standard output. */
        public Builder output(PrintStream stream) {
            output = stream;
            return this;
        }

        /** What hears of accesses outside an allocation, in place of standard error. Any thread may call it. */
        public Builder faults(Consumer<String> listener) {
            faults = listener;
            return this;
        }

        /** Counts and models each launch, for {@link Emulator#counter}. */
        public Builder profile() {
            profiles = true;
            return this;
        }

        public Emulator open() {
            try {
                Totals totals = profiles ? new Totals() : null;
                return new Emulator(
                        totals == null ? Assembly.start(settings, faults) : Assembly.start(settings, faults, totals),
                        timeout,
                        output,
                        totals);
            } catch (BadSettingException e) {
                throw new EmulatorException(e);
            }
        }

        private Builder set(Setting setting, String value, String origin) {
            settings = settings.with(setting, value, origin);
            return this;
        }
    }
}
