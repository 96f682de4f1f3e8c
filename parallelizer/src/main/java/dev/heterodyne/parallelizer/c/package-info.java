/** The C front end: clang's syntax tree to the loop representation. */
@NullMarked
package dev.heterodyne.parallelizer.c;

import org.jspecify.annotations.NullMarked;
