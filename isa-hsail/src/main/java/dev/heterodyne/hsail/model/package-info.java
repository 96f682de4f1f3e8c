/** An HSAIL module in memory, apart from how it is stored and what it means. */
@NullMarked
package dev.heterodyne.hsail.model;

import org.jspecify.annotations.NullMarked;
