/** The IR as text, and the rules that well-formed IR keeps. The format is in docs/ir.md. */
@NullMarked
package dev.heterodyne.core.ir.text;

import org.jspecify.annotations.NullMarked;
