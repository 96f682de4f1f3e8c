/** OpenCL objects and rules, and the ICD library. */
@NullMarked
package dev.heterodyne.opencl;

import org.jspecify.annotations.NullMarked;
