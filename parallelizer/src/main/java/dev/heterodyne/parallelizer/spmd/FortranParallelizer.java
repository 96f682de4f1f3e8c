package dev.heterodyne.parallelizer.spmd;

import dev.heterodyne.parallelizer.ParallelizeException;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.parse.FortranReader;
import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.choose.Annotator;
import dev.heterodyne.parallelizer.spmd.choose.Choice;
import dev.heterodyne.parallelizer.spmd.choose.Chooser;
import dev.heterodyne.parallelizer.spmd.emit.NodeProgram;
import dev.heterodyne.parallelizer.spmd.mapping.Directives;
import dev.heterodyne.parallelizer.spmd.plan.CommonArrays;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import dev.heterodyne.parallelizer.spmd.plan.Plan;
import dev.heterodyne.parallelizer.spmd.plan.Planner;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes HPF from sequential Fortran, and a node program from either. */
public final class FortranParallelizer {
    private final Supplier<List<Unit>> source;
    private final String file;
    private final Options options;

    /** The copy of the source that the verdicts are about. */
    private final Program judged;

    private final Verdicts verdicts;

    /** @param source reads the file afresh each time, since each stage changes the units that it is given */
    private FortranParallelizer(Supplier<List<Unit>> source, String file, Options options) {
        this.source = source;
        this.file = file;
        this.options = options;
        this.judged = new Program(source.get());
        this.verdicts = new Verdicts(judged);
        LoopDistribution.apply(judged, verdicts.restructurable());
    }

    public static Result parallelize(Request request) {
        FortranReader reader = new FortranReader(request.includeDirectories(), _ -> null);
        try {
            FortranParallelizer parallelizer = new FortranParallelizer(
                    () -> requireStatic(reader.read(request.source())),
                    request.source().toString(),
                    request.spmd());
            return request.output() == Request.Output.HPF ? parallelizer.toHpf() : parallelizer.toSpmd();
        } catch (FortranException e) {
            throw new ParallelizeException(String.valueOf(e.getMessage()));
        }
    }

    private static List<Unit> requireStatic(List<Unit> units) {
        for (Unit unit : units) {
            for (Symbol symbol : unit.symbols().values()) {
                if (symbol.isAllocatable()) {
                    throw symbol.place().error("a program with ALLOCATABLE arrays cannot be parallelized");
                }
            }
        }
        return units;
    }

    private Result toHpf() {
        List<Unit> units = judged.units();
        List<Result.LoopReport> reports = verdicts.report(Map.of());
        List<List<Stmt>> bodies = units.stream()
                .map(unit -> Verdicts.markIndependent(judged, unit, unit.body()))
                .toList();
        IntStream.range(0, units.size()).forEach(i -> units.get(i).setBody(bodies.get(i)));
        distribute(units, true);
        return new Result(bytes(Printer.print(units)), reports);
    }

    private Result toSpmd() {
        if (judged.main().isEmpty()) {
            throw new Place(file, 1).error("a node program needs a main program, and this file has none");
        }
        List<Unit> units = split();
        distribute(units, false);
        Program program = lowered(units);
        Plan plan = Planner.plan(program, new CommonArrays(program), Directives::read, options);
        return new Result(bytes(NodeProgram.write(plan, options)), verdicts.report(plan.remarks()));
    }

    /** A fresh copy of the source, with its loops distributed. */
    private List<Unit> split() {
        List<Unit> units = source.get();
        LoopDistribution.apply(new Program(units), verdicts.restructurable());
        return units;
    }

    /** Adds directives, unless the user has written some. */
    private void distribute(List<Unit> units, boolean partial) {
        boolean mapped = units.stream()
                .anyMatch(unit -> !unit.directives().isEmpty()
                        || Program.all(unit.body()).stream().anyMatch(Stmt.Remap.class::isInstance));
        if (mapped) {
            return;
        }
        List<Unit> copies = split();
        Program program = lowered(partial ? Completion.of(copies) : copies);
        CommonArrays commons = new CommonArrays(program);
        Choice choice = Chooser.choose(program, commons, options);
        IntStream.range(0, units.size()).forEach(i -> Annotator.annotate(units.get(i), copies.get(i), commons, choice));
    }

    private static Program lowered(List<Unit> units) {
        units.forEach(Lowering::apply);
        return new Program(units);
    }

    private static byte[] bytes(String program) {
        return program.getBytes(StandardCharsets.ISO_8859_1);
    }
}
