package dev.heterodyne.core.cpu;

/** An access that its page's rights do not allow. */
public final class PageFault extends GuestException {
    /** The first byte that was refused. */
    public final long address;

    /** The one of {@link PageRights}'s rights that was lacking. */
    public final int right;

    public PageFault(long address, int right) {
        this.address = address;
        this.right = right;
    }
}
