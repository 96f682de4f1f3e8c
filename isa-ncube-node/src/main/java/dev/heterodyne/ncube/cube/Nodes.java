package dev.heterodyne.ncube.cube;

import dev.heterodyne.core.ir.Location;
import java.util.List;

/** The nodes that run a program, in this process or in others. */
public interface Nodes {
    /** Gives each a turn. A node starts when it is first resumed. */
    List<Burst> run(List<Resume> round);

    /** Carries out the C library's call that a node waits in. */
    Served serve(int node);

    /** The line of the user's program that a node has reached. */
    Location site(int node);

    /**
     * What has come of a call.
     *
     * @param time how long it takes the node, in picoseconds
     * @param fault why it could not be carried out, or empty
     */
    record Served(long time, String fault) {}
}
