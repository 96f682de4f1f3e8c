package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The HSA Foundation's assembler, which validates whatever it reads. A test that needs it is skipped without it. */
final class HsailAsm {
    static final String HEADER = "module &test:1:0:$full:$large:$default;\n";

    private HsailAsm() {}

    static byte[] assemble(String text) throws Exception {
        return run("-assemble", text.getBytes(StandardCharsets.UTF_8));
    }

    static String disassemble(byte[] brig) throws Exception {
        return new String(run("-disassemble", brig), StandardCharsets.UTF_8);
    }

    /** Has our binary validated, then our text of it assembled, and checks that the tool sees the same in both. */
    static byte[] reassemble(byte[] brig) throws Exception {
        String theirText = disassemble(brig);
        byte[] theirs = assemble(Disassembler.print(brig));
        assertThat(disassemble(theirs)).isEqualTo(theirText);
        return theirs;
    }

    private static byte[] run(String action, byte[] input) throws Exception {
        Path in = Files.write(Files.createTempFile("hsail", ".in"), input);
        Path out = Files.createTempFile("hsail", ".out");
        try {
            Process process = start(action, in, out);
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.waitFor()).as("HSAILasm %s: %s", action, said).isZero();
            return Files.readAllBytes(out);
        } finally {
            Files.delete(in);
            Files.deleteIfExists(out);
        }
    }

    private static Process start(String action, Path in, Path out) {
        try {
            return new ProcessBuilder("HSAILasm", action, "-o", out.toString(), in.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException missing) {
            return Assumptions.abort("HSAILasm is not installed (Debian's hsail-tools)");
        }
    }
}
