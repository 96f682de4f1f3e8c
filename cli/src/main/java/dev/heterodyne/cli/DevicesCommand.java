package dev.heterodyne.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "devices", description = "List the platform's devices.")
@SuppressWarnings("NullAway.Init")
final class DevicesCommand implements Callable<Integer> {
    private static final List<String> UNITS = List.of("bytes", "KiB", "MiB", "GiB", "TiB");

    @Mixin
    PlatformOptions options;

    @Option(names = "--json", paramLabel = "FILE", description = "Write the list to this file as well.")
    @Nullable
    Path json;

    @Override
    public Integer call() throws IOException {
        Settings settings = options.settings();
        List<AgentInfo> agents = settings.agents();
        if (json != null) {
            OutputFile.requireDistinct(json, settings.path(Setting.PLATFORM));
            OutputFile.writeJson(json, out -> writeAll(out, agents));
        }
        agents.forEach(DevicesCommand::print);
        return 0;
    }

    private static void print(AgentInfo agent) {
        System.out.println(agent.id() + ": " + agent.name());
        System.out.println("  type           " + agent.kind());
        System.out.println("  compute units  " + agent.computeUnits() + " at " + agent.clockMegahertz() + " MHz");
        System.out.println("  global memory  " + size(agent.globalMemoryBytes()) + ", at most "
                + size(agent.maxAllocationBytes()) + " a buffer");
        System.out.println("  local memory   " + size(agent.groupMemoryBytes()));
        System.out.println("  work-group     at most " + agent.maxGroupSize() + " work-items, in wavefronts of "
                + agent.wavefrontSize());
    }

    /** In the largest unit that states it exactly. */
    private static String size(long bytes) {
        int unit = Math.min(Long.numberOfTrailingZeros(bytes) / 10, UNITS.size() - 1);
        return (bytes >> (10 * unit)) + " " + UNITS.get(unit);
    }

    private static void writeAll(JsonGenerator out, List<AgentInfo> agents) throws IOException {
        out.writeArrayFieldStart("devices");
        for (AgentInfo agent : agents) {
            out.writeStartObject();
            out.writeStringField("id", agent.id());
            out.writeStringField("name", agent.name());
            out.writeStringField("type", agent.kind().name());
            out.writeNumberField("computeUnits", agent.computeUnits());
            out.writeNumberField("clockMegahertz", agent.clockMegahertz());
            out.writeNumberField("globalMemoryBytes", agent.globalMemoryBytes());
            out.writeNumberField("maxAllocationBytes", agent.maxAllocationBytes());
            out.writeNumberField("groupMemoryBytes", agent.groupMemoryBytes());
            out.writeNumberField("maxGroupSize", agent.maxGroupSize());
            out.writeNumberField("wavefrontSize", agent.wavefrontSize());
            out.writeEndObject();
        }
        out.writeEndArray();
    }
}
