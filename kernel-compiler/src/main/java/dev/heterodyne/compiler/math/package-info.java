/** The device math library: functions written in OpenCL C, compiled to IR when the project is built. */
@NullMarked
package dev.heterodyne.compiler.math;

import org.jspecify.annotations.NullMarked;
