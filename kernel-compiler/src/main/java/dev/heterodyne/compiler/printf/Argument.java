package dev.heterodyne.compiler.printf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a printf call, as read from its record.
 *
 * @param lanes the bits of its integers or doubles; a string's one lane is its address
 * @param text the string that it points to, if it was taken for one
 */
record Argument(boolean real, List<Long> lanes, @Nullable String text) {}
