package dev.heterodyne.compiler.clang;

import dev.heterodyne.compiler.CompileException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Turns SPIR-V into LLVM bitcode with Khronos's llvm-spirv. */
public final class SpirvTranslator {
    private static final String OVERRIDE = "HETERODYNE_LLVM_SPIRV";

    /** The tool does not validate its input, and damage can send it round in circles. */
    private static final int PATIENCE_SECONDS = 60;

    private SpirvTranslator() {}

    /** The reason of a failure is {@code PROGRAM} for a damaged module, and else {@code COMPILER_MISSING}. */
    public static byte[] toBitcode(byte[] module) throws CompileException {
        byte[] words = SpirvWords.checked(module);
        File tool = locate();
        ChildProcess.Outcome outcome;
        try {
            outcome = run(tool, words);
        } catch (IOException e) {
            throw missing("cannot run " + tool + ": " + e.getMessage());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CompileException("error: the translation was interrupted\n");
        }
        if (outcome.status() != 0 || outcome.output().length == 0) {
            // The rest is a stack dump.
            String cause = outcome.log().lines().findFirst().orElse("it ended with status " + outcome.status());
            throw SpirvWords.refusal("is damaged, or more than " + tool.getName() + " can read: " + cause);
        }
        return outcome.output();
    }

    /** The tool reads no standard input. */
    private static ChildProcess.Outcome run(File tool, byte[] words) throws IOException, InterruptedException {
        Path file = Files.createTempFile("heterodyne", ".spv");
        try {
            Files.write(file, words);
            List<String> command = List.of(
                    tool.getPath(),
                    "-r",
                    "--spirv-target-env=CL2.0",
                    "--spirv-gen-kernel-arg-name-md",
                    "--disable-symbolication",
                    "-o",
                    "-",
                    file.toString());
            return ChildProcess.run(command, null, new byte[0], PATIENCE_SECONDS);
        } finally {
            Files.delete(file);
        }
    }

    /** The oldest is best, since clang reads no bitcode that is newer than itself. */
    private static File locate() throws CompileException {
        String searchPath = Clang.searchPath();
        String override = Objects.requireNonNullElse(System.getenv(OVERRIDE), "");
        File found = null;
        for (int version = Clang.OLDEST;
                found == null && override.isEmpty() && version <= Clang.NEWEST_LOOKED_FOR;
                version++) {
            found = Clang.find("llvm-spirv-" + version, searchPath);
        }
        if (found == null) {
            found = Clang.find(override.isEmpty() ? "llvm-spirv" : override, searchPath);
        }
        if (found == null) {
            throw missing(
                    override.isEmpty()
                            ? "SPIR-V needs llvm-spirv, which is not installed"
                            : OVERRIDE + " names " + override + ", which is not a program");
        }
        return found.getAbsoluteFile();
    }

    private static CompileException missing(String cause) {
        return new CompileException(
                CompileException.Reason.COMPILER_MISSING,
                "error: " + cause + ". Install the one that matches your clang (for clang 14, sudo apt-get install"
                        + " llvm-spirv-14), or name one in " + OVERRIDE + ".\n");
    }
}
