/** HSA's images and samplers, for the host's calls and for kernels alike. Enumerations have the numbers of both. */
@NullMarked
package dev.heterodyne.hsa.image;

import org.jspecify.annotations.NullMarked;
