/** The text form of HSAIL. */
@NullMarked
package dev.heterodyne.hsail.text;

import org.jspecify.annotations.NullMarked;
