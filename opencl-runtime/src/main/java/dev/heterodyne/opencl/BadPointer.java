package dev.heterodyne.opencl;

/** Ends a call in which a program on an emulated CPU has passed memory that it could not use itself. */
final class BadPointer extends RuntimeException {
    BadPointer(long address, boolean write) {
        super(
                "address 0x" + Long.toHexString(address) + " is not " + (write ? "writable" : "readable")
                        + " memory of the program",
                null,
                false,
                false);
    }
}
