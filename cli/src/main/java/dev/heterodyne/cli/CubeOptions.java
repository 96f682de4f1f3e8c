package dev.heterodyne.cli;

import picocli.CommandLine.Option;

/** The options of {@code run} that go with a program for the nodes. */
final class CubeOptions {
    @Option(names = "--time", description = "With --nodes: say how long the modelled machine took.")
    boolean time;

    @Option(
            names = "--build-options",
            paramLabel = "OPTIONS",
            description = "With --nodes: options for the compiler, such as -D and -I.")
    String buildOptions = "";

    boolean areGiven() {
        return time || !buildOptions.isEmpty();
    }
}
