package dev.heterodyne.compiler;

import java.io.Serializable;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The source and options that a binary was built from. They travel in its side table, to be built elsewhere. */
@SuppressWarnings("ArrayRecordComponent")
public record Recipe(String name, byte[] source, String options) implements Serializable {
    private static final String ROW = "recipe";

    /** Null if there is no such row, as in a linked program, or if it is damaged. */
    public static @Nullable Recipe fromNotes(List<List<String>> notes) {
        for (List<String> row : notes) {
            if (row.size() == 4 && row.getFirst().equals(ROW)) {
                try {
                    return new Recipe(row.get(1), Base64.getDecoder().decode(row.get(3)), row.get(2));
                } catch (IllegalArgumentException e) {
                    return null;
                }
            }
        }
        return null;
    }

    List<String> toNote() {
        return List.of(ROW, name, options, Base64.getEncoder().encodeToString(source));
    }
}
