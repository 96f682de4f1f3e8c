package dev.heterodyne.parallelizer.c;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a text, by offsets into the original. One that starts inside a replaced stretch is dropped. */
public final class Edits {
    /** @param rank orders the edits at one offset */
    private record Edit(int start, int end, String text, int rank) {}

    private final List<Edit> edits = new ArrayList<>();

    /** Adds text that belongs to what ends at an offset. */
    public void insertAfter(int offset, String text) {
        edits.add(new Edit(offset, offset, text, 0));
    }

    /** Adds text that belongs to what starts at an offset. */
    public void insertBefore(int offset, String text) {
        edits.add(new Edit(offset, offset, text, 1));
    }

    public void replace(int start, int end, String text) {
        edits.add(new Edit(start, end, text, 2));
    }

    public String applyTo(String original) {
        var result = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::rank))
                .toList()) {
            if (edit.start() >= copied) {
                result.append(original, copied, edit.start()).append(edit.text());
                copied = edit.end();
            }
        }
        return result.append(original, copied, original.length()).toString();
    }
}
