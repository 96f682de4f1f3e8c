package dev.heterodyne.platform;

import dev.heterodyne.analysis.check.Check;
import dev.heterodyne.analysis.compare.ComparingAgent;
import dev.heterodyne.analysis.compare.Comparison;
import dev.heterodyne.analysis.gpu.GpuMeter;
import dev.heterodyne.analysis.profile.Recorder;
import dev.heterodyne.analysis.report.Journal;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.ComputerProvider;
import dev.heterodyne.hsa.profile.CommandClock;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.hsail.HsailAgent;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.ncube.device.CubeAgent;
import dev.heterodyne.pacdsp.PacduoAgent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds the computer that some settings describe. This is the only class that knows every kind of agent. */
public final class Assembly implements ComputerProvider {
    /** The constructor that {@link java.util.ServiceLoader} calls. */
    public Assembly() {}

    @Override
    public Computer start() {
        return start(Settings.fromEnvironment(), new StandardError());
    }

    /**
     * Starts a computer.
     *
     * @param faults hears of the accesses that kernels were refused
     */
    public static Computer start(Settings settings, Consumer<String> faults) {
        return start(settings, faults, profilerFor(settings));
    }

    /** The same with a profiler of the caller's, or with none. */
    public static Computer start(Settings settings, Consumer<String> faults, @Nullable Profiler profiler) {
        var options = settings.text(Setting.EXPLAIN) == null
                ? new EngineOptions(settings.threads(), settings.tier(), faults)
                : new EngineOptions(settings.threads(), settings.tier(), faults, new StandardError());
        Path findings = settings.path(Setting.FINDINGS);
        String other = settings.text(Setting.COMPARE_WITH);
        Comparison comparison = findings == null || other == null
                ? null
                : new Comparison(
                        OtherExecutor.of(other),
                        settings.tolerance(),
                        findings,
                        settings.path(Setting.COMPARE_SAVE),
                        faults);
        Check check = findings == null || other != null ? null : new Check(settings.checkers(), new Journal(findings));
        options = check == null ? options : options.watchedBy(check);
        List<AgentInfo> infos = settings.agents();
        Path cacheDirectory = settings.cacheDirectory();
        Watchdog watchdog = Watchdog.ofProcess(settings);
        var memory = new AddressSpace();
        List<Agent> agents = new ArrayList<>();
        for (AgentInfo info : infos) {
            EngineOptions own = profiler != null && info.id().equals("hsail")
                    ? options.measuredBy(
                            new GpuMeter(info, profiler, settings.text(Setting.PROFILE_COUNTS_ONLY) != null))
                    : options;
            Agent agent = agentFor(info, memory, own, profiler);
            agent = comparison == null ? agent : new ComparingAgent(agent, memory, comparison);
            agents.add(watchdog == null ? agent : watchdog.watch(agent));
        }
        return new Computer(
                memory, agents, cacheDirectory, check, profiler instanceof CommandClock clock ? clock : null);
    }

    /** Null unless this process runs under {@code profile}. */
    public static @Nullable Profiler profilerFor(Settings settings) {
        Path directory = settings.path(Setting.PROFILE);
        return directory == null || settings.text(Setting.FINDINGS) != null
                ? null
                : new Recorder(directory, settings.platform());
    }

    private static Agent agentFor(
            AgentInfo info, AddressSpace memory, EngineOptions options, @Nullable Profiler profiler) {
        return switch (info.id()) {
            case "hsail" -> new HsailAgent(memory, info, options);
            case "pacduo" -> new PacduoAgent(memory, info, options, profiler);
            case "ncube" -> new CubeAgent(memory, info, options, profiler);
            default -> throw new IllegalArgumentException("no agent is called " + info.id());
        };
    }
}
