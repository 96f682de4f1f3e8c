package dev.heterodyne.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.api.Emulator;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.clang.BuildOptions;
import dev.heterodyne.compiler.clang.Clang;
import dev.heterodyne.compiler.lower.Linker;
import dev.heterodyne.compiler.lower.ProgramLowering;
import dev.heterodyne.ncube.toolchain.NodeCompiler;
import dev.heterodyne.parallelizer.Parallelizer;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.fortran.c.NodeFortran;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Each reader of text, with what follows it as far as that needs no other program. */
@SuppressWarnings("ImmutableEnumChecker")
enum TextReader {
    LLVM(
            "t.ll",
            ";",
            "benchmarks/kernels/matmul_registers.cl",
            "benchmarks/kernels/blend_pixels.cl",
            "benchmarks/kernels/histogram_bytes.cl") {
        @Override
        String sample(Path source) throws Exception {
            var text = new KernelCompiler.Source("t.cl", Files.readAllBytes(source));
            return new String(
                    Clang.locate()
                            .compile(text, BuildOptions.parse(""), Map.of(), true)
                            .text(),
                    UTF_8);
        }

        @Override
        String read(Path file) throws Exception {
            return ""
                    + ProgramLowering.kernels(Linker.link(List.of(Files.readAllBytes(file))), false)
                            .functions()
                            .size();
        }
    },
    HSAIL("t.hsail", "//", "cli/src/test/c/hsa/tour.hsail", "examples/hsa/wave_sum.hsail") {
        @Override
        String read(Path file) throws Exception {
            return Emulator.disassemble(dev.heterodyne.hsail.Assembler.assemble(Files.readAllBytes(file), "t.hsail"))
                    .replaceAll("(?m)^\\s*//.*\n", "");
        }
    },
    PACDSP("t.s", ";", "examples/dot_product.s") {
        @Override
        String read(Path file) throws Exception {
            String text = new String(Files.readAllBytes(file), UTF_8);
            return Emulator.disassemble(dev.heterodyne.pacdsp.image.ImageWriter.write(
                    dev.heterodyne.pacdsp.text.Assembler.assemble("t.s", text)));
        }
    },
    NCUBE("t.s", ";", "benchmarks/node/sieve.c", "benchmarks/node/bodies.c") {
        @Override
        String sample(Path source) {
            return NodeProgram.toAssembly(source, "-DSCALE=1");
        }

        @Override
        String read(Path file) throws Exception {
            var source = new KernelCompiler.Source("t.s", Files.readAllBytes(file));
            return Arrays.toString(new NodeCompiler(List.of())
                    .build(List.of(source), List.of())
                    .image()
                    .text());
        }
    },
    FORTRAN(
            "t.f",
            "C",
            "examples/fortran/jacobi.f",
            "examples/fortran/sparse.f",
            "parallelizer/src/test/resources/dev/heterodyne/parallelizer/spmd/sweeps.f",
            "parallelizer/src/test/resources/dev/heterodyne/parallelizer/spmd/calls.f") {
        @Override
        String read(Path file) throws Exception {
            NodeFortran.toC(List.of(file), List.of(), true);
            var request = new Request(file, Request.Output.SPMD, List.of(), List.of(), false);
            return new String(Parallelizer.parallelize(request).program(), UTF_8).replaceAll("(?m)^[Cc*].*\n", "");
        }
    },
    SIM("t.sim", "#", "examples/running_total.sim") {
        @Override
        String sample(Path source) throws Exception {
            return super.sample(source)
                    .replace(
                            "running_total.cl",
                            source.resolveSibling("running_total.cl").toString());
        }

        @Override
        String read(Path file) {
            var output = new ByteArrayOutputStream();
            try (Emulator emulator = Emulator.builder()
                    .cache(file.resolveSibling("cache"))
                    .output(new PrintStream(output, true, UTF_8))
                    .faults(_ -> {})
                    .open()) {
                emulator.simulate(file);
            }
            return output.toString(UTF_8);
        }
    };

    final String fileName;
    final String comment;
    private final List<String> sources;

    TextReader(String fileName, String comment, String... sources) {
        this.fileName = fileName;
        this.comment = comment;
        this.sources = List.of(sources);
    }

    /** Something that stands for what was read, and that comments do not change. */
    abstract String read(Path file) throws Exception;

    String sample(Path source) throws Exception {
        return Files.readString(source);
    }

    List<String> samples() throws Exception {
        List<String> samples = new ArrayList<>();
        for (String source : sources) {
            samples.add(sample(Path.of(System.getProperty("heterodyne.root"), source)));
        }
        return samples;
    }
}
