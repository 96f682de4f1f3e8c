package dev.heterodyne.hsa;

/**
 * What an agent is and what it can hold.
 *
 * @param id its name for {@code --device} and in platform files
 */
public record AgentInfo(
        String id,
        String name,
        Kind kind,
        int computeUnits,
        int clockMegahertz,
        long globalMemoryBytes,
        long maxAllocationBytes,
        int groupMemoryBytes,
        int maxGroupSize,
        int wavefrontSize) {
    /** HSA's device types. */
    public enum Kind {
        CPU,
        GPU,
        DSP
    }
}
