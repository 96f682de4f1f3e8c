package dev.heterodyne.x86.linux;

import org.jspecify.annotations.Nullable;

/**
 * Pages of the guest that have one origin and one protection. While it is in {@link Mappings}, it holds its file.
 *
 * @param file null for private anonymous memory
 */
record Mapping(
        long start, long end, int protection, @Nullable HostFile file, long offset, Sharing sharing) {
    /** Who else sees a write. */
    enum Sharing {
        PRIVATE,
        SHARED,
        /** Shared, of a file that may not be written. The host's is private, which follows the file until written. */
        READ_ONLY
    }

    static Mapping anonymous(long start, long end, int protection) {
        return new Mapping(start, end, protection, null, 0, Sharing.PRIVATE);
    }

    long length() {
        return end - start;
    }

    /** A part of it, or an extension. */
    Mapping between(long from, long to) {
        return new Mapping(from, to, protection, file, offset + from - start, sharing);
    }

    Mapping movedTo(long from, long to) {
        return new Mapping(from, to, protection, file, offset, sharing);
    }

    Mapping with(int newProtection) {
        return new Mapping(start, end, newProtection, file, offset, sharing);
    }

    @SuppressWarnings("ReferenceEquality") // Each descriptor has one object.
    boolean continuesWith(Mapping next) {
        return end == next.start
                && protection == next.protection
                && file == next.file
                && sharing == next.sharing
                && (file == null || offset + length() == next.offset);
    }

    /** Where the pages that lie wholly beyond its file begin, as things stand. */
    long backedEnd() {
        long size = file == null ? -1 : file.size();
        return size < 0 ? end : start + Math.clamp(Mappings.roundUp(size) - offset, 0, length());
    }
}
