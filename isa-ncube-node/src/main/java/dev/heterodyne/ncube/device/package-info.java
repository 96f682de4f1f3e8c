/** The cube as an OpenCL device: its compiler target, its binaries, and the agent that spreads a launch over nodes. */
@NullMarked
package dev.heterodyne.ncube.device;

import org.jspecify.annotations.NullMarked;
