package dev.heterodyne.cli;

import dev.heterodyne.api.EmulatorException;
import dev.heterodyne.hsa.BadSettingException;
import dev.heterodyne.platform.StandardError;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code heterodyne} command, behind the launcher in bin/. */
@Command(
        name = "heterodyne",
        description = "An emulated heterogeneous computer that is an OpenCL platform.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {
            RunCommand.class,
            CheckCommand.class,
            CompareCommand.class,
            ProfileCommand.class,
            SweepCommand.class,
            CompileCommand.class,
            DisasmCommand.class,
            ParallelizeCommand.class,
            DevicesCommand.class,
            EnvCommand.class
        })
public final class Main {
    private static final int EXIT_REFUSED = 1;
    private static final int EXIT_USAGE = 2;
    private static final int EXIT_INTERNAL = 125;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(execute(arguments));
    }

    static int execute(String... arguments) {
        try {
            var command = new CommandLine(new Main());

            int status = command.setExpandAtFiles(false)
                    .setOverwrittenOptionsAllowed(true)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((e, _) -> reportUsage(e))
                    .setExecutionExceptionHandler((e, _, _) -> report(e))
                    .execute(arguments);
            return status == 0 && System.out.checkError() ? report(new Refusal("cannot write the output")) : status;
        } catch (RuntimeException | Error e) {
            return report(e);
        }
    }

    private static int reportUsage(ParameterException e) {
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        new StandardError().accept(e.getMessage() + "\nTry '" + command + " --help'.");
        return EXIT_USAGE;
    }

    private static int report(Throwable e) {
        boolean refused = e instanceof Refusal || e instanceof EmulatorException || e instanceof BadSettingException;
        new StandardError().accept(refused ? String.valueOf(e.getMessage()).stripTrailing() : "internal error: " + e);
        return refused ? EXIT_REFUSED : EXIT_INTERNAL;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"heterodyne " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
