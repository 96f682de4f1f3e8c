package dev.heterodyne.compiler.clang;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.lower.Linker;
import dev.heterodyne.compiler.lower.ProgramLowering;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.text.Verifier;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the cases beside this class on the real processor, and then translated from the output of each clang on the
 * search path.
 */
class TranslationTest {
    private static final long[] EDGES = {
        0, 1, -1, 5, 0x80, 0x7fff, 0x7f80_0000L, 0x8000_0000L, 0xffff_ffffL, Long.MIN_VALUE, Long.MAX_VALUE
    };
    private static final int RANDOM_PAIRS = 100;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"integers.cl", "reals.cl", "memory.cl", "control.cl"})
    void agreesWithTheProcessor(String name) throws Throwable {
        compareAll(name, "-cl-std=CL1.2", "-cl-opt-disable");
    }

    @ParameterizedTest
    // Here memory.cl has generic pointers wherever it had private ones.
    @ValueSource(strings = {"generic.cl", "atomics.cl", "memory.cl"})
    void agreesOnWhatVersionTwoAdds(String name) throws Throwable {
        compareAll(name, "-cl-std=CL2.0", "-cl-std=CL3.0 -cl-opt-disable");
    }

    /** The processor's copy is built with the first options. */
    @SuppressWarnings("restricted")
    private void compareAll(String name, String... optionSets) throws Throwable {
        Path file = Path.of(getClass().getResource(name).toURI());
        var source = new KernelCompiler.Source(file.toString(), Files.readAllBytes(file));
        try (Arena arena = Arena.ofConfined()) {
            SymbolLookup library = SymbolLookup.libraryLookup(buildForHost(file, optionSets[0]), arena);
            for (String clang : installedClangs()) {
                for (String options : optionSets) {
                    byte[] text = Clang.locate(clang, "")
                            .compile(source, BuildOptions.parse(options), Map.of(), true)
                            .text();
                    compare(ProgramLowering.kernels(Linker.link(List.of(text)), false), library, clang + " " + options);
                }
            }
        }
    }

    @SuppressWarnings("restricted")
    private static void compare(Program program, SymbolLookup library, String compiler) throws Throwable {
        var memory = new AddressSpace();
        List<String> faults = new ArrayList<>();
        Region io = memory.allocate(2 * Long.BYTES, 64);
        Region arguments = memory.allocate(KernelSignature.HIDDEN_BYTES + Long.BYTES, 64);
        arguments.segment().set(JAVA_LONG, KernelSignature.HIDDEN_BYTES, io.base());
        program.functions().forEach(Verifier::verify);
        List<Function> kernels =
                program.functions().stream().filter(Function::isKernel).toList();
        assertThat(kernels).isNotEmpty();
        try (var engine = new Engine(memory, new EngineOptions(1, Tier.INTERPRETER, faults::add));
                LoadedProgram loaded = engine.load(program)) {
            for (Function function : kernels) {
                LoadedKernel kernel = loaded.kernel(function.name());
                MethodHandle onHost = java.lang.foreign.Linker.nativeLinker()
                        .downcallHandle(library.findOrThrow(function.name()), FunctionDescriptor.ofVoid(ADDRESS));
                for (long[] pair : inputs()) {
                    io.segment().copyFrom(MemorySegment.ofArray(pair));
                    onHost.invoke(io.segment());
                    long expected = io.segment().get(JAVA_LONG, 0);
                    io.segment().copyFrom(MemorySegment.ofArray(pair));
                    kernel.run(new Grid(1, 1, 1, 1, 1, 1, 1), arguments.base(), 0);
                    assertThat(io.segment().get(JAVA_LONG, 0))
                            .as("%s(%#x, %#x) from %s", function.name(), pair[0], pair[1], compiler)
                            .isEqualTo(expected);
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    private static List<long[]> inputs() {
        List<long[]> pairs = new ArrayList<>();
        for (long first : EDGES) {
            for (long second : EDGES) {
                pairs.add(new long[] {first, second});
            }
        }
        var random = new Random(1);
        for (int i = 0; i < RANDOM_PAIRS; i++) {
            pairs.add(new long[] {random.nextLong(), random.nextLong()});
        }
        return pairs;
    }

    /** With one work-item, a kernel is a plain function and its local memory is private. */
    private Path buildForHost(Path file, String standard) throws Exception {
        Path library = directory.resolve("cases.so");
        List<String> command = new ArrayList<>(List.of(installedClangs().getFirst()));
        command.addAll(List.of("-xcl -O0 -w -fgnu89-inline -shared -fPIC -Dkernel= -Dlocal=".split(" ", -1)));
        command.addAll(List.of(standard, "-o", library.toString(), file.toString(), "-lm"));
        ChildProcess.Outcome outcome = ChildProcess.run(command, null, new byte[0]);
        assertThat(outcome.status()).as(outcome.log()).isZero();
        return library;
    }

    static List<String> installedClangs() throws Exception {
        var found = new TreeSet<String>();
        for (String folder : System.getenv("PATH").split(":", -1)) {
            File[] files = new File(folder).listFiles((_, name) -> name.matches("clang(-(1[4-9]|[2-9][0-9]))?"));
            for (File file : files == null ? new File[0] : files) {
                found.add(file.getCanonicalPath());
            }
        }
        return List.copyOf(found);
    }
}
