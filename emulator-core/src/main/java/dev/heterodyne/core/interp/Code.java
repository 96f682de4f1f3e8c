package dev.heterodyne.core.interp;

/**
 * A function as one array of steps.
 *
 * @param frame what a frame starts as: the constants in their places, and the parameters' places first
 * @param savedValues the most values that are live across any barrier
 * @param phiValues the most phis that any block has
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read in the interpreter's inner loop.
record Code(Step[] steps, long[] frame, int savedValues, int phiValues) {}
