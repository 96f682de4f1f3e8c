package dev.heterodyne.ncube.cube;

import java.util.List;

/**
 * What a node did when it last ran.
 *
 * @param cycle where its clock stands
 * @param instructions all that it has executed so far
 * @param runsOn true if only its turn ended; otherwise its last call wants an answer
 */
public record Burst(int node, List<Call> calls, long cycle, long instructions, boolean runsOn) {}
