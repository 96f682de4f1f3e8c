package dev.heterodyne.hsail.link;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The side facts of a module, gathered first because each follows the definition that it is about. */
final class SideTable {
    private final Map<Named, String> names = new HashMap<>();
    private final Map<Named, Statement.Pragma> layouts = new HashMap<>();
    private final Map<Named, Segment> pointees = new HashMap<>();
    private final List<Statement.Pragma> relocations = new ArrayList<>();
    private final List<List<String>> notes = new ArrayList<>();

    private boolean present;

    boolean isPresent() {
        return present;
    }

    void gather(List<Statement> statements) {
        for (Statement statement : statements) {
            if (statement instanceof Routine routine) {
                gather(routine.body());
                if (!present) {
                    pointees.putAll(AmdKernel.pointees(routine));
                }
            } else if (statement instanceof Statement.Pragma pragma) {
                SideFact fact = SideFact.of(pragma);
                if (fact != null) {
                    add(fact, pragma);
                }
            }
        }
    }

    private void add(SideFact fact, Statement.Pragma pragma) {
        switch (fact) {
            case NAME -> names.put(pragma.named(1), pragma.text(2));
            case LAYOUT -> layouts.put(pragma.named(1), pragma);
            case POINTEE -> pointees.put(pragma.named(1), Objects.requireNonNull(Segment.spelled(pragma.text(2))));
            case RELOCATION -> relocations.add(pragma);
            case NOTE -> {
                List<String> row = new ArrayList<>();
                for (int i = 1; i < pragma.operands().size(); i++) {
                    row.add(pragma.text(i));
                }
                notes.add(List.copyOf(row));
            }
            case VERSION -> present = true;
            case BARRIER, ROLE, LIFETIME -> {}
        }
    }

    String name(Routine routine) {
        return names.getOrDefault(routine, routine.plainName());
    }

    /** A new IR variable for a symbol that is in memory. */
    Variable variable(Symbol symbol, int leastAlignment) {
        Statement.Pragma layout = layouts.get(symbol);
        var variable = new Variable(
                names.getOrDefault(symbol, symbol.name().substring(1)),
                symbol.segment().isAddressable() ? symbol.segment().space() : Space.PRIVATE,
                layout == null ? symbol.bytes() : layout.number(2),
                Math.max(leastAlignment, layout == null ? symbol.alignment() : (int) layout.number(3)));

        if (symbol.initializer() instanceof Operand.Bytes bytes) {
            variable.setInitializer(bytes.bytes());
        } else if (symbol.initializer() instanceof Operand.Constant constant) {
            variable.setInitializer(constant.bytes());
        }
        Segment pointee = pointees.get(symbol);
        if (pointee != null) {
            variable.setPointee(pointee.space());
        }
        return variable;
    }

    List<Statement.Pragma> relocations() {
        return relocations;
    }

    List<List<String>> notes() {
        return notes;
    }
}
