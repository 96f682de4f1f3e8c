package dev.heterodyne.cli;

import dev.heterodyne.api.Emulator;
import dev.heterodyne.api.EmulatorException;
import dev.heterodyne.hsa.UserFiles;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "disasm", description = "Print a binary as assembly text.")
@SuppressWarnings("NullAway.Init")
final class DisasmCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "A binary that compile has made, or any BRIG file.")
    Path file;

    @Override
    public void run() {
        try {
            System.out.print(Emulator.disassemble(UserFiles.read(file, UserFiles.MAX_PROGRAM_BYTES)));
        } catch (UserFiles.UnreadableException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        } catch (EmulatorException e) {
            throw new Refusal(file + ": " + e.getMessage());
        }
    }
}
