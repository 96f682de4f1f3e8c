package dev.heterodyne.compiler.builtins;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Takes apart a name that is built of pieces, such as {@code convert_int4_sat_rte}. */
final class NameReader {
    private static final int[] VECTOR_WIDTHS = {2, 3, 4, 8, 16};

    private String rest;

    NameReader(String name) {
        this.rest = name;
    }

    boolean accept(String piece) {
        boolean found = rest.startsWith(piece);
        if (found) {
            rest = rest.substring(piece.length());
        }
        return found;
    }

    /** Reads a vector width; one if there is none. */
    int width() {
        for (int width : VECTOR_WIDTHS) {
            if (accept(Integer.toString(width))) {
                return width;
            }
        }
        return 1;
    }

    /** Reads the name of an integer or floating-point type. */
    @Nullable
    Element element() {
        for (Element element : Element.values()) {
            if (element != Element.OPAQUE && accept(element.name().toLowerCase(Locale.ROOT))) {
                return element;
            }
        }
        return null;
    }

    String rest() {
        return rest;
    }
}
