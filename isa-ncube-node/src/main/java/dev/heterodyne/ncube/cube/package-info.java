/** Many nodes in one virtual time: their scheduler, and the message kernel that a program's traps reach. */
@NullMarked
package dev.heterodyne.ncube.cube;

import org.jspecify.annotations.NullMarked;
