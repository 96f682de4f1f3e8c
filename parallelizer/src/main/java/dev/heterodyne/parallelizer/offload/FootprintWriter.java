package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.c.Home;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the calls that tell the run-time support which parts of its arrays a region uses. */
final class FootprintWriter {
    private final Region region;
    private final HostNames names;
    private final Lines out;

    FootprintWriter(Region region, HostNames names, Lines out) {
        this.region = region;
        this.names = names;
        this.out = out;
    }

    void write(List<Variable> described) {
        Map<List<Stmt>, Set<String>> calls = new LinkedHashMap<>();
        List<Touch> touches = region.touches().stream()
                .filter(touch -> described.contains(touch.array()))
                .toList();
        for (Touch touch : touches) {
            if (touches.stream().noneMatch(other -> covers(other, touch))) {
                calls.computeIfAbsent(simplified(touch.around()), _ -> new LinkedHashSet<>())
                        .addAll(calls(touch));
            }
        }
        calls.forEach(this::write);
        Set<Variable> written = Stmts.written(region.row());
        for (Variable variable : described) {
            String handle = "&" + names.handle(variable);
            List<Expr> filled = variable.isScalar() || region.swaps().has(variable)
                    ? List.of()
                    : Overwriting.extents(region.row(), variable);
            if (variable.isScalar()) {
                String address = ", &" + names.of(Ref.of(variable));
                out.add("hd_use(" + handle + (written.contains(variable) ? ", HD_WRITE" : ", HD_READ")
                        + address.repeat(3) + ");");
            } else if (!filled.isEmpty() && region.home(variable).layout() == Home.Layout.BLOCK) {
                String count = filled.stream()
                        .map(size -> "hd_count_of(" + names.of(size) + ")")
                        .collect(Collectors.joining(" * "));
                out.add("hd_filled_first(" + handle + ", " + count + ");");
            }
        }
    }

    /** What is written is sent to the device too, unless it is filled first, so a write says all that a read does. */
    private static boolean covers(Touch wide, Touch narrow) {
        boolean sameElements = (wide.hasLoops()
                        ? wide.around().equals(narrow.around())
                        : !wide.around().containsAll(narrow.around())
                                || wide.around().equals(narrow.around()))
                && narrow.around().containsAll(wide.around())
                && wide.lows().equals(narrow.lows())
                && wide.highs().equals(narrow.highs());
        return !wide.equals(narrow)
                && wide.array() == narrow.array()
                && (wide.writes() || !narrow.writes())
                && (wide.sure() || !narrow.sure())
                && (sameElements || wide.equals(Touch.whole(wide.array(), wide.writes())));
    }

    /** Joins neighbouring guards. */
    private static List<Stmt> simplified(List<Stmt> around) {
        List<Stmt> frames = new ArrayList<>();
        Set<Expr> tested = new HashSet<>(Set.of(Exprs.ONE));
        for (Stmt frame : around) {
            if (!(frame instanceof If guard)) {
                frames.add(frame);
            } else if (tested.add(guard.condition())) {
                Expr earlier = !frames.isEmpty() && frames.getLast() instanceof If
                        ? ((If) frames.removeLast()).condition()
                        : Exprs.ONE;
                frames.add(Touch.guard(Exprs.and(earlier, guard.condition())));
            }
        }
        return frames;
    }

    private void write(List<Stmt> around, Set<String> calls) {
        var writer = new StatementWriter(out, names, _ -> {});
        for (Stmt frame : around) {
            out.open(
                    frame instanceof Loop loop
                            ? writer.header(loop, CodeText.type(loop.index().type()) + " ")
                            : "if (" + names.of(((If) frame).condition()) + ")");
        }
        calls.forEach(out::add);
        around.forEach(_ -> out.close());
    }

    private List<String> calls(Touch touch) {
        Variable array = touch.array();
        List<Expr> origin =
                new ArrayList<>(Collections.nCopies(array.dimensions().size(), Exprs.ZERO));
        String head = "hd_use(&" + names.handle(array);
        if (region.home(array).layout() == Home.Layout.ROWS) {
            origin.set(0, touch.lows().getFirst().subscripts().getFirst());
            head = "hd_use_row(&" + names.handle(array) + ", " + names.of(origin.getFirst());
        }
        String how = (touch.writes() ? "HD_WRITE" : "HD_READ") + (touch.sure() ? "" : " | HD_PERHAPS");
        List<String> calls = new ArrayList<>();
        for (int i = 0; i < Math.max(touch.lows().size(), touch.highs().size()); i++) {
            Ref low = touch.lows().get(Math.min(i, touch.lows().size() - 1));
            Ref high = touch.highs().get(Math.min(i, touch.highs().size() - 1));
            calls.add(head + ", " + how + ", &" + names.of(new Ref(array, origin)) + ", &" + names.of(low) + ", &"
                    + names.of(high) + ");");
        }
        return calls;
    }
}
