package dev.heterodyne.opencl;

import java.util.List;

/** The query of cl_khr_subgroups. A sub-group is the whole work-group. */
final class SubGroupCalls {
    private static final int MAX_SIZE_FOR_NDRANGE = 0x2033;
    private static final int COUNT_FOR_NDRANGE = 0x2034;

    private static final int MAX_DIMENSIONS = 3;

    private SubGroupCalls() {}

    static void getKernelInfo(Arguments in) throws ClException {
        Kernel kernel = in.kernel();
        long handle = in.word();
        int name = in.integer();
        long inputBytes = in.word();
        long input = in.word();
        Answer answer = in.answer();
        List<Device> devices = kernel.program().devices();
        Device device = handle == 0 && devices.size() == 1
                ? devices.getFirst()
                : Handles.find(handle, Device.class, Status.INVALID_DEVICE);
        kernel.entryFor(device, Status.INVALID_DEVICE);
        long dimensions = inputBytes / Long.BYTES;
        ClException.require(
                input != 0 && inputBytes % Long.BYTES == 0 && dimensions >= 1 && dimensions <= MAX_DIMENSIONS,
                Status.INVALID_VALUE);
        long items = 1;
        for (long size : Host.words(input, (int) dimensions)) {
            items *= size;
        }
        switch (name) {
            case MAX_SIZE_FOR_NDRANGE -> answer.words(items);
            case COUNT_FOR_NDRANGE -> answer.words(1);
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }
}
