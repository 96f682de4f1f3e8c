package dev.heterodyne.pacdsp.isa;

/** Whether the real core is known to have such an operation. Its operands and its code are ours either way. */
public enum Provenance {
    PUBLISHED,
    OURS
}
