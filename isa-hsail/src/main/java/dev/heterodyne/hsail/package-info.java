/** HSAIL and BRIG: instruction table, code generator, lifter and the GPU agent. */
@NullMarked
package dev.heterodyne.hsail;

import org.jspecify.annotations.NullMarked;
