package dev.heterodyne.hsa;

import java.nio.file.Path;
import java.util.List;

/** The agents that the computer has, in the order in which they are listed. */
public record PlatformDescription(List<AgentInfo> agents) {
    /** The figures are our own choice and describe no real chip. */
    private static final AgentInfo HSAIL = new AgentInfo(
            "hsail", "Heterodyne HSAIL GPU", AgentInfo.Kind.GPU, 8, 1000, 4L << 30, 1L << 30, 64 << 10, 1024, 64);

    public PlatformDescription {
        agents = List.copyOf(agents);
    }

    public static PlatformDescription defaults() {
        return new PlatformDescription(List.of(HSAIL));
    }

    /**
     * The defaults, with the changes that a JSON file names.
     *
     * @throws BadSettingException with the file, line and cause
     */
    public static PlatformDescription read(Path file) {
        return PlatformFile.read(file, defaults());
    }
}
