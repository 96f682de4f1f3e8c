package dev.heterodyne.opencl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Creating and querying contexts. */
final class ContextCalls {
    private static final int REFERENCE_COUNT = 0x1080;
    private static final int DEVICES = 0x1081;
    private static final int PROPERTIES = 0x1082;
    private static final int NUM_DEVICES = 0x1083;

    private static final long PLATFORM = 0x1084;
    private static final long INTEROP_USER_SYNC = 0x1085;

    private ContextCalls() {}

    static void create(Platform platform, Arguments in) throws ClException {
        long[] properties = readProperties(platform, in.word());
        List<Device> distinct = new ArrayList<>();
        for (Device device : in.list(Device.class, Status.INVALID_VALUE, Status.INVALID_DEVICE)) {
            if (!distinct.contains(device)) {
                distinct.add(device);
            }
        }
        ClException.require(!distinct.isEmpty(), Status.INVALID_VALUE);
        in.setResult(new Context(distinct, properties, in.optionalFunction()));
    }

    static void createFromType(Platform platform, Arguments in) throws ClException {
        long[] properties = readProperties(platform, in.word());
        List<Device> devices = PlatformCalls.devicesOfType(platform, in.word());
        HostFunction onError = in.optionalFunction();
        ClException.require(!devices.isEmpty(), Status.DEVICE_NOT_FOUND);
        in.setResult(new Context(devices, properties, onError));
    }

    static void getInfo(Arguments in) throws ClException {
        Context context = in.context();
        int name = in.integer();
        Answer answer = in.answer();
        switch (name) {
            case REFERENCE_COUNT -> answer.integer(context.referenceCount());
            case DEVICES -> answer.objects(context.devices());
            case PROPERTIES -> answer.words(context.properties());
            case NUM_DEVICES -> answer.integer(context.devices().size());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    /** The list with its terminating zero, or nothing for a null pointer. */
    private static long[] readProperties(Platform platform, long list) throws ClException {
        if (list == 0) {
            return new long[0];
        }
        Set<Long> seen = new HashSet<>();
        int length = 0;
        for (; Host.word(list, length) != 0; length += 2) {
            long name = Host.word(list, length);
            long value = Host.word(list, length + 1L);
            ClException.require(seen.add(name), Status.INVALID_PROPERTY);
            if (name == PLATFORM) {
                ClException.require(value == platform.handle(), Status.INVALID_PLATFORM);
            } else {
                ClException.require(name == INTEROP_USER_SYNC && (value == 0 || value == 1), Status.INVALID_PROPERTY);
            }
        }
        return Host.words(list, length + 1);
    }
}
