package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.IoSpecifier;
import dev.heterodyne.parallelizer.fortran.tree.IoVerb;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds an unformatted file that is opened, given or asked for one whole distributed array, and closed, and leaves the
 * transfer to the parallel I/O library. Node 0 still opens and closes it, so a missing file is reported as usual.
 */
final class ParallelFile {
    private static final Set<IoSpecifier> OPENING =
            Set.of(IoSpecifier.UNIT, IoSpecifier.FILE, IoSpecifier.FORM, IoSpecifier.STATUS);

    private ParallelFile() {}

    /** Whether the three steps are such an OPEN, READ or WRITE, and CLOSE. */
    static boolean matches(List<Step> steps) {
        return steps.size() == 3
                && steps.get(0).statement() instanceof Stmt.Io open
                && steps.get(1).statement() instanceof Stmt.Io transfer
                && steps.get(2).statement() instanceof Stmt.Io close
                && open.verb() == IoVerb.OPEN
                && close.verb() == IoVerb.CLOSE
                && (transfer.verb() == IoVerb.READ || transfer.verb() == IoVerb.WRITE)
                && OPENING.containsAll(open.specifiers().keySet())
                && open.specifiers().containsKey(IoSpecifier.FILE)
                && open.expressions().stream().noneMatch(Exprs::hasCall)
                && steps.get(0).layouts().isEmpty()
                && open.specifiers().get(IoSpecifier.FORM) instanceof Expr.StringLiteral form
                && form.value().strip().equalsIgnoreCase("UNFORMATTED")
                && transfer.specifiers().equals(close.specifiers())
                && close.specifiers().size() == 1
                && open.specifiers().entrySet().containsAll(close.specifiers().entrySet())
                && transfer.items().size() == 1
                && transfer.items().getFirst() instanceof Expr.Name(Symbol array)
                && !array.isDummy()
                && Stream.ofNullable(steps.get(1).layouts().get(array)).anyMatch(ParallelFile::isPlain);
    }

    /** The library knows blocks that are dealt out in turn, from an array's first element on. */
    private static boolean isPlain(Layout layout) {
        List<Axis> axes = layout.axes();
        return !axes.isEmpty()
                && !layout.isIrregular()
                && axes.size() == axes.getFirst().grid().rank()
                && IntStream.range(0, axes.size()).allMatch(k -> axes.get(k).dimension() == k)
                && layout.dimensions().stream()
                        .allMatch(extent -> extent.axis() == null
                                || extent.lower() + extent.offset()
                                        == extent.axis().lower());
    }

    static List<Stmt> transfer(List<Step> steps, Parts parts, Tables tables) {
        Stmt.Io open = (Stmt.Io) steps.get(0).statement();
        Map.Entry<Symbol, Layout> array =
                steps.get(1).layouts().entrySet().iterator().next();
        boolean writing = ((Stmt.Io) steps.get(1).statement()).verb() == IoVerb.WRITE;
        List<Stmt> code = new ArrayList<>(parts.use(steps.get(1).layouts(), _ -> !writing));
        code.add(Code.typed(
                "FILE",
                Code.name(parts.storage(array.getKey(), array.getValue())),
                tables.number(array.getValue()),
                Objects.requireNonNull(open.specifiers().get(IoSpecifier.FILE)),
                new Expr.LogicalLiteral(writing)));
        return code;
    }
}
