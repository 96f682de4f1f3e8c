package dev.heterodyne.pacdsp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Provenance;
import dev.heterodyne.pacdsp.isa.Rule;
import dev.heterodyne.pacdsp.isa.Unit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The page ends with what the table gives. {@code -Dupdate=true} rewrites that; a code that changes breaks stored images. */
class ReferencePageTest {
    @Test
    void thePageListsTheRulesAndTheTable() throws Exception {
        var text = new StringBuilder(
                "## Rules\n\nThe assembler and the decoder refuse code that breaks one, and name it.\n\n");
        text.append("| Rule | What it says |\n|---|---|\n");
        for (Rule rule : Rule.values()) {
            text.append("| ")
                    .append(rule.title())
                    .append(" | ")
                    .append(rule.text())
                    .append(" |\n");
        }
        text.append("\n## Operations\n\nA star marks an operation that the real core is not known to have.\n\n");
        text.append("| Code | Operation | Units | Latency | Meaning |\n|---|---|---|---|---|\n");
        for (Opcode opcode : Opcode.ALL) {
            String operands =
                    opcode.roles().stream().map(role -> "" + role.letter()).collect(joining(", "));
            text.append("| %d | `%s`%s | %s | %d | %s |\n"
                    .formatted(
                            opcode.code(),
                            (opcode.mnemonic() + " " + operands).strip(),
                            opcode.provenance() == Provenance.OURS ? " \\*" : "",
                            Arrays.stream(Unit.values())
                                    .filter(opcode::runsOn)
                                    .map(unit -> "" + unit.letter())
                                    .collect(joining()),
                            opcode.latency(),
                            opcode.meaning().replace("*", "×").replace("<", "&lt;")));
        }
        Path page = Path.of("../docs/pacdsp-instructions.md");
        if (Boolean.getBoolean("update")) {
            Files.writeString(page, Files.readString(page).split("(?m)^## Rules$", -1)[0] + text);
        }
        assertThat(page).content().endsWith(text.toString());
    }
}
