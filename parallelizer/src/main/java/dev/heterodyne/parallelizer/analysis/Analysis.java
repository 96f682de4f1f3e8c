package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import java.util.List;

/** The verdicts on the loops of one procedure. */
public final class Analysis {
    private final Procedure procedure;

    private Analysis(Procedure procedure) {
        this.procedure = procedure;
    }

    public static Analysis of(Procedure procedure) {
        return new Analysis(procedure);
    }

    /** One for each counted or while loop, in the order of the text. */
    public List<Verdict> verdicts() {
        return Stmts.all(procedure.body()).stream()
                .filter(statement -> statement instanceof Loop || statement instanceof While)
                .map(loop -> verdict(loop.site()))
                .toList();
    }

    public Verdict verdict(Site loop) {
        return Verdict.sequential(loop, "the dependence tests are not built yet");
    }

    /** The dependences between array elements within one run of a loop. */
    public List<Dependence> dependences(Site loop) {
        throw new UnsupportedOperationException("the dependence tests are not built yet");
    }
}
