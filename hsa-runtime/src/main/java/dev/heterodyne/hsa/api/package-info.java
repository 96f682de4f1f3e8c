/** The calls of {@code libhsa-runtime64.so}. The library's C passes each on as a row of words. */
@NullMarked
package dev.heterodyne.hsa.api;

import org.jspecify.annotations.NullMarked;
