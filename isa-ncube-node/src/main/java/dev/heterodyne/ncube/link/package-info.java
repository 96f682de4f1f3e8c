/** Assembles definitions to sections, and links those to the image that nodes run. */
@NullMarked
package dev.heterodyne.ncube.link;

import org.jspecify.annotations.NullMarked;
