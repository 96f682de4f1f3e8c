package dev.heterodyne.parallelizer.c;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names in scope at a point: the innermost, and those before it. */
public record Names(
        String name, @Nullable Root root, @Nullable Names outer) {
    static final Names NONE = new Names("", null, null);

    Names with(Root declared) {
        return new Names(declared.name, declared, this);
    }

    public boolean has(String wanted) {
        return Stream.iterate(this, Objects::nonNull, Names::outer).anyMatch(names -> names.name.equals(wanted));
    }

    /** Whether a variable's name means that variable here. */
    public boolean shows(Root variable) {
        for (Names names = this; names != null; names = names.outer) {
            if (names.name.equals(variable.name)) {
                return names.root == variable;
            }
        }
        return false;
    }
}
