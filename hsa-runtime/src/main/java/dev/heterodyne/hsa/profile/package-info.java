/** What agents and the OpenCL runtime tell a profiler. Times are modelled, in picoseconds. */
@NullMarked
package dev.heterodyne.hsa.profile;

import org.jspecify.annotations.NullMarked;
