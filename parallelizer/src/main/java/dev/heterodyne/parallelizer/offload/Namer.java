package dev.heterodyne.parallelizer.offload;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Hands out identifiers that differ from each other and from those that are taken. */
final class Namer {
    private final Predicate<String> taken;
    private final Set<String> given = new HashSet<>();

    Namer(Predicate<String> taken) {
        this.taken = taken;
    }

    /** Takes a name that is known to be safe. */
    String claim(String name) {
        given.add(name);
        return name;
    }

    String fresh(String wanted) {
        String plain =
                wanted.replace("[0]", "").replaceAll("\\W+", "_").replaceFirst("^(_|hd_|HD_|cl_|CL|cuda)", "v$1");
        String name = plain;
        for (int count = 2; given.contains(name) || taken.test(name); count++) {
            name = plain + "_" + count;
        }
        return claim(name);
    }
}
