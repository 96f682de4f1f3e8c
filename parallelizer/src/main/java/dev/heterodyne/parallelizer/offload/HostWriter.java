package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.c.SourceStatement;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the host code that takes a region's place. The region's own text follows it, as the branch for the host. */
final class HostWriter {
    private final Region region;
    private final HostNames names;
    private final Function<Kernel, KernelWriter> kernels;
    private final Lines out;

    HostWriter(Region region, HostNames names, Function<Kernel, KernelWriter> kernels, String indent) {
        this.region = region;
        this.names = names;
        this.kernels = kernels;
        out = new Lines(indent);
    }

    /** Everything up to the region's own text, which two closing braces have to follow. */
    String write() {
        out.open("");
        List<Variable> described = described();
        described.stream().filter(names::isOwn).forEach(this::declare);
        described.forEach(this::describe);
        String all = described.stream()
                .map(variable -> "&" + names.handle(variable) + ", ")
                .collect(Collectors.joining());
        out.add("hd_array *hd_arrays[] = {" + all + "0};");
        new FootprintWriter(region, names, out).write(described);
        Expr holds = region.conditions().stream().reduce(Exprs.ONE, Exprs::and);
        out.open("if (hd_begin(hd_arrays, " + names.of(holds) + "))");
        Stmts.mentioned(region.plan()).stream()
                .filter(variable -> variable.isScalar() && names.isOwn(variable))
                .forEach(this::declare);
        new StatementWriter(out, names, this::writeOpaque).write(region.plan());
        out.add("hd_end(hd_arrays);");
        out.reopen("else");
        out.add("/* Too little data, or some of it overlaps: the code as it was written. */");
        return out.toString();
    }

    /** The arrays, and the scalars that a pointer may point to. */
    private List<Variable> described() {
        List<Variable> described = new ArrayList<>(region.arrays());
        Set<Variable> written = Stmts.written(region.row());
        for (Variable scalar : Stmts.mentioned(region.row())) {
            if (scalar.isScalar()
                    && !names.isOwn(scalar)
                    && region.arrays().stream()
                            .anyMatch(array -> scalar.mayPointInto(array)
                                    && (written.contains(scalar) || written.contains(array)))) {
                described.add(scalar);
            }
        }
        return described;
    }

    private void declare(Variable local) {
        out.add(CodeText.type(local.type()) + " " + names.name(local)
                + (local.isScalar() ? " = 0" : CodeText.extents(local, 0)) + ";");
    }

    private void describe(Variable variable) {
        String element = names.of(
                new Ref(variable, Collections.nCopies(variable.dimensions().size(), Exprs.ZERO)));
        String cell = variable.isScalar() || names.isOwn(variable)
                ? element
                : region.home(variable).spellCell();
        String kind = variable.isScalar() ? "HD_ON_HOST" : region.isShifted(variable) ? "HD_SHIFTED" : "HD_PLAIN";
        out.add("hd_array " + names.handle(variable) + " = hd_array_of(HD_SIZE_OF(" + element + ", "
                + CodeText.type(variable.type()) + "), sizeof " + cell + ", " + kind + ");");
    }

    private void writeOpaque(Stmt statement) {
        Kernel kernel = Kernel.of(statement);
        if (kernel != null) {
            launch(kernel, kernels.apply(kernel));
        } else if (statement.site().syntax() instanceof SourceStatement.Verbatim verbatim) {
            out.add(verbatim.text());
            List<Variable> pair = region.swaps().at(statement);
            if (!pair.isEmpty()) {
                out.add("hd_swap(&" + names.handle(pair.getFirst()) + ", &" + names.handle(pair.getLast()) + ");");
            }
        }
    }

    private void launch(Kernel kernel, KernelWriter writer) {
        String arguments =
                writer.arguments().stream().map(argument -> ", " + argument).collect(Collectors.joining());
        if (kernel.results().isEmpty() && !kernel.isLimited()) {
            // A kernel with no arguments has nothing to change.
            if (!arguments.isEmpty()) {
                out.add("HD_LAUNCH(" + writer.kernelName() + ", " + grid(kernel) + arguments + ");");
            }
            return;
        }
        out.open("");
        out.add("hd_grid hd_shape = " + grid(kernel) + ";");
        kernel.copied()
                .forEach(copy -> out.add("hd_reserve_copies(&" + names.handle(copy.variable()) + ", hd_shape);"));
        String type = writer.resultType();
        if (!kernel.results().isEmpty()) {
            out.add("typedef " + type + " hd_result;");
            out.add("hd_result *hd_part = (hd_result *) hd_reserve_results(sizeof *hd_part, hd_shape);");
        }
        out.add("HD_LAUNCH(" + writer.kernelName() + ", hd_shape" + arguments + ");");
        if (!kernel.results().isEmpty()) {
            out.add("hd_collect(sizeof *hd_part, hd_shape);");
            if (kernel.isParallel()) {
                out.open("for (size_t hd_n = 0; hd_n < hd_items(hd_shape); hd_n++, hd_part++)");
                combine(kernel, writer);
                out.close();
            } else {
                combine(kernel, writer);
            }
        }
        out.close();
    }

    private String grid(Kernel kernel) {
        List<Expr> sizes = kernel.levels().stream()
                .filter(level -> level.axis() >= 0)
                .sorted(Comparator.comparingInt(Kernel.Level::axis))
                .map(Kernel.Level::size)
                .toList();
        String grid =
                "hd_grid" + sizes.size() + "(" + sizes.stream().map(names::of).collect(Collectors.joining(", ")) + ")";
        if (!kernel.isLimited()) {
            return grid;
        }
        String most = kernel.copied().isEmpty() && Stmts.depth(kernel.nest().getFirst()) == 1
                ? names.of(sizes.getFirst()) + " < " + Planner.FEWEST_TERMS + " ? 1 : HD_MOST_ITEMS"
                : "HD_MOST_ITEMS";
        for (Verdict.Private copy : kernel.copied()) {
            most = "hd_most_copies(&" + names.handle(copy.variable()) + ", " + most + ")";
        }
        return "hd_limit(" + grid + ", " + most + ")";
    }

    /** Takes in one work-item's results. They come in the order of the work-items. */
    private void combine(Kernel kernel, KernelWriter writer) {
        Function<Variable, String> take =
                result -> names.of(Ref.of(result)) + " = hd_part->" + writer.name(result) + ";";
        for (Variable last : kernel.lastValues()) {
            out.add((kernel.isParallel() ? "if (hd_part->" + writer.flag(last) + ") " : "") + take.apply(last));
        }
        for (Verdict.Reduction reduction : kernel.reductions()) {
            Variable target = reduction.target().variable();
            String total = names.of(reduction.target());
            String part = "hd_part->" + writer.name(target);
            String combined = total + " " + reduction.operator().symbol() + " " + part;
            switch (reduction.operator()) {
                case MIN, MAX -> {
                    String better = part
                            + (reduction.operator() == Operator.MIN ? " <" : " >")
                            + (reduction.lastWins() ? "= " : " ")
                            + total;
                    String wanted = !reduction.companions().isEmpty()
                            ? "hd_part->" + writer.flag(target) + " && " + better
                            : target.type().isFloat() ? better + " || " + total + " != " + total : better;
                    out.open("if (" + wanted + ")");
                    Stream.concat(Stream.of(target), reduction.companions().stream())
                            .map(take)
                            .forEach(out::add);
                    out.close();
                }
                case AND, OR -> out.add("if (hd_part->" + writer.flag(target) + ") " + total + " = " + combined + ";");
                default -> out.add(total + " = hd_n == 0 ? " + part + " : " + combined + ";");
            }
        }
    }
}
