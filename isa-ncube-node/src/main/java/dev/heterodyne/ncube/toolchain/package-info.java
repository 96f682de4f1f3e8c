/** Drives the way from source files to an image, and builds the libraries. */
@NullMarked
package dev.heterodyne.ncube.toolchain;

import org.jspecify.annotations.NullMarked;
