package dev.heterodyne.cli;

import dev.heterodyne.platform.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "env", description = "Print the shell exports that select this platform.")
@SuppressWarnings("NullAway.Init")
final class EnvCommand implements Callable<Integer> {
    /** The launcher selects the platform as it does for {@code run}, and names here the variables that it set. */
    private static final String SELECTING_VARIABLES = "heterodyne.selecting";

    @Mixin
    PlatformOptions options;

    @Option(names = "--json", paramLabel = "FILE", description = "Write the variables to this file as well.")
    @Nullable
    Path json;

    @Override
    public Integer call() throws IOException {
        if (options.emulatesCpu()) {
            throw new Refusal("no variable selects --cpu x86; start the program with heterodyne run");
        }
        Map<String, String> variables = new LinkedHashMap<>();
        for (String name : System.getProperty(SELECTING_VARIABLES, "").split(" ", -1)) {
            variables.compute(name, (_, _) -> System.getenv(name));
        }
        options.exported().forEach((setting, value) -> variables.put(setting.variable(), value));
        if (json != null) {
            OutputFile.requireDistinct(json, options.settings().path(Setting.PLATFORM));
            OutputFile.writeJson(json, out -> {
                out.writeObjectFieldStart("variables");
                for (Map.Entry<String, String> variable : variables.entrySet()) {
                    out.writeStringField(variable.getKey(), variable.getValue());
                }
                out.writeEndObject();
            });
        }
        variables.forEach((name, value) -> System.out.println(Shell.export(name, value)));
        return 0;
    }
}
