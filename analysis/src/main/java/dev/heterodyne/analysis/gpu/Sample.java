package dev.heterodyne.analysis.gpu;

/** What the traced groups of one launch came to, for each stretch. */
final class Sample {
    final KernelMap map;
    final MemoryModel memory;

    /** How often a work-item ran it. */
    final long[] lanes;

    /** How often a wavefront did. */
    final long[] passes;

    final long[] divergences;

    /** The sum over the passes of the longest wait for memory. A stretch's loads overlap. */
    final long[] latencies;

    /** Scratch for the wavefronts. */
    final int[] activeLanes;

    Sample(KernelMap map, MemoryModel memory, int wavefrontSize) {
        this.map = map;
        this.memory = memory;
        int count = map.stretches.size();
        lanes = new long[count];
        passes = new long[count];
        divergences = new long[count];
        latencies = new long[count];
        activeLanes = new int[wavefrontSize];
    }

    void note(Stretch stretch, int active, boolean diverges, long latency) {
        lanes[stretch.number] += active;
        passes[stretch.number]++;
        divergences[stretch.number] += diverges ? 1 : 0;
        latencies[stretch.number] += latency;
    }
}
