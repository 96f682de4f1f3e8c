package dev.heterodyne.hsa;

/** What a kernel may ask about the packet that launched it. Each dispatch has an object of its own. */
public record PacketOrigin(long id, long completionSignal) {}
