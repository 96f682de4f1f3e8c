package dev.heterodyne.core.ir.text;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Reads IR text. */
public final class IrParser {
    private final Program program = new Program();
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<String, Function> functions = new HashMap<>();
    private final List<BodyParser> bodies = new ArrayList<>();

    private IrParser() {}

    /** Returns a verified program, or throws an {@link IllegalArgumentException} that gives the place and cause. */
    public static Program parse(String text) {
        List<Line> lines = new ArrayList<>();
        List<String> rawLines = text.lines().toList();
        for (int i = 0; i < rawLines.size(); i++) {
            Line line = new Line(i + 1, rawLines.get(i));
            if (line.hasMore()) {
                lines.add(line);
            }
        }
        IrParser parser = new IrParser();
        for (Iterator<Line> rest = lines.iterator(); rest.hasNext(); ) {
            parser.declaration(rest.next(), rest);
        }
        // Bodies come last, because they may call functions that follow them.
        for (BodyParser body : parser.bodies) {
            body.parse(parser.variables, parser.functions);
        }
        try {
            Verifier.verify(parser.program);
        } catch (IllegalStateException malformed) {
            throw new IllegalArgumentException(malformed.getMessage(), malformed);
        }
        return parser.program;
    }

    private void declaration(Line line, Iterator<Line> rest) {
        if (line.accept("note")) {
            List<String> note = new ArrayList<>();
            while (line.hasMore()) {
                note.add(line.string());
            }
            program.notes().add(note);
        } else if (line.accept("relocate")) {
            program.relocations()
                    .add(new Program.Relocation(
                            lookUp(line, variables), line.number(), lookUp(line, variables), line.number()));
        } else if (line.peek().equals("kernel") || line.peek().equals("function")) {
            function(line, rest);
        } else {
            program.variables().add(variable(line, variables));
        }
        line.expectEnd();
    }

    private void function(Line header, Iterator<Line> rest) {
        boolean kernel = header.word().equals("kernel");
        String symbol = header.word();
        Type result = kernel ? Type.VOID : header.keyword(Type.class);
        List<String> paramNames = new ArrayList<>();
        List<Type> paramTypes = new ArrayList<>();
        while (!kernel && header.peek().startsWith("%")) {
            paramNames.add(header.word());
            paramTypes.add(header.keyword(Type.class));
        }
        header.expect("{");
        String name = header.nameIn(symbol);
        Function function = kernel ? Function.kernel(name) : Function.function(name, result, paramTypes);
        define(header, functions, symbol, function);
        program.functions().add(function);
        List<Line> body = new ArrayList<>();
        while (rest.hasNext()) {
            Line line = rest.next();
            if (line.accept("}")) {
                line.expectEnd();
                bodies.add(new BodyParser(function, header, paramNames, body));
                return;
            }
            body.add(line);
        }
        throw header.error(symbol + " has no closing brace");
    }

    static Variable variable(Line line, Map<String, Variable> scope) {
        Space space = line.keyword(Space.class);
        String symbol = line.word();
        line.expect("size");
        long size = line.number();
        line.expect("align");
        Variable variable = new Variable(line.nameIn(symbol), space, size, line.smallNumber());
        if (line.accept("to")) {
            variable.setPointee(line.keyword(Space.class));
        }
        if (line.accept("=")) {
            String digits = line.string();
            try {
                variable.setInitializer(HexFormat.of().parseHex(digits));
            } catch (IllegalArgumentException e) {
                throw line.error("an initializer needs two hexadecimal digits for each byte");
            }
        }
        define(line, scope, symbol, variable);
        return variable;
    }

    static <T> void define(Line line, Map<String, T> scope, String name, T meaning) {
        if (scope.put(name, meaning) != null) {
            throw line.error(name + " is defined twice");
        }
    }

    /** What the line's next word names. */
    static <T> T lookUp(Line line, Map<String, T> scope) {
        String name = line.word();
        T meaning = scope.get(name);
        if (meaning == null) {
            throw line.error(name + " is not defined");
        }
        return meaning;
    }
}
