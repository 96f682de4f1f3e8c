/** IR to HSAIL. */
@NullMarked
package dev.heterodyne.hsail.codegen;

import org.jspecify.annotations.NullMarked;
