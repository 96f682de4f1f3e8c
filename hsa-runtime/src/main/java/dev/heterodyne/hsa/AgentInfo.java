package dev.heterodyne.hsa;

import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    /**
     * A whole number that a platform file may change within a range.
     *
     * @param names if there are any, the file gives one of them, and the value is its index
     */
    public record Parameter(long value, long least, long most, List<String> names) {
        /** The value of one whose default follows from other parameters. */
        public static final long UNSET = -1;

        public Parameter(long value, long least, long most) {
            this(value, least, most, List.of());
        }

        public Parameter with(long other) {
            return new Parameter(other, least, most, names);
        }
    }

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

    /** Why a group of a kernel is too large for this agent, or null. */
    public @Nullable String refusal(Executable.Kernel kernel, long items, long groupBytes) {
        if (items > maxGroupSize || groupBytes > groupMemoryBytes) {
            return "kernel " + kernel.name() + " asks for "
                    + (items > maxGroupSize ? items + " work-items in a group" : groupBytes + " bytes of group memory")
                    + "; the limit of " + id + " is " + (items > maxGroupSize ? maxGroupSize : groupMemoryBytes);
        }
        return kernel.footprint().refusal(kernel.name(), items, groupBytes);
    }

    /** Returns the size of the packet's group segment. */
    public int requireWithinLimits(Executable.Kernel kernel, KernelDispatch packet) throws DispatchException {
        long groupBytes = Math.max(Integer.toUnsignedLong(packet.groupBytes()), kernel.groupBytes());
        long items = (long) packet.groupX() * packet.groupY() * packet.groupZ();
        String refusal = refusal(kernel, items, groupBytes);
        if (refusal != null) {
            throw new DispatchException(
                    items > maxGroupSize ? DispatchException.Kind.GRID : DispatchException.Kind.MEMORY, refusal);
        }
        return (int) groupBytes;
    }

    /** Refuses a program whose variables do not fit. */
    public void requireRoom(Program program) throws BadCodeException {
        long left = globalMemoryBytes;
        for (Variable variable : program.variables()) {
            long limit = Math.min(left, maxAllocationBytes);
            if (variable.size() > limit) {
                throw new BadCodeException("variable " + variable.name() + " takes " + variable.size() + " bytes, and "
                        + id + " can give it " + limit);
            }
            left -= variable.size();
        }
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
