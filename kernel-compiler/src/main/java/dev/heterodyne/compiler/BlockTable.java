package dev.heterodyne.compiler;

import java.util.ArrayList;
import java.util.List;

/**
 * The part of a binary's side table that device enqueue needs.
 *
 * @param parents the kernels that call a function of device enqueue, and so need its two hidden arguments
 * @param blocks what can be enqueued, by the numbers that the code uses
 * @param sites the source lines of those calls, likewise
 */
public record BlockTable(List<String> parents, List<Block> blocks, List<String> sites) {
    private static final String PARENT = "enqueue-parent";
    private static final String BLOCK = "enqueue-block";
    private static final String SITE = "enqueue-site";

    /**
     * A block as a kernel. After the hidden arguments come its captures, then a 32-bit offset for each local argument.
     *
     * @param captureWords the size of the captures, in words of 32 bits
     */
    public record Block(String kernel, int captureWords, int locals) {}

    /**
     * Reads the table from a program's notes, passing over rows of other kinds.
     *
     * @throws IllegalArgumentException if it is damaged
     */
    public static BlockTable fromNotes(List<List<String>> notes) {
        var table = new BlockTable(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (List<String> row : notes) {
            try {
                switch (row.isEmpty() ? "" : row.getFirst()) {
                    case PARENT -> table.parents.add(row.get(1));
                    case BLOCK -> table.blocks.add(new Block(row.get(1), count(row.get(2)), count(row.get(3))));
                    case SITE -> table.sites.add(row.get(1));
                    default -> {}
                }
            } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
                throw new IllegalArgumentException("bad row " + row + " in the side table: " + e.getMessage(), e);
            }
        }
        return table;
    }

    /** The rows that {@link #fromNotes} reads. A program without device enqueue has none. */
    public List<List<String>> toNotes() {
        List<List<String>> notes = new ArrayList<>();
        for (String parent : parents) {
            notes.add(List.of(PARENT, parent));
        }
        for (Block block : blocks) {
            notes.add(List.of(
                    BLOCK, block.kernel(), Integer.toString(block.captureWords()), Integer.toString(block.locals())));
        }
        for (String site : sites) {
            notes.add(List.of(SITE, site));
        }
        return notes;
    }

    private static int count(String text) {
        int count = Integer.parseInt(text);
        if (count < 0) {
            throw new IllegalArgumentException("a count is negative");
        }
        return count;
    }
}
