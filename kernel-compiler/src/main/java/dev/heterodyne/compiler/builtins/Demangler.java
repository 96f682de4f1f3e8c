package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the part of the Itanium C++ ABI's name mangling (section 5.1) that OpenCL C's built-ins need. */
final class Demangler {
    private static final int MAX_LANES = 16;
    private static final int SUBSTITUTION_RADIX = 36;
    private static final String ATOMIC = "U7_Atomic";

    /** A type that a later one may refer back to. A qualified type has a space before any pointer points to it. */
    private record Component(Element element, int lanes, Space space, boolean pointer) {}

    private final String symbol;
    private final List<Component> substitutions = new ArrayList<>();
    private int position;

    private Demangler(String symbol) {
        this.symbol = symbol;
    }

    /** Returns null for a name that no built-in could have. */
    static @Nullable Signature demangle(String symbol) {
        return new Demangler(symbol).signature();
    }

    private @Nullable Signature signature() {
        String name = accept("_Z") ? identifier() : null;
        if (name == null) {
            return null;
        }
        List<Parameter> parameters = new ArrayList<>();
        if (!accept("v")) {
            do {
                Component type = accept("P") ? pointer() : unqualified();
                if (type == null) {
                    return null;
                }
                parameters.add(new Parameter(type.element, type.lanes, type.pointer ? type.space : null));
            } while (position < symbol.length());
        }
        return position == symbol.length() ? new Signature(name, parameters) : null;
    }

    private @Nullable Component pointer() {
        int start = position;
        Space space = !symbol.startsWith(ATOMIC, position) && accept("U") ? space(identifier()) : Space.PRIVATE;
        accept("r");
        accept("V");
        accept("K");
        boolean qualified = position > start;
        Component target = accept("v") ? new Component(Element.OPAQUE, 1, Space.PRIVATE, false) : unqualified();
        if (space == null || target == null || target.pointer) {
            return null;
        }
        if (qualified) {
            target = remember(new Component(target.element, target.lanes, space, false));
        }
        return remember(new Component(target.element, target.lanes, target.space, true));
    }

    /** The numbers are SPIR's.  */
    private static @Nullable Space space(@Nullable String qualifier) {
        return switch (qualifier == null ? "" : qualifier) {
            case "AS1", "AS2", "CLglobal", "CLconstant" -> Space.GLOBAL;
            case "AS4", "CLgeneric" -> Space.FLAT;
            case "AS3", "CLlocal" -> Space.GROUP;
            case "AS0", "AS5", "CLprivate" -> Space.PRIVATE;
            default -> null;
        };
    }

    private @Nullable Component unqualified() {
        if (accept("S")) {
            int index = number(SUBSTITUTION_RADIX) + 1;
            return accept("_") && index < substitutions.size() ? substitutions.get(index) : null;
        }
        if (accept(ATOMIC)) {
            Element element = scalar();
            return element == null ? null : remember(new Component(element, 1, Space.PRIVATE, false));
        }
        if (accept("Dv")) {
            int lanes = number(10);
            Element element = accept("_") ? scalar() : null;
            boolean exists = lanes == 3 || (lanes >= 2 && lanes <= MAX_LANES && Integer.bitCount(lanes) == 1);
            return element != null && exists ? remember(new Component(element, lanes, Space.PRIVATE, false)) : null;
        }
        Element element = scalar();
        if (element != null) {
            return new Component(element, 1, Space.PRIVATE, false);
        }
        return identifier() == null ? null : remember(new Component(Element.OPAQUE, 1, Space.PRIVATE, false));
    }

    private @Nullable Element scalar() {
        if (accept("Dh")) {
            return Element.HALF;
        }
        Element element = switch (peek()) {
            case 'c', 'a' -> Element.CHAR;
            case 'h' -> Element.UCHAR;
            case 's' -> Element.SHORT;
            case 't' -> Element.USHORT;
            case 'i' -> Element.INT;
            case 'j' -> Element.UINT;
            case 'l' -> Element.LONG;
            case 'm' -> Element.ULONG;
            case 'f' -> Element.FLOAT;
            case 'd' -> Element.DOUBLE;
            default -> null;
        };
        if (element != null) {
            position++;
        }
        return element;
    }

    private @Nullable String identifier() {
        int length = number(10);
        if (length <= 0 || length > symbol.length() - position) {
            return null;
        }
        position += length;
        return symbol.substring(position - length, position);
    }

    /** Returns -1 if there is no digit. It stops growing once it is too large to count anything in the symbol. */
    private int number(int radix) {
        long value = -1;
        while (Character.digit(peek(), radix) >= 0) {
            value = Math.min(Math.max(value, 0) * radix + Character.digit(peek(), radix), Integer.MAX_VALUE - 1);
            position++;
        }
        return (int) value;
    }

    private Component remember(Component component) {
        substitutions.add(component);
        return component;
    }

    private char peek() {
        return position < symbol.length() ? symbol.charAt(position) : '\0';
    }

    private boolean accept(String text) {
        boolean found = symbol.startsWith(text, position);
        if (found) {
            position += text.length();
        }
        return found;
    }
}
