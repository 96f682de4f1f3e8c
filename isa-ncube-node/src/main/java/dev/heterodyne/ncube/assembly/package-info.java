/** Functions and variables with symbols still in them, as objects and as text. */
@NullMarked
package dev.heterodyne.ncube.assembly;

import org.jspecify.annotations.NullMarked;
