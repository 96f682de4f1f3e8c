/** From 32-bit IR to packets: clusters, selection, register allocation and scheduling. */
@NullMarked
package dev.heterodyne.pacdsp.compiler.backend;

import org.jspecify.annotations.NullMarked;
