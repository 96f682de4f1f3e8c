/** What the checkers find, and how repeats are folded. */
@NullMarked
package dev.heterodyne.analysis.finding;

import org.jspecify.annotations.NullMarked;
