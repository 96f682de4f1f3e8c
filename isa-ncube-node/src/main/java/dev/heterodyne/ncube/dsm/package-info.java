/**
 * Distributed shared memory with release consistency. Each page has a home node, which keeps its master copy: the bytes
 * of shared virtual memory themselves. Other copies are fetched when first touched, and only the bytes that a node has
 * changed go back, so several nodes may write one page.
 */
@NullMarked
package dev.heterodyne.ncube.dsm;

import org.jspecify.annotations.NullMarked;
