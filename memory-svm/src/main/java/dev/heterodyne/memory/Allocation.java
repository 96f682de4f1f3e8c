package dev.heterodyne.memory;

/** A region, and the slot of a block that lies behind it. */
final class Allocation {
    final Region region;
    final Block block;
    final AddressSpace owner;

    /** Guests find it no more, though its memory may not have gone back yet. */
    volatile boolean released;

    /** The first visit that can no longer have seen the region. */
    long releasedAt;

    Allocation(Region region, Block block, AddressSpace owner) {
        this.region = region;
        this.block = block;
        this.owner = owner;
    }
}
