package dev.heterodyne.hsail.link;

import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the body of one routine defines and names. Declarations are not yet resolved. */
final class Uses {
    final List<Linkable> defined = new ArrayList<>();
    final Set<Linkable> named = new LinkedHashSet<>();
    final List<Statement.Control> controls = new ArrayList<>();
    final Set<Opcode> opcodes = EnumSet.noneOf(Opcode.class);

    Uses(Routine routine) {
        List<Statement> body = routine.body();
        for (int i = 0; i < body.size(); i++) {
            Statement statement = body.get(i);
            if (statement instanceof Instruction instruction) {
                opcodes.add(instruction.opcode());
                for (int j = 0; j < instruction.operands().size(); j++) {
                    note(instruction.operand(j));
                }
            } else if (statement instanceof Linkable local) {
                defined.add(local);
            } else if (statement instanceof Statement.Control control) {
                controls.add(control);
            } else if (statement instanceof Statement.Pragma pragma && SideFact.of(pragma) == SideFact.LIFETIME) {
                note(pragma.operands().get(1));
            }
        }
    }

    private void note(Operand operand) {
        if (operand instanceof Operand.Address address) {
            note(address.symbol());
        } else if (operand instanceof Operand.Reference reference) {
            note(reference.target());
        } else if (operand instanceof Operand.Targets list) {
            for (Named target : list.targets()) {
                note(target);
            }
        }
    }

    private void note(@Nullable Named target) {
        if (target instanceof Linkable linkable && linkable.name().startsWith("&")) {
            named.add(linkable);
        }
    }
}
