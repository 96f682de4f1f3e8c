package dev.heterodyne.core.ir;

/**
 * Says that the IR which follows is one machine instruction's. It is on a {@link Op#COUNT} until a meter numbers that.
 *
 * @param controls whether the instruction branches, calls, returns or waits
 */
public record Mark(String text, boolean controls) implements Detail {}
