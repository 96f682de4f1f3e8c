package dev.heterodyne.opencl;

import java.util.ArrayList;
import java.util.List;

/** Finding the platform and its devices. */
final class PlatformCalls {
    private static final int PROFILE = 0x0900;
    private static final int VERSION = 0x0901;
    private static final int NAME = 0x0902;
    private static final int VENDOR = 0x0903;
    private static final int EXTENSIONS = 0x0904;
    private static final int ICD_SUFFIX_KHR = 0x0920;

    private static final long KNOWN_TYPES =
            Device.TYPE_DEFAULT | Device.TYPE_CPU | Device.TYPE_GPU | Device.TYPE_ACCELERATOR | Device.TYPE_CUSTOM;

    private PlatformCalls() {}

    static void getPlatformIds(Platform platform, Arguments in) throws ClException {
        giveIds(List.of(platform), in);
    }

    static void getInfo(Platform platform, Arguments in) throws ClException {
        platform.requireNamedBy(in.word());
        String value = switch (in.integer()) {
            case PROFILE -> Platform.PROFILE;
            case VERSION -> Platform.VERSION;
            case NAME, VENDOR -> Platform.NAME;
            case EXTENSIONS -> Platform.EXTENSIONS;
            case ICD_SUFFIX_KHR -> "HETERODYNE";
            default -> throw new ClException(Status.INVALID_VALUE);
        };
        in.answer().string(value);
    }

    static void getDeviceIds(Platform platform, Arguments in) throws ClException {
        platform.requireNamedBy(in.word());
        List<Device> devices = devicesOfType(platform, in.word());
        giveIds(devices, in);
        ClException.require(!devices.isEmpty(), Status.DEVICE_NOT_FOUND);
    }

    /** The first device is the default one. */
    static List<Device> devicesOfType(Platform platform, long types) throws ClException {
        boolean all = (types & Device.TYPE_ALL) == Device.TYPE_ALL;
        ClException.require(all || (types != 0 && (types & ~KNOWN_TYPES) == 0), Status.INVALID_DEVICE_TYPE);
        List<Device> devices = new ArrayList<>();
        long defaultType = Device.TYPE_DEFAULT;
        for (Device device : platform.devices()) {
            if ((types & (device.type() | defaultType)) != 0) {
                devices.add(device);
            }
            defaultType = 0;
        }
        return devices;
    }

    private static void giveIds(List<? extends ClObject> objects, Arguments in) throws ClException {
        long capacity = in.count();
        long array = in.word();
        long countPointer = in.word();
        ClException.require(array == 0 ? countPointer != 0 : capacity != 0, Status.INVALID_VALUE);
        for (int i = 0; array != 0 && i < Math.min(capacity, objects.size()); i++) {
            Host.putWord(array, i, objects.get(i).handle());
        }
        if (countPointer != 0) {
            Host.putInt(countPointer, 0, objects.size());
        }
    }
}
