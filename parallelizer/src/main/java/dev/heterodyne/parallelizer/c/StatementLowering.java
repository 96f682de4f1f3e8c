package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lowers the statements of one function's body, and notes where each is in the text. */
final class StatementLowering {
    private static final int LONGEST_INITIALIZED = 64;
    /** Each level of a nest may be lowered twice. */
    private static final int DEEPEST_POINTER = 6;

    private final Lowering state;
    private final ExpressionLowering expressions;
    private final String returnLabel;
    private final Map<Node, String> caseLabels = new HashMap<>();
    private String breakLabel = "";
    private String continueLabel = "";
    /** Whether a pointer that is declared in a loop may be replaced by its initial value, and whether one was. */
    private boolean mayFixPointers;

    private boolean fixedPointers;
    /** The blocks of the statement that is being lowered. */
    private List<List<SourceStatement>> blocks = new ArrayList<>();

    StatementLowering(Lowering state) {
        this.state = state;
        expressions = new ExpressionLowering(state);
        returnLabel = state.newLabel("return");
        mayFixPointers = state.frame.caller != null;
    }

    static Program.Definition lower(Program program, Node function, Names globals) {
        var state = new Lowering(program, function, globals);
        function.parameters().forEach(state::declare);
        List<SourceStatement> body = new StatementLowering(state).body(Objects.requireNonNull(function.body()));
        state.finish();
        return new Program.Definition(
                function, new Procedure(function.get("name"), Procedure.Language.C, state.out), body, state.variables);
    }

    List<SourceStatement> body(Node body) {
        List<SourceStatement> row = row(body);
        state.placeIfUsed(returnLabel);
        return row;
    }

    /** Lowers a compound statement, or a single one that stands for a block. */
    private List<SourceStatement> row(Node block) {
        Names outer = state.names;
        List<SourceStatement> row = new ArrayList<>();
        List<Node> nodes = block.is("CompoundStmt") ? block.children : List.of(block);
        for (int at = 0; at < nodes.size(); at++) {
            List<Node> rest = nodes.subList(at, nodes.size());
            if (isSwap(rest)) {
                row.add(noted(rest.getFirst(), false, () -> swap(rest)));
                at += PointerSwap.STATEMENTS - 1;
                continue;
            }
            Node statement = rest.getFirst();
            while (isPrefix(statement)) {
                Node prefix = statement;
                row.add(noted(prefix, false, () -> label(prefix)));
                statement = statement.children.getLast();
            }
            Node plain = statement;
            row.add(noted(plain, isReplaceable(plain), () -> statement(plain)));
        }
        state.names = outer;
        return row;
    }

    /** A pointer that stands for its initial value would not follow a swap of what that was made from. */
    private boolean isSwap(List<Node> row) {
        return !state.loops.isEmpty()
                && !PointerSwap.match(row).isEmpty()
                && row.subList(0, PointerSwap.STATEMENTS).stream().allMatch(this::isReplaceable)
                && state.frame.pointers.keySet().stream().map(state::root).noneMatch(state.names::shows);
    }

    private void swap(List<Node> row) {
        row.getFirst().children.stream().filter(child -> child.is("VarDecl")).forEach(state::declare);
        List<Root> roots = PointerSwap.match(row).stream().map(state::root).toList();
        SourceFile source = state.program.source();
        String text = row.subList(0, PointerSwap.STATEMENTS).stream()
                .map(statement -> source.text().substring(statement.begin.offset(), source.endOfStatement(statement)))
                .collect(Collectors.joining(" ", "{ ", " }"));
        state.swap(text, new PointerSwap(roots.get(1), roots.get(2), roots.get(0)));
    }

    private static boolean isPrefix(Node node) {
        return node.is("LabelStmt") || node.is("CaseStmt") || node.is("DefaultStmt") || node.is("AttributedStmt");
    }

    private void label(Node node) {
        String name = node.is("LabelStmt") ? userLabel(node.get("declId")) : caseLabels.get(node);
        if (name != null) {
            state.out.add(new Label(state.site(), name));
        }
    }

    private String userLabel(String id) {
        return state.frame.labels.computeIfAbsent(id, _ -> state.newLabel("label"));
    }

    private SourceStatement noted(Node node, boolean replaceable, Runnable lowering) {
        List<List<SourceStatement>> outerBlocks = blocks;
        List<List<SourceStatement>> own = new ArrayList<>();
        int outerOffset = state.offset;
        int outerLine = state.line;
        Names names = state.names;
        blocks = own;
        state.line = node.line();
        if (state.frame.caller == null && node.begin.inSource()) {
            state.offset = node.begin.offset();
        }
        List<Stmt> lowered = state.capture(lowering);
        state.out.addAll(lowered);
        blocks = outerBlocks;
        state.offset = outerOffset;
        state.line = outerLine;
        int end = replaceable ? state.program.source().endOfStatement(node) : node.begin.offset();
        return new SourceStatement(node, node.begin.offset(), end, replaceable, names, lowered, own);
    }

    /** Whether no macro joins the statement's text with that of another. */
    private boolean isReplaceable(Node statement) {
        if (state.frame.caller != null || !statement.begin.inSource() || !statement.end.inSource()) {
            return false;
        }
        int start = statement.begin.offset();
        int end = state.program.source().endOfStatement(statement);
        if (!statement.begin.fromMacro() && !statement.end.fromMacro()) {
            return true;
        }
        for (Node part = statement; part.parent != null && !part.is("FunctionDecl"); part = part.parent) {
            Node whole = part.parent;
            boolean before = true;
            for (Node sibling : whole.children) {
                before &= sibling != part;
                if (sibling != part
                        && sibling.begin.inSource()
                        && !(sibling.is("NullStmt") && !before)
                        && (before ? sibling.end.offset() >= start : sibling.begin.offset() < end)) {
                    return false;
                }
            }
            if (whole.begin.offset() >= start || (whole.is("CompoundStmt") && whole.end.offset() < end)) {
                return false;
            }
        }
        return true;
    }

    private void statement(Node node) {
        switch (node.kind()) {
            case "NullStmt", "" -> {}
            case "CompoundStmt" -> blocks.add(row(node));
            case "DeclStmt" -> declarations(node);
            case "IfStmt" -> {
                Expr condition = condition(node.child(0));
                List<Stmt> then = block(node.child(1));
                state.out.add(new If(
                        state.site(), condition, then, node.children.size() > 2 ? block(node.child(2)) : List.of()));
            }
            case "ForStmt", "WhileStmt", "DoStmt" -> loopWithPointers(node);
            case "SwitchStmt" -> choice(node);
            case "BreakStmt" -> state.out.add(state.jump(breakLabel));
            case "ContinueStmt" -> state.out.add(state.jump(continueLabel));
            case "GotoStmt" -> state.out.add(state.jump(userLabel(node.get("targetLabelDeclId"))));
            case "ReturnStmt" -> leave(node);
            default -> {
                if (!printed(node)) {
                    orOpaque(node, () -> expressions.effect(node));
                }
            }
        }
    }

    private List<Stmt> block(Node node) {
        return state.capture(() -> blocks.add(row(node)));
    }

    private void orOpaque(Node node, Runnable lowering) {
        try {
            state.out.addAll(state.capture(lowering));
        } catch (Unsupported e) {
            state.opaque(node, String.valueOf(e.getMessage()));
        }
    }

    private Expr condition(Node node) {
        List<Expr> value = new ArrayList<>(List.of(new Unknown(Type.I32)));
        orOpaque(node, () -> value.add(expressions.condition(node)));
        return value.getLast();
    }

    /** Printing of numbers changes no variable, and can stay between kernels as it was written. */
    private boolean printed(Node call) {
        if (!Calls.isPrinting(state.program, call) || !isReplaceable(call)) {
            return false;
        }
        List<Ref> reads = new ArrayList<>();
        for (Node argument : call.children.subList(1, call.children.size())) {
            List<Node> parts = argument.all();
            Node leaf = parts.getLast();
            if (parts.stream().anyMatch(part -> part.is("CallExpr") && !Calls.isMath(state.program, part))
                    || parts.stream()
                            .anyMatch(part -> state.frame.pointers.containsKey(part.get("referencedDecl.id")))) {
                return false;
            }
            if (parts.size() > 3
                    || !(leaf.is("StringLiteral")
                            || Set.of("stdout", "stderr").contains(leaf.get("referencedDecl.name")))) {
                try {
                    ExpressionLowering.Branch value = expressions.branch(argument);
                    if (!value.effects().isEmpty()) {
                        return false;
                    }
                    Exprs.forEachRef(value.value(), reads::add);
                } catch (Unsupported _) {
                    return false;
                }
            }
        }
        SourceFile source = state.program.source();
        var text = new SourceStatement.Verbatim(
                source.text().substring(call.begin.offset(), source.endOfStatement(call)), null);
        return state.out.add(new Opaque(new Site(state.line, text), "the statement", reads, List.of(), "does I/O"));
    }

    private void leave(Node node) {
        Ref result = state.frame.result;
        for (Node value : node.children) {
            orOpaque(value, () -> {
                Expr returned = expressions.value(value);
                Place outside = new Place(Root.lasting("result"));
                state.assign(result != null ? result : state.variables.ref(outside, returned.type()), returned);
            });
        }
        state.out.add(state.jump(returnLabel));
    }

    private void declarations(Node statement) {
        List<Node> variables =
                statement.children.stream().filter(child -> child.is("VarDecl")).toList();
        List<Root> roots = variables.stream().map(state::declare).toList();
        orOpaque(statement, () -> {
            if (statement.children.stream().anyMatch(child -> Types.hasVariableLength(child.type()))) {
                throw new Unsupported("declares an array of variable length");
            }
            for (int i = 0; i < variables.size(); i++) {
                Node initial = variables.get(i).initializer();
                if (variables.get(i).children.stream().anyMatch(child -> child.is("CleanupAttr"))) {
                    throw new Unsupported("declares a variable with a cleanup function");
                }
                if (initial != null && roots.get(i).automatic) {
                    initialize(variables.get(i), new Place(roots.get(i)), initial);
                }
            }
        });
    }

    private void initialize(Node declaration, Place place, Node initial) {
        String id = declaration.get("id");
        if (!Types.isPointer(declaration.type())) {
            initialize(place, initial);
        } else if (mayFixPointers && !state.frame.uses.isAssigned(id)) {
            fixedPointers = true;
            state.frame.pointers.put(id, expressions.fixedPointer(declaration.get("name"), initial));
        } else {
            throw new Unsupported("sets the pointer " + declaration.get("name"));
        }
    }

    private void initialize(Place place, Node initial) {
        long extent = Types.extent(initial.type());
        if (!initial.is("InitListExpr") || initial.children.isEmpty() || extent < 0 || extent > LONGEST_INITIALIZED) {
            Expr value = expressions.value(initial);
            state.assign(state.variables.ref(place, value.type()), value);
            return;
        }
        for (int i = 0; i < extent; i++) {
            Place element = place.then(new Place.Index(Exprs.constant(i), initial.type()));
            if (i < initial.children.size()) {
                initialize(element, initial.child(i));
            } else {
                Type type = Types.require(initial.child(0).type());
                state.assign(state.variables.ref(element, type), Arithmetic.convert(Exprs.ZERO, type));
            }
        }
    }

    private void choice(Node node) {
        Expr value = condition(node.child(0));
        Expr tested = value instanceof Unknown ? value : state.frozen("tested", value);
        String outerBreak = breakLabel;
        breakLabel = state.newLabel("break");
        String otherwise = breakLabel;
        for (Node label : node.child(1).all()) {
            if ((label.is("CaseStmt") || label.is("DefaultStmt")) && enclosingSwitch(label) == node) {
                String name = state.newLabel("case");
                caseLabels.put(label, name);
                if (label.is("DefaultStmt")) {
                    otherwise = name;
                    continue;
                }
                Expr low = condition(label.child(0));
                Expr matches = label.children.size() == 2
                        ? Exprs.binary(Operator.EQUAL, tested, low)
                        : Exprs.and(
                                Exprs.binary(Operator.LESS_EQUAL, low, tested),
                                Exprs.binary(Operator.LESS_EQUAL, tested, condition(label.child(1))));
                state.out.add(new If(state.site(), matches, List.of(state.jump(name)), List.of()));
            }
        }
        state.out.add(state.jump(otherwise));
        blocks.add(row(node.child(1)));
        state.placeIfUsed(breakLabel);
        breakLabel = outerBreak;
    }

    private static @Nullable Node enclosingSwitch(Node node) {
        return node.parent == null || node.parent.is("SwitchStmt") ? node.parent : enclosingSwitch(node.parent);
    }

    /** A pointer can be replaced by its initial value only in a loop where nothing unknown could change that value. */
    private void loopWithPointers(Node node) {
        boolean outerMay = mayFixPointers;
        boolean outerFixed = fixedPointers;
        mayFixPointers = outerMay || state.loops.size() < DEEPEST_POINTER;
        fixedPointers = false;
        List<Stmt> lowered = state.capture(() -> loop(node));
        if (!outerMay && fixedPointers && Lowering.firstObstacle(lowered) != null) {
            mayFixPointers = false;
            blocks.clear();
            lowered = state.capture(() -> loop(node));
        }
        state.out.addAll(lowered);
        fixedPointers |= outerFixed;
        mayFixPointers = outerMay;
    }

    private void loop(Node node) {
        Names outerNames = state.names;
        String outerBreak = breakLabel;
        String outerContinue = continueLabel;
        breakLabel = state.newLabel("break");
        continueLabel = state.newLabel("continue");
        if (node.is("ForStmt")) {
            statement(node.child(0));
        }
        if (Program.runsOnce(node)) {
            blocks.add(row(node.child(0)));
            state.placeIfUsed(continueLabel);
        } else {
            repeat(node);
        }
        state.placeIfUsed(breakLabel);
        state.names = outerNames;
        breakLabel = outerBreak;
        continueLabel = outerContinue;
    }

    private void repeat(Node node) {
        var site = new Site(state.line, node);
        state.loops.add(site);
        Node test = node.child(node.is("ForStmt") ? 2 : node.is("DoStmt") ? 1 : 0);
        List<Expr> condition = new ArrayList<>();
        List<Stmt> testing = state.capture(() -> condition.add(test.is("") ? Exprs.ONE : condition(test)));
        List<Stmt> body = state.capture(() -> {
            blocks.add(row(node.is("DoStmt") ? node.child(0) : node.children.getLast()));
            state.placeIfUsed(continueLabel);
        });
        List<Stmt> increments = node.is("ForStmt") ? state.capture(() -> statement(node.child(3))) : List.of();
        state.loops.removeLast();
        boolean plainTest = testing.isEmpty() && !node.is("DoStmt");
        if (plainTest && counted(site, condition.getFirst(), body, increments)) {
            return;
        }
        body.addAll(increments);
        if (!plainTest) {
            testing.add(
                    new If(state.site(), Exprs.not(condition.getFirst()), List.of(state.jump(breakLabel)), List.of()));
            body.addAll(node.is("DoStmt") ? body.size() : 0, testing);
        }
        state.out.add(new While(site, plainTest ? condition.getFirst() : Exprs.ONE, body));
    }

    private boolean counted(Site site, Expr condition, List<Stmt> body, List<Stmt> increments) {
        List<SourceStatement> row = blocks.getLast();
        // A while loop counts in the last statement of its body.
        boolean inBody = increments.isEmpty()
                && !body.isEmpty()
                && !row.isEmpty()
                && row.getLast().blocks().isEmpty()
                && row.getLast().lowered().equals(List.of(body.getLast()));
        List<Stmt> work = new ArrayList<>(inBody ? body.subList(0, body.size() - 1) : body);
        CountedLoops.Header header = CountedLoops.find(condition, work, inBody ? List.of(body.getLast()) : increments);
        if (header == null) {
            return false;
        }
        Ref index = Ref.of(header.index());
        Expr initial = !state.out.isEmpty()
                        && state.out.getLast() instanceof Assign assign
                        && assign.target().equals(index)
                ? assign.value()
                : null;
        boolean unsigned = Exprs.contains(condition, part -> part.type().isUnsigned());
        if (unsigned && initial != null && CountedLoops.mayBeNegative(initial)) {
            return false;
        }
        work.addAll(header.otherIncrements());
        if (inBody) {
            row.removeLast();
        }
        Expr first;
        if (initial != null && Exprs.isInvariant(initial, Stmts.changedBy(work).or(header.index()::equals))) {
            state.out.removeLast();
            first = initial;
        } else {
            first = state.frozen(header.index().name() + "_first", index);
        }
        return state.out.add(new Loop(site, header.index(), first, header.last(), header.step(), work));
    }
}
