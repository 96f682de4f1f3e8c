package dev.heterodyne.hsa;

import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What an agent is and what it can hold.
 *
 * @param id its name for {@code --device} and in platform files
 * @param features what it has of the things that not every agent has
 * @param timing the parameters of its timing model, by their keys in platform files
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
        int wavefrontSize,
        Set<Feature> features,
        Map<String, Parameter> timing) {
    /** A whole number that a platform file may change within a range. */
    public record Parameter(long value, long least, long most) {}

    /** What an agent may lack. */
    public enum Feature {
        IMAGES,
        DEVICE_ENQUEUE,
        /** It reaches all of the host's memory, and not only a window. */
        SYSTEM_SVM
    }

    /** An agent with every feature and no timing model. */
    public AgentInfo(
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
        this(
                id,
                name,
                kind,
                computeUnits,
                clockMegahertz,
                globalMemoryBytes,
                maxAllocationBytes,
                groupMemoryBytes,
                maxGroupSize,
                wavefrontSize,
                Set.of(Feature.values()),
                Map.of());
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public long parameter(String key) {
        return Objects.requireNonNull(timing.get(key), key).value();
    }

    /** HSA's device types. */
    public enum Kind {
        CPU,
        GPU,
        DSP
    }
}
