package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads one program unit: its heading, its declarations and its statements. */
final class UnitParser {
    /** The name of a function is the first group. */
    static final Pattern FUNCTION_HEADING = Pattern.compile(
            "(?:(?:INTEGER|REAL|DOUBLEPRECISION|DOUBLECOMPLEX|COMPLEX|LOGICAL|CHARACTER)(?:\\*\\d+|\\*?\\([^=]*?(?:=[^=]*?)?\\))?)?"
                    + "FUNCTION([A-Z][\\w$]*)(?:\\*\\d+)?\\((?:[A-Z][\\w$,]*)?\\)$");

    private final List<Line> lines;
    private final Unit unit;
    private final Scope scope;
    private final Labels labels;
    private final Function<String, List<Line>> headers;
    private final List<Line> directives = new ArrayList<>();
    private int next;
    private boolean savesAll;
    private int freshLabel = 9000;

    /** The lines run through the unit's END. */
    UnitParser(List<Line> lines, Set<String> functionsOfFile, Function<String, List<Line>> headers) {
        this.lines = lines;
        this.headers = headers;
        while (lines.get(next).kind() == Line.Kind.COMMENT) {
            next++;
        }
        Cursor in = new Cursor(lines.get(next));
        Matcher function = new Cursor(lines.get(next)).accept(FUNCTION_HEADING);
        if (function != null) {
            unit = new Unit(in.place(), Unit.Kind.FUNCTION, function.group(1));
        } else if (in.atAssignment()) {
            unit = new Unit(in.place(), Unit.Kind.PROGRAM, "");
        } else if (in.accept("SUBROUTINE")) {
            unit = new Unit(in.place(), Unit.Kind.SUBROUTINE, in.name());
        } else if (in.accept("BLOCKDATA")) {
            unit = new Unit(in.place(), Unit.Kind.BLOCK_DATA, in.atEnd() ? "" : in.name());
        } else {
            unit = new Unit(in.place(), Unit.Kind.PROGRAM, in.accept("PROGRAM") ? in.name() : "");
        }
        scope = new Scope(unit, functionsOfFile);
        scope.setSource(lines);
        Set<Integer> taken = lines.stream().map(Line::label).collect(Collectors.toSet());
        labels = new Labels(unit, () -> {
            while (!taken.add(freshLabel)) {
                freshLabel++;
            }
            return freshLabel;
        });
        lines.subList(0, next).forEach(comment -> unit.comments().add(comment.text()));
        heading(in);
    }

    private void heading(Cursor in) {
        if (unit.kind() == Unit.Kind.FUNCTION) {
            TypeParser types = new TypeParser(in, scope);
            Type keyword = TypeParser.keyword(in);
            Type type = keyword == null ? null : types.selector(keyword);
            in.expect("FUNCTION");
            Symbol result = scope.variable(in.name(), in.place());
            if (type != null) {
                scope.declareType(result, types.length(type), in.place());
            }
        }
        if (unit.kind() == Unit.Kind.FUNCTION || unit.kind() == Unit.Kind.SUBROUTINE) {
            unit.setSignature(signature(in, scope, unit.name()));
        } else if (in.position > 0 && !in.at("(")) {
            in.expectEnd();
        }
        if (in.position > 0) {
            labels.define(lines.get(next++), false);
        }
    }

    /** The dummy arguments of a heading or an ENTRY. */
    static Signature signature(Cursor in, Scope scope, String name) {
        if (scope.unit.kind() == Unit.Kind.FUNCTION) {
            scope.variable(name, in.place());
        }
        Set<String> seen = new HashSet<>(Set.of(name));
        List<Symbol> dummies = in.atEnd()
                ? List.of()
                : in.parenthesized(() -> {
                    if (in.accept("*")) {
                        return new Symbol(Signature.ALTERNATE_RETURN, in.place(), Symbol.Kind.VARIABLE, Type.NONE);
                    }
                    Symbol dummy = scope.get(in.name(), in.place());
                    if (!seen.add(dummy.name())
                            || !(dummy.kind() == Symbol.Kind.VARIABLE || dummy.kind() == Symbol.Kind.EXTERNAL)) {
                        throw in.error(dummy + " cannot be a dummy argument here: the name is taken");
                    }
                    dummy.setDummy(true);
                    return dummy;
                });
        in.expectEnd();
        return new Signature(name, dummies);
    }

    Unit parse() {
        List<Line> executable = declarations();
        // A directive may come before the declarations of its arrays.
        directives.forEach(line -> new DirectiveParser(new Cursor(line), scope).declare());
        directives.forEach(
                line -> unit.directives().addAll(new DirectiveParser(new Cursor(line), scope).specification()));
        unit.setBody(labels.resolve(new BlockParser(executable, scope, labels, this::formatOrData).all()));
        scope.finish();
        DeclarationChecks.settle(unit, savesAll);
        return unit;
    }

    /** Reads the declarations, and gives the remaining lines. An ENTRY among the declarations is one of those. */
    private List<Line> declarations() {
        List<Line> executable = new ArrayList<>();
        List<Line> comments = new ArrayList<>();
        for (; ; next++) {
            Line line = lines.get(next);
            Cursor in = new Cursor(line);
            if (line.kind() == Line.Kind.COMMENT) {
                comments.add(line);
                continue;
            }
            if (line.kind() == Line.Kind.HEADER) {
                includeHeader(scope, line.text(), headers.apply(line.text()));
            } else if (line.kind() == Line.Kind.DIRECTIVE && !DirectiveParser.isExecutable(in)) {
                directives.add(line);
            } else if (line.kind() == Line.Kind.STATEMENT && !in.atAssignment() && in.accept("ENTRY")) {
                signature(in, scope, in.name());
                executable.add(line);
            } else if (line.kind() == Line.Kind.STATEMENT && declaration(in)) {
                labels.define(line, false);
            } else {
                executable.addAll(comments);
                executable.addAll(lines.subList(next, lines.size()));
                return executable;
            }
            comments.forEach(comment -> unit.comments().add(comment.text()));
            comments.clear();
        }
    }

    private boolean declaration(Cursor in) {
        DeclarationParser parser = new DeclarationParser(in, scope);
        if (in.atAssignment()) {
            boolean defines = parser.atStatementFunction();
            if (defines) {
                parser.statementFunction();
            }
            return defines;
        }
        if (in.rest().equals("SAVE")) {
            savesAll = true;
            return true;
        }
        return formatOrData(in) || parser.declaration();
    }

    private boolean formatOrData(Cursor in) {
        if (in.atAssignment()) {
            return false;
        }
        if (in.accept("DATA")) {
            new DataParser(in, scope).statement();
            return true;
        }
        if (!in.at("FORMAT(") || !in.accept("FORMAT")) {
            return false;
        }
        if (in.line().label() == 0) {
            throw in.error("a FORMAT needs a label");
        }
        unit.formats().put(in.line().label(), in.rest());
        FormatSyntax.check(in);
        return true;
    }

    /** Declares what a library's file declares, and marks it so that the printer writes the INCLUDE line instead. */
    static void includeHeader(Scope scope, String name, List<Line> lines) {
        Unit unit = scope.unit;
        Set<String> before = new HashSet<>(unit.symbols().keySet());
        for (Line line : lines) {
            Cursor in = new Cursor(line);
            if (line.kind() == Line.Kind.STATEMENT && !new DeclarationParser(in, scope).declaration()) {
                throw in.error("a library's file may hold only declarations");
            }
        }
        unit.symbols().values().stream()
                .filter(symbol -> !before.contains(symbol.name()))
                .forEach(symbol -> symbol.setFromHeader(true));
        if (!unit.headers().contains(name)) {
            unit.headers().add(name);
        }
    }
}
