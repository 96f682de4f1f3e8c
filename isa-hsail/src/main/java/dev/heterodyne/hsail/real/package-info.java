/** IEEE 754 arithmetic with every rounding direction and exception, which the IR's operations lack. */
@NullMarked
package dev.heterodyne.hsail.real;

import org.jspecify.annotations.NullMarked;
