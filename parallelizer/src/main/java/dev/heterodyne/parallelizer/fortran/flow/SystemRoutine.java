package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The routines that compilers supply beyond the standard. None touches COMMON. */
public enum SystemRoutine {
    /** Its answer, or its effect on the outside, is the machine's: one node must make the call for all. */
    EXTERNAL_STATE("SECOND SECNDS ETIME DTIME TIME CPU_TIME SYSTEM_CLOCK DATE_AND_TIME ITIME IDATE FDATE RANDOM_NUMBER"
            + " RANDOM_SEED GETARG GET_COMMAND_ARGUMENT GETENV FLUSH SYSTEM"),
    /** The same calls give the same answers in every process. */
    REPEATABLE("RAND RAN IRAND SRAND IARGC COMMAND_ARGUMENT_COUNT ABORT"),
    ENDING("EXIT");

    private final String names;

    SystemRoutine(String names) {
        this.names = " " + names + " ";
    }

    /** Null for a dummy, for one that the program defines, and for any other name. */
    public static @Nullable SystemRoutine of(Program program, Symbol procedure) {
        if (procedure.isDummy() || program.callee(procedure) != null) {
            return null;
        }
        return Arrays.stream(values())
                .filter(kind -> kind.names.contains(" " + procedure.name() + " "))
                .findFirst()
                .orElse(null);
    }

    public static boolean isOne(Program program, Symbol procedure) {
        return of(program, procedure) != null;
    }
}
