package dev.heterodyne.ncube.cube;

import java.io.InputStream;
import java.io.OutputStream;

/** The nodes' standard streams. Only node 0 has the input, as under MPICH. */
public record Terminal(InputStream in, OutputStream out, OutputStream err) {}
