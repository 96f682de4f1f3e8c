package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Type;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the names that clang gives to types, for an LP64 host. */
final class Types {
    private static final Pattern QUALIFIER = Pattern.compile("\\b(const|restrict|__restrict)\\b");
    private static final Pattern FIRST_EXTENT = Pattern.compile("[^\\[]*\\[(\\d+)].*");
    private static final Pattern VARIABLE_LENGTH = Pattern.compile("\\[\\d*+[^]]");
    private static final Pattern POINTER = Pattern.compile("[^\\[]*\\*[ a-z_]*(\\).*)?");
    private static final Map<String, Type> SCALARS = Map.ofEntries(
            Map.entry("_Bool", Type.U8),
            Map.entry("bool", Type.U8),
            Map.entry("char", Type.I8),
            Map.entry("signed char", Type.I8),
            Map.entry("unsigned char", Type.U8),
            Map.entry("short", Type.I16),
            Map.entry("unsigned short", Type.U16),
            Map.entry("int", Type.I32),
            Map.entry("unsigned int", Type.U32),
            Map.entry("long", Type.I64),
            Map.entry("unsigned long", Type.U64),
            Map.entry("long long", Type.I64),
            Map.entry("unsigned long long", Type.U64),
            Map.entry("float", Type.F32),
            Map.entry("double", Type.F64));

    private Types() {}

    static String unqualified(String type) {
        return QUALIFIER.matcher(type).replaceAll("").strip();
    }

    /** Null for what a kernel cannot hold, such as a pointer, a structure, a volatile or a long double. */
    static @Nullable Type scalar(String type) {
        Type plain = SCALARS.get(type);
        return plain != null ? plain : SCALARS.get(unqualified(type));
    }

    static Type require(String type) {
        Type scalar = scalar(type);
        if (scalar == null) {
            throw new Unsupported("uses a value of type " + type + ", which kernels lack");
        }
        return scalar;
    }

    static boolean isTruth(String type) {
        return Set.of("_Bool", "bool").contains(unqualified(type));
    }

    static boolean hasVariableLength(String type) {
        return VARIABLE_LENGTH.matcher(type).find();
    }

    static boolean isPointer(String type) {
        return POINTER.matcher(type).matches();
    }

    /** The number of elements of an array type, or -1 if that is not a constant. */
    static long extent(String type) {
        Matcher extent = FIRST_EXTENT.matcher(type);
        return extent.matches() ? Long.parseLong(extent.group(1)) : -1;
    }

    /** The size of a scalar or of an array of them. */
    static long size(String type, Map<String, String> typedefs) {
        int bracket = type.indexOf('[');
        if (bracket < 0 || extent(type) < 0) {
            String meaning = typedefs.get(unqualified(type));
            return meaning != null && !meaning.equals(unqualified(type))
                    ? size(meaning, Map.of())
                    : require(type).bytes();
        }
        return extent(type) * size(type.substring(0, bracket) + type.substring(type.indexOf(']') + 1), typedefs);
    }
}
