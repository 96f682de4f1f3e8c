package dev.heterodyne.ncube.cube;

/** What a receive picks its message by. A receive's source and tag may be {@link #ANY}. */
record Envelope(int source, int context, int tag) {
    static final int ANY = -1;

    boolean hasWildcard() {
        return source == ANY || tag == ANY;
    }

    boolean accepts(Envelope message) {
        return context == message.context
                && (source == ANY || source == message.source)
                && (tag == ANY || tag == message.tag);
    }

    /** The tag as a report's words, such as " with tag 5". Those of collectives mean nothing to the user. */
    String describeTag() {
        if (context % 2 != 0) {
            return "";
        }
        String word = context == 0 ? "type" : "tag";
        return tag == ANY ? " with any " + word : " with " + word + " " + tag;
    }
}
