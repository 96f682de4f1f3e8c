/** Puts modules together, and finds what each kernel needs. */
@NullMarked
package dev.heterodyne.hsail.link;

import org.jspecify.annotations.NullMarked;
