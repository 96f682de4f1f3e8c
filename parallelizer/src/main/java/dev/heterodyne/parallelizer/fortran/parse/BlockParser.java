package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the executable part of a unit, nesting its loops and blocks. */
final class BlockParser {
    /** Each ELSE IF or CASE counts as a level, since it is one in the tree. */
    private static final int DEEPEST = 200;

    private static final Pattern CONSTRUCT_NAME = Pattern.compile("([A-Z]\\w*):(?!:)");
    private static final Pattern END_OF_UNIT = Pattern.compile("END(?:$|PROGRAM|SUBROUTINE|FUNCTION|BLOCKDATA)");
    private static final Pattern END_OF_BLOCK = Pattern.compile("ELSE|CASE|END(?:IF|DO|FORALL|WHERE|SELECT)");
    private static final Pattern LABELLED_DO = Pattern.compile("DO0*(\\d+),?(?:WHILE\\(|[A-Z]\\w*=.*,)");

    private final List<Line> lines;
    private final Scope scope;
    private final Labels labels;
    private final Predicate<Cursor> nonExecutable;
    private int next;
    private int depth;
    /** The label of the statement last read, which may end several loops. */
    private int lastLabel;

    /** The predicate reads a FORMAT or DATA statement, and says whether it was one. */
    BlockParser(List<Line> lines, Scope scope, Labels labels, Predicate<Cursor> nonExecutable) {
        this.lines = lines;
        this.scope = scope;
        this.labels = labels;
        this.nonExecutable = nonExecutable;
    }

    static boolean endsUnit(Line line) {
        Cursor in = new Cursor(line);
        return line.kind() == Line.Kind.STATEMENT && in.at(END_OF_UNIT) && !in.atAssignment();
    }

    /** All of the lines, which include the unit's END if it has one. */
    List<Stmt> all() {
        List<Stmt> body = block(0);
        if (next < lines.size()) {
            Cursor in = take(body);
            if (!endsUnit(lines.get(next - 1))) {
                throw in.error(in.excerpt() + " has no block to end");
            }
        }
        return body;
    }

    /** Statements up to one that ends a block, which is left unread, or through the one with that label. */
    private List<Stmt> block(int endLabel) {
        List<Stmt> body = new ArrayList<>();
        lastLabel = 0;
        while (next < lines.size() && !endsBlock(lines.get(next))) {
            add(body);
            if (lastLabel != 0 && lastLabel == endLabel) {
                break;
            }
            if (lastLabel != 0 && labels.loops.stream().anyMatch(loop -> loop.end == lastLabel)) {
                throw lines.get(next - 1)
                        .place()
                        .error("label " + lastLabel + " ends a loop, but a block inside it is still open");
            }
        }
        return body;
    }

    private static boolean endsBlock(Line line) {
        Cursor in = new Cursor(line);
        return endsUnit(line) || (line.kind() == Line.Kind.STATEMENT && in.at(END_OF_BLOCK) && !in.atAssignment());
    }

    /** Moves to the next line, an executable statement, and puts its label in the body. */
    private Cursor take(List<Stmt> body) {
        Line line = lines.get(next++);
        labels.define(line, true);
        lastLabel = line.label();
        if (line.label() != 0) {
            body.add(new Stmt.Label(line.place(), line.label()));
        }
        return new Cursor(line);
    }

    private boolean comes(String keyword) {
        return next < lines.size()
                && endsBlock(lines.get(next))
                && lines.get(next).text().startsWith(keyword);
    }

    private void add(List<Stmt> body) {
        Line line = lines.get(next);
        lastLabel = 0;
        if (line.kind() == Line.Kind.COMMENT) {
            body.add(new Stmt.Comment(lines.get(next++).place(), line.text()));
        } else if (line.kind() == Line.Kind.DIRECTIVE) {
            directive(new Cursor(lines.get(next++)), body);
        } else if (line.kind() == Line.Kind.HEADER) {
            throw line.place().error(line.text() + " must be included among the declarations");
        } else if (nonExecutable.test(new Cursor(line))) {
            labels.define(lines.get(next++), false);
        } else {
            statement(take(body), body);
        }
    }

    private void directive(Cursor in, List<Stmt> body) {
        DirectiveParser parser = new DirectiveParser(in, scope);
        if (!in.at("INDEPENDENT")) {
            parser.executable().forEach(mapping -> body.add(new Stmt.Remap(in.place(), mapping)));
            return;
        }
        List<String> counters = parser.independentCounters();
        Directive.Independent promise = parser.independent();
        while (next < lines.size() && lines.get(next).kind() == Line.Kind.COMMENT) {
            add(body);
        }
        int first = body.size();
        if (next < lines.size() && lines.get(next).kind() == Line.Kind.STATEMENT && !endsBlock(lines.get(next))) {
            add(body);
        }
        while (first < body.size() && body.get(first) instanceof Stmt.Label) {
            first++;
        }
        body.set(
                first,
                switch (first < body.size() ? body.get(first) : null) {
                    case Stmt.Do loop -> promised(loop, promise, counters);
                    case Stmt.Forall all -> new Stmt.Forall(all.place(), all.indices(), all.mask(), all.body(), true);
                    case null, default -> throw in.error("INDEPENDENT must come just before a counted DO or a FORALL");
                });
    }

    private static Stmt promised(Stmt.Do loop, Directive.Independent promise, List<String> counters) {
        if (counters.isEmpty()) {
            return new Stmt.Do(loop.place(), loop.control(), loop.body(), promise);
        }
        List<Stmt> body = loop.body().stream()
                .map(inner -> inner instanceof Stmt.Do nested ? promised(nested, promise, counters) : inner)
                .toList();
        return new Stmt.Do(
                loop.place(),
                loop.control(),
                body,
                counters.contains(loop.control().counter().name()) ? promise : loop.independent());
    }

    private void statement(Cursor in, List<Stmt> body) {
        Matcher named = in.accept(CONSTRUCT_NAME);
        StatementParser simple = new StatementParser(in, scope, labels);
        if (in.atAssignment()) {
            body.addAll(simple.statement());
        } else if (afterHeader(in, "IF").equals("THEN")) {
            in.expect("IF");
            body.add(conditional(in));
            end("ENDIF", "END IF", in, body);
        } else if (afterHeader(in, "FORALL").isEmpty()) {
            in.expect("FORALL");
            body.add(simple.forall(() -> nested(in, () -> block(0))));
            end("ENDFORALL", "END FORALL", in, body);
        } else if (afterHeader(in, "WHERE").isEmpty()) {
            in.expect("WHERE");
            body.addAll(new Where(in, scope).lower(() -> nested(in, () -> block(0)), () -> elsewhere(in)));
            end("ENDWHERE", "END WHERE", in, body);
        } else if (in.accept("SELECTCASE")) {
            body.addAll(selection(in));
            end("ENDSELECT", "END SELECT", in, body);
        } else if (in.at("DO") && !in.at("DOUBLEPRECISION") && !in.at("DOUBLECOMPLEX")) {
            loop(in, named == null ? "" : named.group(1), body);
        } else if (in.accept("ENTRY")) {
            if (depth > 0 || scope.unit.kind() == Unit.Kind.PROGRAM) {
                throw in.error("an ENTRY can stand only in a subprogram, outside loops and blocks");
            }
            body.add(new Stmt.Entry(in.place(), UnitParser.signature(in, scope, in.name())));
        } else {
            if (new DeclarationParser(new Cursor(lines.get(next - 1)), scope).declaration()) {
                throw in.error("a declaration cannot follow executable statements");
            }
            body.addAll(simple.statement());
        }
    }

    /** What follows the keyword and its parentheses, or "?" if the statement has another form. */
    private static String afterHeader(Cursor in, String keyword) {
        int start = in.position;
        if (in.at(keyword + "(") && in.accept(keyword)) {
            in.skipParentheses();
        }
        String rest = in.position == start ? "?" : in.rest();
        in.position = start;
        return rest;
    }

    private <T> T nested(Cursor in, Supplier<T> part) {
        if (++depth > DEEPEST) {
            throw in.error("loops, blocks, ELSE IFs and CASEs may nest at most " + DEEPEST + " deep");
        }
        T result = part.get();
        depth--;
        return result;
    }

    private Stmt conditional(Cursor in) {
        Expr condition = new ExpressionParser(in, scope).condition();
        in.expect("THEN");
        return nested(in, () -> {
            List<Stmt> then = block(0);
            List<Stmt> otherwise = List.of();
            if (comes("ELSE") && !comes("ELSEWHERE")) {
                labels.define(lines.get(next), false);
                Cursor alternative = new Cursor(lines.get(next++));
                otherwise = alternative.at("ELSEIF(") && alternative.accept("ELSEIF")
                        ? List.of(conditional(alternative))
                        : block(0);
            }
            return new Stmt.If(in.place(), condition, then, otherwise);
        });
    }

    private List<Stmt> elsewhere(Cursor opening) {
        if (!comes("ELSEWHERE")) {
            return List.of();
        }
        Cursor in = new Cursor(lines.get(next++));
        if (in.at("ELSEWHERE(")) {
            throw in.error("ELSEWHERE with a mask is not supported");
        }
        return nested(opening, () -> block(0));
    }

    private List<Stmt> selection(Cursor in) {
        Selection selection = new Selection(in, scope);
        if (!nested(in, () -> block(0)).stream().allMatch(Stmt.Comment.class::isInstance)) {
            throw in.error("SELECT CASE must be followed by a CASE");
        }
        int outer = depth;
        while (comes("CASE")) {
            labels.define(lines.get(next), false);
            selection.add(new Cursor(lines.get(next++)), () -> nested(in, () -> block(0)));
            depth++;
        }
        depth = outer;
        return selection.lower();
    }

    /** Reads the statement that closes a block, whose label goes in the given body. */
    private void end(String keyword, String spelling, Cursor opening, List<Stmt> body) {
        if (!comes(keyword)) {
            throw opening.error("this has no " + spelling);
        }
        Cursor in = take(body);
        in.expect(keyword);
        if (in.atName()) {
            in.name();
        }
        in.expectEnd();
    }

    private void loop(Cursor in, String name, List<Stmt> outer) {
        in.expect("DO");
        Labels.Loop loop = new Labels.Loop(name, in.atDigit() ? in.label() : 0);
        in.accept(",");
        ExpressionParser expressions = new ExpressionParser(in, scope);
        Expr condition =
                in.at("WHILE(") && in.accept("WHILE") ? expressions.condition() : new Expr.LogicalLiteral(true);
        Control control = in.comes("=") ? expressions.control(",") : null;
        in.expectEnd();

        labels.loops.stream()
                .filter(open -> open.end == loop.end)
                .findFirst()
                .ifPresent(open -> open.sharesEnd = false);
        loop.sharesEnd = loop.end != 0 && innerLoopShares(loop.end);
        labels.loops.push(loop);
        List<Stmt> body = nested(in, () -> block(loop.end));
        if (loop.end == 0 || lastLabel != loop.end) {
            if (loop.end != 0 && (next == lines.size() || lines.get(next).label() != loop.end)) {
                throw in.error("this loop has no end: no statement of its block has the label " + loop.end);
            }
            end("ENDDO", "END DO", in, body);
        }
        labels.loops.pop();

        if (loop.cycle != 0) {
            body.add(new Stmt.Label(in.place(), loop.cycle));
        }
        outer.add(
                control == null
                        ? new Stmt.DoWhile(in.place(), condition, body)
                        : new Stmt.Do(in.place(), control, body));
        if (loop.exit != 0) {
            outer.add(new Stmt.Label(in.place(), loop.exit));
        }
    }

    private boolean innerLoopShares(int label) {
        boolean shared = false;
        for (Line line : lines.subList(next, lines.size())) {
            if (line.label() == label) {
                return shared && line.text().equals("CONTINUE");
            }
            Matcher loop = line.text().startsWith("DO") ? new Cursor(line).accept(LABELLED_DO) : null;
            shared |= loop != null && loop.group(1).equals(Integer.toString(label));
        }
        return false;
    }
}
