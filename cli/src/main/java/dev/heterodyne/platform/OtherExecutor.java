package dev.heterodyne.platform;

import dev.heterodyne.analysis.compare.AgentExecutor;
import dev.heterodyne.analysis.compare.Executor;
import dev.heterodyne.analysis.compare.NotRepeatable;
import dev.heterodyne.analysis.compare.OpenClExecutor;
import dev.heterodyne.analysis.compare.RemoteExecutor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The process in which {@code compare} repeats launches, and how it is started. */
public final class OtherExecutor {
    private static final List<String> TIERS = List.of("interpreter", "scalar", "simd");
    private static final List<String> DEVICES = List.of("hsail", "pacduo", "ncube");

    /** The launcher keeps the user's own choice of platforms under these names. */
    private static final List<String> LOADER_VARIABLES = List.of("OCL_ICD_VENDORS", "OCL_ICD_FILENAMES");

    private OtherExecutor() {}

    /** The other is one of our tiers or devices, a path that the OpenCL loader takes, or part of a platform's name. */
    public static RemoteExecutor of(String other) {
        String classPath = System.getProperty("java.class.path");
        Path options = Path.of(classPath.split(File.pathSeparator, -1)[0]).resolveSibling("jvm.options");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ProcessBuilder(
                java,
                "@" + options,
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                "-cp",
                classPath,
                OtherExecutor.class.getName(),
                other);
        Map<String, String> environment = command.environment();
        for (String variable : LOADER_VARIABLES) {
            String own = environment.getOrDefault("HETERODYNE_FORMER_" + variable, "");
            environment.compute(variable, (_, _) -> own.isEmpty() ? null : own);
        }
        if (other.contains("/")) {
            LOADER_VARIABLES.forEach(variable -> environment.put(variable, other));
        }
        List.of(Setting.COMPARE_WITH, Setting.FINDINGS, Setting.SUPERVISOR, Setting.TIMEOUT)
                .forEach(setting -> environment.remove(setting.variable()));
        environment.keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"));
        environment.put("LC_ALL", "C.UTF-8");
        return new RemoteExecutor(command);
    }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        RemoteExecutor.serve(() -> open(arguments[0]));
        // Another platform's threads and exit handlers are of no more use.
        Runtime.getRuntime().halt(0);
    }

    private static Executor open(String other) throws NotRepeatable {
        if (TIERS.contains(other.toLowerCase(Locale.ROOT))) {
            return new AgentExecutor(Assembly.start(
                    Settings.fromEnvironment().with(Setting.TIER, other, "--with"), new StandardError()));
        }
        if (DEVICES.contains(other.toLowerCase(Locale.ROOT))) {
            return new AgentExecutor(Assembly.start(
                    Settings.fromEnvironment().with(Setting.DEVICE, other.toLowerCase(Locale.ROOT), "--with"),
                    new StandardError()));
        }
        return new OpenClExecutor(other.contains("/") ? "" : other);
    }
}
