package dev.heterodyne.parallelizer;

import java.util.List;

/** A parallel program, with one report for each loop of its source. */
@SuppressWarnings("ArrayRecordComponent")
public record Result(byte[] program, List<LoopReport> loops) {
    public record LoopReport(int line, boolean parallel, String reason) {}
}
