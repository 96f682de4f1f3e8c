package dev.heterodyne.pacdsp.run;

/** The core cannot go on. The message follows the name of the kernel. */
public final class CoreFault extends RuntimeException {
    public CoreFault(String what) {
        super(what, null, false, false);
    }
}
