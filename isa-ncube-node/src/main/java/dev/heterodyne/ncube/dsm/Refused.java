package dev.heterodyne.ncube.dsm;

import dev.heterodyne.core.ir.Location;

/** An access that was not performed. */
public record Refused(Location line, int address, int bytes, boolean writes, boolean isAtomic) {}
