/** Puts the computer together from its settings. Not part of the Java API. */
@NullMarked
package dev.heterodyne.platform;

import org.jspecify.annotations.NullMarked;
