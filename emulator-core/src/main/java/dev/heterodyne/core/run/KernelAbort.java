package dev.heterodyne.core.run;

/** A launch that was refused or did not run to its end. The message is meant for the user. */
public final class KernelAbort extends Exception {
    KernelAbort(String kernel, String what) {
        super("kernel " + kernel + " " + what);
    }
}
