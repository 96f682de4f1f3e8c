/** The heterodyne command and the Java API, which put the platform together. */
@NullMarked
package dev.heterodyne.cli;

import org.jspecify.annotations.NullMarked;
