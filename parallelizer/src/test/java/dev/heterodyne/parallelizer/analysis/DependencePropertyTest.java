package dev.heterodyne.parallelizer.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the dependence tests with enumeration, on seeded random nests. */
class DependencePropertyTest {
    private static final int NESTS = Integer.getInteger("nests", 150);
    private static final Variable N = Variable.local("n", Type.I32);

    private record Touch(Access access, List<Long> indices, List<Long> element) {}

    private record Found(Site source, Ref from, Site sink, Ref to, Dependence.Kind kind, List<Direction> directions) {}

    @Test
    void noTestDeniesADependenceThatEnumerationFinds() {
        Map<DependenceTest, Integer> denials = new EnumMap<>(DependenceTest.class);
        for (int seed = 0; seed < NESTS; seed++) {
            Loop nest = new Generator(seed, true).nest();
            Set<Found> real = new HashSet<>();
            for (long n : new long[] {0, 1, 3, 4}) {
                real.addAll(enumerate(nest, n));
            }
            List<Access> accesses =
                    Access.toWrittenArrays(nest).values().iterator().next();
            var random = new Random(seed);
            for (Found dependence : real) {
                Access from = find(accesses, dependence.source(), dependence.from());
                Access to = find(accesses, dependence.sink(), dependence.to());
                List<Direction> order = new ArrayList<>();
                for (Direction direction : dependence.directions()) {
                    boolean reversed = Exprs.sign(from.loops().get(order.size()).step()) < 0;
                    order.add(random.nextInt(5) == 0 ? Direction.ANY : reversed ? reverse(direction) : direction);
                }
                // isl is a hundred times slower than the others.
                boolean withIsl = random.nextInt(16) == 0;
                assertThat(deniers(nest, from, to, order, withIsl))
                        .as("seed %d", seed)
                        .isEmpty();
                order.replaceAll(direction -> random.nextBoolean() ? Direction.SAME : reverse(direction));
                deniers(nest, from, to, order, false).stream()
                        .findFirst()
                        .ifPresent(test -> denials.merge(test, 1, Integer::sum));
            }
        }
        // A test that never denied anything would pass the above.
        assertThat(denials).containsKeys(DependenceTest.GCD, DependenceTest.BANERJEE, DependenceTest.TRIANGULAR);
    }

    private static Access find(List<Access> accesses, Site site, Ref ref) {
        return accesses.stream()
                .filter(access ->
                        access.statement().site() == site && access.ref().equals(ref))
                .findFirst()
                .orElseThrow();
    }

    private static Direction reverse(Direction direction) {
        return direction == Direction.BEFORE
                ? Direction.AFTER
                : direction == Direction.AFTER ? Direction.BEFORE : direction;
    }

    private static List<DependenceTest> deniers(
            Loop nest, Access from, Access to, List<Direction> order, boolean withIsl) {
        var problem = new Problem(from, to, order, Scope.EMPTY, Stmts.changedBy(List.of(nest)));
        if (withIsl) {
            problem.delinearize(null);
        }
        return Arrays.stream(DependenceTest.values())
                .filter(test -> (withIsl || test != DependenceTest.EXACT) && problem.isRuledOutBy(test))
                .toList();
    }

    @Test
    void withoutSymbolsTheAnswerIsExact() {
        assumeTrue(Isl.instance() != null, "isl is not installed");
        for (int seed = 0; seed < NESTS / 30; seed++) {
            Loop nest = new Generator(seed, false).nest();
            assertThat(summary(new Dependences(nest, Scope.EMPTY, null).all()))
                    .as("seed %d", seed)
                    .isEqualTo(enumerate(nest, 0));
        }
    }

    private static Set<Found> summary(List<Dependence> dependences) {
        return dependences.stream()
                .map(d -> new Found(d.source(), d.from(), d.sink(), d.to(), d.kind(), d.directions()))
                .collect(Collectors.toSet());
    }

    private static Set<Found> enumerate(Loop nest, long n) {
        List<Touch> trace = new ArrayList<>();
        run(
                nest,
                new HashMap<>(Map.of(N, n)),
                Access.toWrittenArrays(nest).values().iterator().next(),
                trace);
        Set<Found> found = new HashSet<>();
        for (List<Touch> touches :
                trace.stream().collect(Collectors.groupingBy(Touch::element)).values()) {
            for (int i = 0; i < touches.size(); i++) {
                for (Touch later : touches.subList(i + 1, touches.size())) {
                    Access from = touches.get(i).access();
                    Access to = later.access();
                    if (Dependences.kind(from, to) != null) {
                        found.add(new Found(
                                from.statement().site(),
                                from.ref(),
                                to.statement().site(),
                                to.ref(),
                                Dependences.kind(from, to),
                                directions(touches.get(i), later)));
                    }
                }
            }
        }
        return found;
    }

    private static List<Direction> directions(Touch source, Touch sink) {
        List<Direction> directions = new ArrayList<>();
        for (int depth = 0; depth < source.access().commonLoops(sink.access()); depth++) {
            long distance = (sink.indices().get(depth) - source.indices().get(depth))
                    * Exprs.sign(source.access().loops().get(depth).step());
            directions.add(distance > 0 ? Direction.BEFORE : distance == 0 ? Direction.SAME : Direction.AFTER);
        }
        return directions;
    }

    private static void run(Stmt statement, Map<Variable, Long> state, List<Access> accesses, List<Touch> trace) {
        if (statement instanceof Loop loop) {
            long step = value(loop.step(), state);
            long last = value(loop.last(), state);
            for (long i = value(loop.first(), state); step > 0 ? i <= last : i >= last; i += step) {
                state.put(loop.index(), i);
                loop.body().forEach(inner -> run(inner, state, accesses, trace));
            }
        } else if (statement instanceof If choice) {
            (value(choice.condition(), state) != 0 ? choice.then() : choice.otherwise())
                    .forEach(inner -> run(inner, state, accesses, trace));
        } else {
            for (Access access : accesses) {
                if (access.statement() == statement) {
                    trace.add(new Touch(
                            access,
                            access.loops().stream()
                                    .map(loop -> state.get(loop.index()))
                                    .toList(),
                            access.ref().subscripts().stream()
                                    .map(subscript -> value(subscript, state))
                                    .toList()));
                }
            }
        }
    }

    private static long value(Expr expr, Map<Variable, Long> state) {
        if (!(expr instanceof Binary binary)) {
            return expr instanceof Int number ? number.value() : state.get(((Ref) expr).variable());
        }
        long a = value(binary.left(), state);
        long b = value(binary.right(), state);
        return switch (binary.operator()) {
            case ADD -> a + b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case LESS -> a < b ? 1 : 0;
            case EQUAL -> a == b ? 1 : 0;
            default -> throw new AssertionError(binary);
        };
    }

    /** Imperfect nests with triangular bounds, strides, conditions, divisions and, if asked, a symbol. */
    private static final class Generator {
        private final Random random;
        private final boolean symbolic;
        private final Variable array;

        Generator(int seed, boolean symbolic) {
            random = new Random(seed * 7919L);
            this.symbolic = symbolic;
            var any = new Variable.Dimension(new Unknown(Type.I32), new Unknown(Type.I32));
            array = new Variable(
                    "a", Type.F32, Collections.nCopies(1 + random.nextInt(2), any), Variable.Storage.SHARED, null);
        }

        Loop nest() {
            return loop(List.of());
        }

        private Loop loop(List<Variable> outer) {
            Variable index = Variable.local("i" + outer.size(), Type.I32);
            List<Variable> indices =
                    Stream.concat(outer.stream(), Stream.of(index)).toList();
            Expr low = bound(outer, random.nextInt(3) - 1);
            Expr high = bound(outer, 1 + random.nextInt(4));
            int step = new int[] {1, 1, 1, 2, 3, -1, -2}[random.nextInt(7)];
            List<Stmt> body = new ArrayList<>();
            body.add(indices.size() < 3 && random.nextInt(3) > 0 ? loop(indices) : statement(indices));
            if (random.nextInt(3) == 0) {
                body.add(random.nextInt(2), statement(indices));
            }
            return new Loop(
                    new Site(0, null), index, step > 0 ? low : high, step > 0 ? high : low, Exprs.constant(step), body);
        }

        private Expr bound(List<Variable> outer, int constant) {
            Expr plain = Exprs.constant(constant);
            if (symbolic && random.nextInt(4) == 0) {
                return Exprs.binary(Operator.ADD, Ref.of(N), Exprs.constant(constant - 2));
            }
            if (outer.isEmpty() || random.nextBoolean()) {
                return plain;
            }
            Expr moving = Exprs.binary(
                    Operator.ADD, Ref.of(outer.get(random.nextInt(outer.size()))), Exprs.constant(constant / 2));
            return random.nextInt(4) > 0
                    ? moving
                    : Exprs.binary(random.nextBoolean() ? Operator.MIN : Operator.MAX, moving, plain);
        }

        private Stmt statement(List<Variable> indices) {
            var assign = new Assign(new Site(0, null), element(indices), element(indices));
            if (random.nextInt(4) > 0) {
                return assign;
            }
            Expr condition = Exprs.binary(
                    random.nextBoolean() ? Operator.LESS : Operator.EQUAL, linear(indices), linear(indices));
            return random.nextBoolean()
                    ? new If(new Site(0, null), condition, List.of(assign), List.of())
                    : new If(new Site(0, null), condition, List.of(), List.of(assign));
        }

        private Ref element(List<Variable> indices) {
            return new Ref(
                    array,
                    array.dimensions().stream().map(_ -> subscript(indices)).toList());
        }

        private Expr subscript(List<Variable> indices) {
            Expr value = linear(indices);
            return switch (random.nextInt(12)) {
                case 0 -> Exprs.binary(Operator.DIVIDE, value, Exprs.constant(2));
                case 1 -> Exprs.binary(Operator.REMAINDER, value, Exprs.constant(3));
                case 2, 3 -> symbolic ? flattened(indices) : value;
                default -> value;
            };
        }

        private Expr flattened(List<Variable> indices) {
            Expr row = Exprs.binary(Operator.MULTIPLY, Ref.of(indices.getFirst()), Ref.of(N));
            return Exprs.binary(Operator.ADD, row, linear(List.of(indices.getLast())));
        }

        private Expr linear(List<Variable> indices) {
            Expr sum = Exprs.constant(random.nextInt(5) - 2);
            for (Variable index : indices) {
                int factor = new int[] {0, 0, 1, 1, 1, -1, 2, 3}[random.nextInt(8)];
                sum = Exprs.binary(
                        Operator.ADD, sum, Exprs.binary(Operator.MULTIPLY, Exprs.constant(factor), Ref.of(index)));
            }
            return symbolic && random.nextInt(6) == 0 ? Exprs.binary(Operator.ADD, sum, Ref.of(N)) : sum;
        }
    }
}
