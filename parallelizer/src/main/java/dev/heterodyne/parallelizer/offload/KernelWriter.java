package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.c.Home;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Intrinsic;
import dev.heterodyne.parallelizer.loop.Expr.Literal;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Writes a kernel, and says what the host has to pass to it. */
final class KernelWriter extends CodeText {
    private final Kernel kernel;
    private final Region region;
    private final HostNames host;
    private final Dialect dialect;
    private final String name;
    private final Namer namer;
    private final Map<Variable, String> names = new HashMap<>();
    private final Map<Variable, String> flags = new HashMap<>();
    /** For an array that the kernel sees as flat, the length of each dimension but the first. */
    private final Map<Variable, List<Expr>> widths = new HashMap<>();

    private final List<String> parameters = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();
    /** Statements for the start of the kernel, and for the start of each iteration. */
    private final List<String> opening = new ArrayList<>();

    private final List<String> eachIteration = new ArrayList<>();
    private final Lines out = new Lines("");

    KernelWriter(
            Kernel kernel, String name, Region region, HostNames host, Dialect dialect, Predicate<String> isMacro) {
        super(dialect == Dialect.CUDA);
        this.kernel = kernel;
        this.name = name;
        this.region = region;
        this.host = host;
        this.dialect = dialect;
        Set<String> called = new HashSet<>();
        Stmts.all(kernel.nest())
                .forEach(statement -> Stmts.evaluated(statement).forEach(value -> addCalls(value, called)));
        namer = new Namer(word -> (Dialect.RESERVED.matcher(word).matches() && !word.matches(".*_\\d+"))
                || called.contains(word)
                || isMacro.test(word));
        Stmts.mentioned(kernel.nest()).forEach(this::name);
        kernel.flagged().forEach(result -> flags.put(result, namer.fresh(result.name() + "_set")));
        kernel.arrays().forEach(this::passArray);
        kernel.inputs().forEach(input -> pass(input, host.of(Ref.of(input))));
        if (!kernel.results().isEmpty()) {
            parameters.add(dialect.global + resultType() + " *hd_parts");
            arguments.add("HD_ARRAY(hd_results.memory)");
        }
        writeKernel();
    }

    private static void addCalls(Expr value, Set<String> called) {
        if (value instanceof Intrinsic call) {
            called.addAll(List.of(call.name(), call.name() + "f"));
        }
        Exprs.operands(value).forEach(operand -> addCalls(operand, called));
    }

    String kernelName() {
        return name;
    }

    String source() {
        return out.toString();
    }

    List<String> arguments() {
        return arguments;
    }

    String resultType() {
        return "struct " + name + "_results";
    }

    /** The declaration of what each work-item hands back, or nothing. */
    String resultDeclaration() {
        if (kernel.results().isEmpty()) {
            return "";
        }
        var lines = new Lines("");
        lines.open(resultType());
        kernel.results().forEach(result -> lines.add(type(result.type()) + " " + name(result) + ";"));
        kernel.flagged().forEach(result -> lines.add("int " + flag(result) + ";"));
        lines.close(";");
        return lines + "\n";
    }

    String name(Variable variable) {
        return names.computeIfAbsent(variable, _ -> namer.fresh(variable.name()));
    }

    String flag(Variable result) {
        return Objects.requireNonNull(flags.get(result));
    }

    private Ref pass(Variable scalar, String value) {
        parameters.add(type(scalar.type()) + " " + name(scalar));
        arguments.add("HD_VALUE(" + type(scalar.type()) + ", " + value + ")");
        return Ref.of(scalar);
    }

    private Ref passLong(Variable array, String purpose, String value) {
        return pass(Variable.local(array.name() + "_" + purpose, Type.I64), value);
    }

    private void passArray(Variable array) {
        String handle = host.handle(array);
        boolean byRows = region.home(array).layout() == Home.Layout.ROWS;
        Verdict.Private copy = kernel.copied().stream()
                .filter(some -> some.variable() == array)
                .findFirst()
                .orElse(null);
        List<Expr> lengths = array.dimensions().stream()
                .skip(1)
                .map(dimension -> Exprs.add(dimension.upper(), 1))
                .toList();
        boolean flat = byRows || copy != null || !lengths.stream().allMatch(Int.class::isInstance);
        String element =
                dialect.global + (Stmts.written(kernel.nest()).contains(array) ? "" : "const ") + type(array.type());
        String shared = copy == null ? name(array) : namer.fresh(array.name() + "_shared");
        String pointer = "*" + dialect.restrict + " " + shared;
        parameters.add(element + " " + (flat || lengths.isEmpty() ? pointer : "(" + pointer + ")" + extents(array, 1)));
        arguments.add("HD_ARRAY(" + handle + ".memory)");
        if (flat) {
            List<Expr> known = new ArrayList<>();
            for (Expr length : lengths) {
                if (byRows && known.isEmpty()) {
                    known.add(passLong(array, "pitch", "hd_pitch(&" + handle + ")"));
                } else {
                    known.add(length instanceof Int ? length : passLong(array, "width", host.of(length)));
                }
            }
            widths.put(array, known);
        }
        if (region.isShifted(array)) {
            opening.add(shared + " += " + of(passLong(array, "start", "hd_shift(&" + handle + ")")) + ";");
        }
        if (copy != null) {
            passCopies(copy, element, shared);
        }
    }

    private void passCopies(Verdict.Private copy, String element, String shared) {
        Variable array = copy.variable();
        String copies = namer.fresh(array.name() + "_copies");
        parameters.add(element + " *" + copies);
        arguments.add("HD_ARRAY(" + host.handle(array) + ".copies.memory)");
        String length = of(passLong(array, "length", "hd_pitch(&" + host.handle(array) + ")"));
        opening.add(element + " *" + name(array) + " = " + copies + " + hd_item * " + length + ";");
        if (copy.first()) {
            opening.add("for (long hd_n = 0; hd_n < " + length + "; hd_n++) " + name(array) + "[hd_n] = " + shared
                    + "[hd_n];");
        }
        if (copy.last() != Verdict.Last.UNUSED) {
            Expr isLast = kernel.levels().stream()
                    .map(Kernel.Level::loop)
                    .map(loop -> Exprs.binary(
                            Operator.EQUAL,
                            Ref.of(loop.index()),
                            Exprs.indexAt(loop, Exprs.add(Exprs.trips(loop), -1))))
                    .reduce(Exprs::and)
                    .orElseThrow();
            // No other iteration follows in this work-item.
            eachIteration.add(
                    "if (" + of(isLast) + ") " + name(array) + " = " + shared + "; /* the values that stay */");
        }
    }

    @Override
    protected String reference(Ref ref) {
        List<Expr> lengths = widths.get(ref.variable());
        List<Expr> subscripts = ref.subscripts();
        if (lengths == null || lengths.isEmpty()) {
            return name(ref.variable()) + (subscripts.isEmpty() ? "" : "[" + list(subscripts, "][") + "]");
        }
        // A pitch counts elements, and not the next dimension's entries.
        boolean byRows = region.home(ref.variable()).layout() == Home.Layout.ROWS;
        int start = byRows ? 1 : 0;
        Expr offset = subscripts.get(start);
        for (int i = start + 1; i < subscripts.size(); i++) {
            offset = Exprs.binary(
                    Operator.ADD, Exprs.binary(Operator.MULTIPLY, offset, lengths.get(i - 1)), subscripts.get(i));
        }
        if (byRows) {
            offset = Exprs.binary(
                    Operator.ADD, Exprs.binary(Operator.MULTIPLY, subscripts.getFirst(), lengths.getFirst()), offset);
        }
        return name(ref.variable()) + "[" + of(offset) + "]";
    }

    @Override
    boolean isInfix(Binary binary) {
        return super.isInfix(binary) && !isUnfused(binary);
    }

    /** nvcc fuses a product into a sum unless the product is written as this function. */
    private boolean isUnfused(Binary binary) {
        return dialect == Dialect.CUDA
                && binary.operator() == Operator.MULTIPLY
                && binary.type().isFloat();
    }

    @Override
    protected Text binary(Binary binary) {
        return isUnfused(binary)
                ? function(
                        binary.type() == Type.F32 ? "__fmul_rn" : "__dmul_rn", List.of(binary.left(), binary.right()))
                : super.binary(binary);
    }

    private void writeKernel() {
        out.add(dialect.kernel + " " + name + "(" + (parameters.isEmpty() ? "void" : String.join(", ", parameters))
                + ")");
        out.open("");
        declare();
        var writer = new StatementWriter(out, this, statement -> {
            for (Ref target : Stmts.targets(statement)) {
                if (flags.containsKey(target.variable())) {
                    out.add(flag(target.variable()) + " = 1;");
                }
            }
        });
        kernel.levels().forEach(level -> open(level, writer));
        eachIteration.forEach(out::add);
        writer.write(kernel.body());
        kernel.levels().forEach(_ -> out.close());
        String part = kernel.isParallel() ? "hd_parts[hd_item]." : "hd_parts->";
        kernel.results().forEach(result -> out.add(part + name(result) + " = " + name(result) + ";"));
        kernel.flagged().forEach(result -> out.add(part + flag(result) + " = " + flag(result) + ";"));
        out.close();
    }

    private void declare() {
        if (kernel.isLimited()) {
            long axes =
                    kernel.levels().stream().filter(level -> level.axis() >= 0).count();
            String item = dialect.id((int) axes - 1);
            for (int axis = (int) axes - 2; axis >= 0; axis--) {
                item = (axis == axes - 2 ? item : "(" + item + ")") + " * " + dialect.size(axis) + " + "
                        + dialect.id(axis);
            }
            out.add("long hd_item = " + item + ";");
        }
        Set<Variable> locals = Stmts.mentioned(kernel.nest());
        kernel.inputs().forEach(locals::remove);
        kernel.arrays().forEach(locals::remove);
        kernel.levels().forEach(level -> locals.remove(level.loop().index()));
        List<Variable> results = kernel.results();
        for (Variable local : locals) {
            out.add(type(local.type()) + " " + name(local) + extents(local, 0)
                    + (results.contains(local) ? " = 0;" : ";"));
        }
        kernel.flagged().forEach(result -> out.add("int " + flag(result) + " = 0;"));
        opening.forEach(out::add);
        for (Verdict.Reduction reduction : kernel.reductions()) {
            String identity = switch (reduction.operator()) {
                case ADD -> reduction.target().type().isFloat() ? "-0.0f" : "0";
                case BIT_XOR -> "0";
                case MULTIPLY -> "1";
                default -> null;
            };
            if (identity != null) {
                out.add("if (hd_item > 0) " + of(reduction.target()) + " = " + identity
                        + "; /* the first goes on from the host's value */");
            }
        }
    }

    private void open(Kernel.Level level, StatementWriter writer) {
        Loop loop = level.loop();
        Type type = loop.index().type();
        String index = name(loop.index());
        if (level.axis() < 0) {
            out.open(writer.header(loop, type(type) + " "));
            return;
        }
        String id = dialect.id(level.axis());
        String size = dialect.size(level.axis());
        // CUDA's grids have limits that a loop may pass.
        boolean striding = kernel.isLimited() || dialect == Dialect.CUDA;
        if (Exprs.isConstant(loop.step(), 1) && !type.isUnsigned() && !kernel.isOrdered()) {
            String start = type(type) + " " + index + " = "
                    + of(Exprs.add(loop.first(), new Literal("(" + type(type) + ") " + id, type)));
            String within = of(Exprs.isWithin(loop, Ref.of(loop.index())));
            if (!striding) {
                out.add(start + ";");
            }
            out.open(
                    striding
                            ? "for (" + start + "; " + within + "; " + index + " += " + size + ")"
                            : "if (" + within + ")");
            return;
        }
        var turn = new Literal("hd_turn" + level.axis(), Type.I64);
        String counter = turn.text();
        String trips = of(Exprs.trips(loop));
        if (kernel.isOrdered()) {
            out.add("long hd_count = " + trips + ", hd_share = (hd_count - 1) / (long) " + size + " + 1;");
            out.add("long hd_end = HD_MIN((hd_item + 1) * hd_share, hd_count);");
            out.open("for (long " + counter + " = hd_item * hd_share; " + counter + " < hd_end; " + counter + "++)");
        } else if (striding) {
            out.open("for (long " + counter + " = " + id + "; " + counter + " < " + trips + "; " + counter + " += "
                    + size + ")");
        } else {
            out.add("long " + counter + " = " + id + ";");
            out.open("if (" + counter + " < " + trips + ")");
        }
        out.add(type(type) + " " + index + " = " + of(Exprs.indexAt(loop, turn)) + ";");
    }
}
