package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Makes the C functions of one unit. With ENTRY statements there is one body, and a small function for each way in. */
final class UnitTranslator {
    static final String MAIN = "f_program";

    private final Unit unit;
    private final Translation in;
    private final List<Signature> signatures;

    UnitTranslator(Unit unit, Linkage linkage) {
        this.unit = unit;
        this.in = new Translation(unit, linkage);
        this.signatures = unit.signatures();
    }

    /** Leaves the arrays' bounds replaced by the variables that hold them. */
    String translate() {
        unit.data().forEach(data -> in.linkage.initialValues.add(data, in.frame));
        in.dynamic.fixBounds();
        if (unit.kind() == Unit.Kind.BLOCK_DATA && unit.name().isEmpty()) {
            return "";
        }
        String body = new Statements(in).translate(unit.body());
        String release = in.dynamic.onExit();
        return signatures.size() == 1 ? single(body, release) : withEntries(body, release);
    }

    private String single(String body, String release) {
        Signature signature = unit.signature();
        Type result = Linkage.result(unit, signature);
        String returned = Linkage.prototype(unit, signature).result().equals("void")
                ? ""
                : unit.kind() == Unit.Kind.FUNCTION ? in.frame.scalar(unit.symbol(unit.name())) : Statements.ALTERNATE;
        String heading =
                unit.kind() == Unit.Kind.PROGRAM ? "static void " + MAIN + "(void)" : heading(signature, result);
        return function(heading, in.dynamic.onEntry(signature) + body, release + "return " + returned + ";");
    }

    private String withEntries(String body, String release) {
        List<Symbol> dummies = signatures.stream()
                .flatMap(signature -> signature.dummies().stream())
                .distinct()
                .toList();
        String shared = "body_" + unit.name();
        StringBuilder dispatch = new StringBuilder("switch (entry) { ");
        StringBuilder entries = new StringBuilder();
        for (Signature signature : signatures) {
            int number = signatures.indexOf(signature);
            dispatch.append("case " + number + ": " + in.dynamic.onEntry(signature)
                    + (number == 0 ? "break; " : "goto " + Statements.entryLabel(signature) + "; "));

            Type result = Linkage.result(unit, signature);
            List<String> arguments = new ArrayList<>(List.of(
                    "" + number, result.isCharacter() ? Frame.RESULT + ", " + Frame.RESULT_LENGTH : "&value, 0"));
            arguments.addAll(
                    parameters(dummies, (dummy, name) -> signature.dummies().contains(dummy) ? name : "0"));
            String call = CText.call(shared, arguments.toArray(String[]::new));
            String type = Linkage.prototype(unit, signature).result();
            String end = type.equals("void")
                    ? call
                    : result.equals(Type.NONE) ? "return " + call : call + "; return *(" + type + " *)&value";
            entries.append(heading(signature, result) + " { f_c16 value = 0; " + end + "; }\n");
        }
        List<String> parameters =
                new ArrayList<>(List.of("int entry", "void *" + Frame.RESULT, "int " + Frame.RESULT_LENGTH));
        parameters.addAll(parameters(dummies, UnitTranslator::declare));
        String heading = "static int " + CText.call(shared, parameters.toArray(String[]::new));
        return function(heading, dispatch + "}" + body, release + "return " + Statements.ALTERNATE + ";") + entries;
    }

    private String function(String heading, String body, String end) {
        StringBuilder formats = new StringBuilder();
        unit.formats()
                .forEach((label, text) -> formats.append(
                        "static const char " + IoStatements.formatName(label) + "[] = " + CText.string(text) + "; "));
        return Statements.lineDirective(unit.place()) + heading + " { int " + Statements.ALTERNATE + " = 0; " + formats
                + in.frame.declarations() + body + " " + Statements.EXIT + ": " + end + " }\n";
    }

    private String heading(Signature signature, Type result) {
        List<String> parameters = new ArrayList<>(
                result.isCharacter() ? List.of("void *" + Frame.RESULT, "int " + Frame.RESULT_LENGTH) : List.of());
        parameters.addAll(parameters(signature.dummies(), UnitTranslator::declare));
        return "static "
                + new Linkage.Prototype(Linkage.prototype(unit, signature).result(), parameters)
                        .declare(CText.external(signature.name()));
    }

    /** The references and then the lengths, each as the function spells it from the dummy and the C name. */
    private static List<String> parameters(List<Symbol> dummies, BiFunction<Symbol, String, String> spelling) {
        return Stream.concat(
                        dummies.stream()
                                .filter(dummy -> !Linkage.isAlternateReturn(dummy))
                                .map(dummy -> spelling.apply(dummy, Frame.parameter(dummy))),
                        dummies.stream()
                                .filter(Linkage::hasLength)
                                .map(dummy -> spelling.apply(dummy, Frame.lengthParameter(dummy))))
                .toList();
    }

    /** A scalar may stay in a register, as the standard allows. Arrays may overlap, as in many old programs they do. */
    private static String declare(Symbol dummy, String name) {
        if (name.equals(Frame.lengthParameter(dummy))) {
            return "int " + name;
        }
        return (dummy.isArray() || dummy.type().isCharacter() ? "void *" : "void *restrict ") + name;
    }
}
