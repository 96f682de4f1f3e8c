/** Runs nodes: the lifter, their private memory, and the C library's calls to the host. */
@NullMarked
package dev.heterodyne.ncube.node;

import org.jspecify.annotations.NullMarked;
