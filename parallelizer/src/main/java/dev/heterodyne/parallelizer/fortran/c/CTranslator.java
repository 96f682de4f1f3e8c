package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Translates a whole program into one file of GNU C, which includes nothing and needs only the run-time library. */
public final class CTranslator {
    /** Warnings about C that the user never wrote would mean nothing to them. */
    private static final String QUIET = "#pragma clang diagnostic ignored \"-Weverything\"\n";

    private CTranslator() {}

    /**
     * The units are used up: read them again for any other purpose.
     *
     * @param libraryHas whether a function of that C name will be linked in
     */
    public static String translate(List<Unit> units, Predicate<String> libraryHas) {
        if (units.stream().noneMatch(unit -> unit.kind() == Unit.Kind.PROGRAM)) {
            throw new FortranException(units.getFirst().place().file() + ": there is no Fortran main program");
        }
        Linkage linkage = new Linkage(libraryHas);
        units.forEach(linkage::define);
        StringBuilder functions = new StringBuilder();
        for (Unit unit = linkage.nextUnit(); unit != null; unit = linkage.nextUnit()) {
            functions.append(new UnitTranslator(unit, linkage).translate());
        }
        return QUIET + header() + linkage.declarations() + linkage.initialValues.table("f_data") + functions
                + "int main(int count, char **words) { f_start(count, words, f_data); " + UnitTranslator.MAIN
                + "(); f_exit(0); }\n";
    }

    private static String header() {
        try (InputStream stream = Objects.requireNonNull(CTranslator.class.getResourceAsStream("fortran.h"))) {
            return new String(stream.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
