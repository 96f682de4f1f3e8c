package dev.heterodyne.opencl;

/** A callback of the host, which takes its user data last. Calling a null one does nothing. */
record HostFunction(long address, long userData) {
    boolean isPresent() {
        return address != 0;
    }

    void call(long first) {
        invoke(first, userData, 0, 0);
    }

    void call(long first, long second) {
        invoke(first, second, userData, 0);
    }

    void call(long first, long second, long third) {
        invoke(first, second, third, userData);
    }

    private void invoke(long a, long b, long c, long d) {
        if (isPresent()) {
            Host.invoke(address, a, b, c, d);
        }
    }
}
