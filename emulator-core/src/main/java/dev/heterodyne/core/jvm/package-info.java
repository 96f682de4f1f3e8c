/** A register-level form of JVM code, and what turns it into hidden classes. It knows nothing of the IR. */
@NullMarked
package dev.heterodyne.core.jvm;

import org.jspecify.annotations.NullMarked;
