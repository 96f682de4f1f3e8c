package dev.heterodyne.cli;

import dev.heterodyne.hsa.BadSettingException;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that choose and shape the platform. {@link Settings} judges their values. */
final class PlatformOptions {
    private final Map<Setting, String> given = new EnumMap<>(Setting.class);

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(names = "--device", paramLabel = "NAME", description = "Show only this device: hsail, pacduo or ncube.")
    void device(String name) {
        accept(Setting.DEVICE, name, Settings::device);
    }

    @Option(names = "--platform", paramLabel = "FILE", description = "A JSON description of the platform.")
    void platform(String file) {
        given.put(Setting.PLATFORM, file);
    }

    @Option(names = "--threads", paramLabel = "N", description = "Host threads to use; by default, one per core.")
    void threads(String count) {
        accept(Setting.THREADS, count, Settings::threads);
    }

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "Stop a run that hangs, and say where it was.")
    void timeout(String seconds) {
        accept(Setting.TIMEOUT, seconds, Settings::timeout);
    }

    @Option(
            names = "--cpu",
            paramLabel = "native|x86",
            description = "Where the program runs: on this processor, or on the emulated one.")
    void cpu(String name) {
        if (!name.equals("native") && !name.equals("x86")) {
            throw new ParameterException(command.commandLine(), "--cpu must be native or x86, not '" + name + "'");
        }
        emulatesCpu = name.equals("x86");
    }

    @Option(names = "--nodes", paramLabel = "N", description = "The number of the cube's nodes.")
    void nodes(String count) {
        accept(Setting.NODES, count, settings -> settings.nodes(1));
    }

    @Option(
            names = "--network",
            paramLabel = "NAME",
            description = "What joins the nodes: hypercube, ring, bus, ethernet or atm.")
    void network(String name) {
        accept(Setting.NETWORK, name, Settings::network);
    }

    private boolean emulatesCpu;

    boolean emulatesCpu() {
        return emulatesCpu;
    }

    /** The environment's settings under these options, all of them checked. */
    Settings settings() {
        Settings settings = Settings.fromEnvironment();
        for (Map.Entry<Setting, String> option : given.entrySet()) {
            settings = with(settings, option.getKey(), option.getValue());
        }
        settings.check();
        return settings;
    }

    /** What the options amount to as settings, valid from any directory. */
    Map<Setting, String> exported() {
        Settings settings = settings();
        Map<Setting, String> exported = new EnumMap<>(given);
        Path platform = settings.path(Setting.PLATFORM);
        if (platform != null) {
            if (!Files.isRegularFile(platform)) {
                throw new Refusal(platform + ": not a regular file, and each process of a run has to read it");
            }
            exported.put(Setting.PLATFORM, platform.toAbsolutePath().toString());
        }
        return exported;
    }

    /** A value that is wrong in itself is wrong usage. */
    void accept(Setting setting, String value, Consumer<Settings> check) {
        try {
            check.accept(with(Settings.fromEnvironment(), setting, value));
        } catch (BadSettingException e) {
            throw new ParameterException(command.commandLine(), String.valueOf(e.getMessage()), e);
        }
        given.put(setting, value);
    }

    private static Settings with(Settings settings, Setting setting, String value) {
        return settings.with(
                setting, value, "--" + setting.name().toLowerCase(Locale.ROOT).replace("compare_", ""));
    }
}
