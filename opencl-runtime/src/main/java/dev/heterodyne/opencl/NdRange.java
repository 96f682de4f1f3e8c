package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.AgentInfo;
import java.util.Arrays;

/** The index space of a launch, checked. Each array has three elements. */
@SuppressWarnings("ArrayRecordComponent")
record NdRange(int dimensions, long[] offset, long[] global, long[] local) {
    static final int MAX_DIMENSIONS = 3;

    /** An AQL packet has 32 bits for each. */
    private static final long MAX_GLOBAL_SIZE = 0xFFFF_FFFFL;

    /** Reads the four arguments of clEnqueueNDRangeKernel that describe it. */
    static NdRange read(Arguments in, KernelSignature signature, AgentInfo agent, int mostItems) throws ClException {
        int dimensions = in.integer();
        long offsets = in.word();
        long globals = in.word();
        long locals = in.word();
        ClException.require(dimensions >= 1 && dimensions <= MAX_DIMENSIONS, Status.INVALID_WORK_DIMENSION);
        ClException.require(globals != 0, Status.INVALID_GLOBAL_WORK_SIZE);
        long[] offset = padded(offsets, offsets == 0 ? 0 : dimensions, 0);
        long[] global = padded(globals, dimensions, 1);
        for (int i = 0; i < dimensions; i++) {
            ClException.require(global[i] > 0 && global[i] <= MAX_GLOBAL_SIZE, Status.INVALID_GLOBAL_WORK_SIZE);
            ClException.require(
                    Long.compareUnsigned(offset[i] + global[i], offset[i]) > 0, Status.INVALID_GLOBAL_OFFSET);
        }
        long[] local;
        if (locals != 0) {
            local = padded(locals, dimensions, 1);
        } else {
            ClException.require(signature.requiredGroupSize().isEmpty(), Status.INVALID_WORK_GROUP_SIZE);
            local = GroupSizes.choose(global, agent.computeUnits(), mostItems);
        }
        return new NdRange(dimensions, offset, global, local).checked(signature, agent);
    }

    static NdRange ofTask(KernelSignature signature, AgentInfo agent) throws ClException {
        long[] one = {1, 1, 1};
        return new NdRange(1, new long[MAX_DIMENSIONS], one, one).checked(signature, agent);
    }

    /** The sizes of {@code reqd_work_group_size}, or zeros. */
    static long[] requiredGroup(KernelSignature signature) {
        long[] sizes = new long[MAX_DIMENSIONS];
        for (int i = 0; i < signature.requiredGroupSize().size(); i++) {
            sizes[i] = signature.requiredGroupSize().get(i);
        }
        return sizes;
    }

    private NdRange checked(KernelSignature signature, AgentInfo agent) throws ClException {
        for (int i = 0; i < dimensions; i++) {
            ClException.require(
                    local[i] != 0 && (signature.nonUniform() || global[i] % local[i] == 0),
                    Status.INVALID_WORK_GROUP_SIZE);
            ClException.require(local[i] > 0 && local[i] <= agent.maxGroupSize(), Status.INVALID_WORK_ITEM_SIZE);
        }
        ClException.require(local[0] * local[1] * local[2] <= agent.maxGroupSize(), Status.INVALID_WORK_GROUP_SIZE);
        ClException.require(
                signature.requiredGroupSize().isEmpty() || Arrays.equals(local, requiredGroup(signature)),
                Status.INVALID_WORK_GROUP_SIZE);
        return this;
    }

    private static long[] padded(long array, int count, long padding) {
        long[] sizes = {padding, padding, padding};
        for (int i = 0; i < count; i++) {
            sizes[i] = Host.word(array, i);
        }
        return sizes;
    }
}
