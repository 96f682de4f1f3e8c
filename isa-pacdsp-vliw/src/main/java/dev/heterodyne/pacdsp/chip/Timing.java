package dev.heterodyne.pacdsp.chip;

import dev.heterodyne.hsa.AgentInfo;

/** The parameters of the chip's model, in DSP cycles and bytes. docs/pacduo.md says where each comes from. */
public record Timing(
        int localMemoryBytes,
        int sharedMemoryBytes,
        int sharedWait,
        int globalReadWait,
        int globalWriteWait,
        int busCycles,
        int dmaSetup,
        int dmaBytesPerCycle,
        int launch,
        int dispatch,
        int mailbox,
        int contextSwitch,
        int tlbEntries,
        int pageWalk,
        int pageFault) {
    public static Timing of(AgentInfo info) {
        return new Timing(
                (int) info.parameter("localMemoryBytes"),
                (int) info.parameter("sharedMemoryBytes"),
                (int) info.parameter("sharedWaitCycles"),
                (int) info.parameter("globalReadWaitCycles"),
                (int) info.parameter("globalWriteWaitCycles"),
                (int) info.parameter("busCycles"),
                (int) info.parameter("dmaSetupCycles"),
                (int) info.parameter("dmaBytesPerCycle"),
                (int) info.parameter("launchCycles"),
                (int) info.parameter("dispatchCycles"),
                (int) info.parameter("mailboxCycles"),
                (int) info.parameter("contextSwitchCycles"),
                (int) info.parameter("tlbEntries"),
                (int) info.parameter("pageWalkCycles"),
                (int) info.parameter("pageFaultCycles"));
    }
}
