/** The Java API: build and launch kernels in this process. Start at {@link dev.heterodyne.api.Emulator}. */
@NullMarked
package dev.heterodyne.api;

import org.jspecify.annotations.NullMarked;
