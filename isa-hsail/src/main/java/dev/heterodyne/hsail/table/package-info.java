/** The instruction table: which instructions exist, what operands they take and what they mean. */
@NullMarked
package dev.heterodyne.hsail.table;

import org.jspecify.annotations.NullMarked;
