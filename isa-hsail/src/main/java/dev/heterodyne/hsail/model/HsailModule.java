package dev.heterodyne.hsail.model;

import java.util.ArrayList;
import java.util.List;

/**
 * A module.
 *
 * @param entries all that stands at module scope, the header too
 * @param file the text that its instructions' lines refer to; empty if they have none
 */
public record HsailModule(Header header, List<Statement> entries, String file) {
    /** The {@code module} directive. Its rounding is a value of {@link Field#ROUND}. */
    public record Header(String name, boolean fullProfile, boolean large, int rounding) implements Named {}

    /** A module for the large model and the full profile that rounds to nearest. */
    public static HsailModule of(String name, List<Statement> statements) {
        var header = new Header(name, true, true, Field.ROUND.value("near"));
        List<Statement> entries = new ArrayList<>(statements);
        entries.addFirst(header);
        return new HsailModule(header, entries, "");
    }

    /** In the order of the text. */
    public List<Instruction> instructions() {
        List<Instruction> instructions = new ArrayList<>();
        for (Statement entry : entries) {
            if (entry instanceof Routine routine) {
                for (Statement statement : routine.body()) {
                    if (statement instanceof Instruction instruction) {
                        instructions.add(instruction);
                    }
                }
            }
        }
        return instructions;
    }
}
