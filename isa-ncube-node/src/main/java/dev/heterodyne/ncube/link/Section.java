package dev.heterodyne.ncube.link;

import dev.heterodyne.ncube.assembly.Binding;
import java.util.List;

/**
 * An assembled definition.
 *
 * @param bytes its start; the rest of its size is zeros
 */
@SuppressWarnings("ArrayRecordComponent")
public record Section(
        String name,
        Binding binding,
        boolean isFunction,
        int alignment,
        int size,
        byte[] bytes,
        List<Relocation> relocations,
        List<Row> rows) {
    /** A word to which a symbol's address is to be added. */
    public record Relocation(int offset, String symbol) {}
}
