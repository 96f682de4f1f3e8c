package dev.heterodyne.ncube.cube;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.CubeDescription;
import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.toolchain.NodeCompiler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Builds programs and runs them on a cube in this process. */
final class Runs {
    static final Path CHECKOUT = Path.of(System.getProperty("heterodyne.root"));
    static final Path PROGRAMS = CHECKOUT.resolve("isa-ncube-node/src/test/c/cube");

    record Result(Outcome outcome, String printed) {}

    private Runs() {}

    static Image compile(Path file) throws IOException, CompileException {
        var source = new KernelCompiler.Source(file.getFileName().toString(), Files.readAllBytes(file));
        return new NodeCompiler(List.of()).build(List.of(source), List.of()).image();
    }

    static CubeModel model(PlatformDescription platform, int nodes, String network) {
        AgentInfo cube = platform.agents().stream()
                .filter(agent -> agent.id().equals(CubeDescription.ID))
                .findFirst()
                .orElseThrow();
        return CubeModel.of(CubeDescription.with(cube, nodes, network));
    }

    static CubeModel model(int nodes, String network) {
        return model(PlatformDescription.defaults(), nodes, network);
    }

    static LocalNodes load(Image image, CubeModel model, int threads, OutputStream out, String... arguments) {
        List<String> command =
                Stream.concat(Stream.of("program"), Stream.of(arguments)).toList();
        return new LocalNodes(
                model, image, command, new Terminal(InputStream.nullInputStream(), out, out), threads, complaint -> {
                    throw new AssertionError(complaint);
                });
    }

    static Result run(Image image, CubeModel model, int threads, String... arguments) {
        var out = new ByteArrayOutputStream();
        try (LocalNodes nodes = load(image, model, threads, out, arguments)) {
            return new Result(new Cube(model, nodes, null).run(), out.toString(UTF_8));
        }
    }
}
