/** What lifted code calls for the instructions that the IR has no operations for. */
@NullMarked
package dev.heterodyne.hsail.helper;

import org.jspecify.annotations.NullMarked;
