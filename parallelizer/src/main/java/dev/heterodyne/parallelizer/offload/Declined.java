package dev.heterodyne.parallelizer.offload;

/** Why some loops stay on the host. */
final class Declined extends RuntimeException {
    Declined(String cause) {
        super(cause, null, false, false);
    }
}
