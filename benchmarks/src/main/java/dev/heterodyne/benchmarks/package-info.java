/** JMH, and side-by-side runs against other OpenCL platforms. */
@NullMarked
package dev.heterodyne.benchmarks;

import org.jspecify.annotations.NullMarked;
