package dev.heterodyne.parallelizer.spmd.choose;

import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.CommonArrays;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import dev.heterodyne.parallelizer.spmd.plan.Plan;
import dev.heterodyne.parallelizer.spmd.plan.Planner;
import dev.heterodyne.parallelizer.spmd.plan.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Searches for the distributions that the cost model likes best. Each candidate is planned as a node program would be,
 * so the search knows exactly which loops it would divide and which messages it would need.
 */
public final class Chooser {
    /** Statements planned in all, which bounds the time of the search. */
    private static final int BUDGET = 40_000;

    private static final int BLOCK_CYCLIC = 4;

    /** A change that complicates the program must save a twentieth. */
    private static final double WORTHWHILE = 0.95;

    /**
     * A program too small to gain is still divided, since that is what was asked for, unless it would lose more modelled
     * microseconds than this.
     */
    private static final double AFFORDABLE = 1e6;

    private record Trial(Choice choice, Plan plan, CostModel model, double cost) {}

    private final Program program;
    private final CommonArrays commons;
    private final Options options;
    private final Set<Symbol> arrays = new LinkedHashSet<>();
    private final Affinities affinities;
    private int trialsLeft;

    private Chooser(Program program, CommonArrays commons, Options options) {
        this.program = program;
        this.commons = commons;
        this.options = options;
        int statements = 1;
        for (Unit unit : program.units()) {
            statements += Program.all(unit.body()).size();
            for (Symbol array : unit.symbols().values()) {
                if (array.kind() == Symbol.Kind.VARIABLE
                        && array.isArray()
                        && !array.isDummy()
                        && Layout.whole(array, Constants::integer) != null
                        && commons.obstacle(unit, array) == null) {
                    arrays.add(commons.identity(array));
                }
            }
        }
        trialsLeft = Math.clamp(BUDGET / statements, 12, 300);
        affinities = new Affinities(program, commons, arrays);
    }

    public static Choice choose(Program program, CommonArrays commons, Options options) {
        return new Chooser(program, commons, options).choose();
    }

    private Choice choose() {
        Trial best = attempt(Choice.NONE);
        Set<Symbol> open = new LinkedHashSet<>(arrays);
        while (trialsLeft > 0 && affinities.busiest(open).isPresent()) {
            Symbol seed = affinities.busiest(open).orElseThrow();
            Choice before = best.choice();
            List<Trial> trials = candidates(seed, open).stream()
                    .map(group -> attempt(before.with(group)))
                    .sorted(Comparator.comparingDouble(Trial::cost))
                    .toList();
            Trial without = best;
            Trial winner = trials.stream()
                    .filter(trial -> isAcceptable(trial, without))
                    .findFirst()
                    .orElse(null);
            open.remove(seed);
            if (winner != null) {
                open.removeAll(winner.choice().layouts().keySet());
                best = withPhase(thinned(winner, seed), trials);
            }
        }
        Set<Symbol> refused = best.plan().replicated().keySet();
        best.choice().groups().forEach(group -> group.keySet().removeAll(refused));
        return best.choice();
    }

    private Trial attempt(Choice choice) {
        trialsLeft--;
        Plan plan = Planner.plan(program, commons, choice.source(commons), options);
        CostModel model = new CostModel(plan, options.nodes(), true);
        return new Trial(choice, plan, model, model.time() + model.room(arrays));
    }

    private boolean isAcceptable(Trial trial, Trial without) {
        return trial.cost() < without.cost()
                || (trial.cost() < without.cost() + AFFORDABLE && computation(trial) < 0.8 * computation(without));
    }

    private double computation(Trial trial) {
        return new CostModel(trial.plan(), options.nodes(), false).time();
    }

    private List<Map<Symbol, Layout>> candidates(Symbol seed, Set<Symbol> open) {
        List<Map<Symbol, Layout>> candidates = new ArrayList<>();
        List<Map<Symbol, Layout>> scattered = new ArrayList<>();
        // Later dimensions come first and win ties, since their sections are contiguous.
        for (int d = seed.rank() - 1; d >= 0; d--) {
            Map<Symbol, Integer> along =
                    affinities.align(new Affinities.Side(seed, d), side -> open.contains(side.array()));
            candidates.add(group(List.of(along), Directive.Pattern.BLOCK, 0));
            scattered.add(group(List.of(along), Directive.Pattern.CYCLIC, 1));
            scattered.add(group(List.of(along), Directive.Pattern.CYCLIC, BLOCK_CYCLIC));
            if (d > 0) {
                Map<Symbol, Integer> across = affinities.align(
                        new Affinities.Side(seed, d - 1),
                        side -> open.contains(side.array())
                                && along.getOrDefault(side.array(), -1) != side.dimension());
                candidates.add(group(List.of(across, along), Directive.Pattern.BLOCK, 0));
                scattered.add(group(List.of(across, along), Directive.Pattern.CYCLIC, 1));
            }
        }
        candidates.addAll(scattered);
        return candidates;
    }

    /** @param sides for each dimension of the grid, the dimension of each array that lies along it */
    private static Map<Symbol, Layout> group(List<Map<Symbol, Integer>> sides, Directive.Pattern pattern, int width) {
        Map<Symbol, Layout> group = new LinkedHashMap<>();
        Axis.Grid grid = new Axis.Grid(sides.size(), List.of());
        for (int k = 0; k < sides.size(); k++) {
            List<Layout.Extent> extents = sides.get(k).entrySet().stream()
                    .map(side -> whole(side.getKey()).dimensions().get(side.getValue()))
                    .toList();
            // An array much longer than the seed would push all of that onto the first nodes.
            int longest = 3 * extents.getFirst().size() / 2 + 4;
            IntSummaryStatistics ends = extents.stream()
                    .filter(extent -> extent.size() <= longest)
                    .flatMapToInt(extent -> IntStream.of(extent.lower(), extent.upper()))
                    .summaryStatistics();
            Axis axis = new Axis(grid, k, pattern, ends.getMin(), ends.getMax(), width, null);
            sides.get(k).forEach((array, d) -> {
                if (whole(array).dimensions().get(d).size() <= longest) {
                    group.put(array, group.getOrDefault(array, whole(array)).with(d, axis, 0));
                }
            });
        }
        return group;
    }

    private static Layout whole(Symbol array) {
        return Objects.requireNonNull(Layout.whole(array, Constants::integer));
    }

    /** Leaves out of the newest group the arrays that are better on every node. */
    private Trial thinned(Trial start, Symbol seed) {
        Trial best = start;
        List<Map<Symbol, Layout>> groups = start.choice().groups();
        Choice before =
                new Choice(groups.subList(0, groups.size() - 1), start.choice().phase());
        for (Symbol array : groups.getLast().keySet()) {
            if (trialsLeft > 0 && !array.equals(seed)) {
                Map<Symbol, Layout> fewer =
                        new LinkedHashMap<>(best.choice().groups().getLast());
                fewer.remove(array);
                Trial trial = attempt(before.with(fewer));
                best = trial.cost() < WORTHWHILE * best.cost() ? trial : best;
            }
        }
        return best;
    }

    /** Tries each rival of the newest group for the stretch of the main program where it does best. */
    private Trial withPhase(Trial start, List<Trial> rivals) {
        Trial best = start;
        Unit main = program.main().orElseThrow();
        Map<Symbol, Layout> own = start.choice().groups().getLast();
        List<List<Stmt>> blocks = new ArrayList<>(List.of(main.body()));
        Step.all(start.plan().main().steps())
                .filter(step -> step instanceof Step.Replicated && !(step.statement() instanceof Stmt.If))
                .forEach(loop -> blocks.addAll(loop.statement().bodies()));
        for (Trial rival : start.choice().phase() == null ? rivals : List.<Trial>of()) {
            Map<Symbol, Layout> layouts =
                    new LinkedHashMap<>(rival.choice().groups().getLast());
            layouts.keySet()
                    .removeIf(
                            array -> !own.containsKey(array) || !main.symbols().containsValue(array));
            boolean blocked = layouts.values().stream()
                    .flatMap(layout -> layout.axes().stream())
                    .noneMatch(Axis::isScattered);
            for (List<Stmt> block : blocked && !layouts.equals(own) ? blocks : List.<List<Stmt>>of()) {
                List<Stmt> run = bestRun(block, start, rival);
                if (trialsLeft > 0 && !run.isEmpty()) {
                    Trial trial = attempt(new Choice(
                            start.choice().groups(), new Choice.Phase(run.getFirst(), run.getLast(), layouts)));
                    best = trial.cost() < WORTHWHILE * best.cost() ? trial : best;
                }
            }
        }
        return best;
    }

    private static List<Stmt> bestRun(List<Stmt> block, Trial usual, Trial rival) {
        List<Stmt> best = List.of();
        double most = 0;
        double gain = 0;
        int first = 0;
        for (int last = 0; last < block.size(); last++) {
            if (gain <= 0) {
                first = last;
                gain = 0;
            }
            gain += usual.model().time(block.get(last)) - rival.model().time(block.get(last));
            if (gain > most) {
                most = gain;
                best = block.subList(first, last + 1);
            }
        }
        return best;
    }
}
