package dev.heterodyne.hsail.codegen;

import dev.heterodyne.hsail.model.Identifiers;
import java.util.HashMap;
import java.util.Map;

/** Hands out the identifiers of one scope: legal, distinct, and as like the source's names as they can be. */
final class Names {
    /** Well below the 1,024 characters that every HSAIL tool must take. */
    private static final int MAX_LENGTH = 200;

    /** For each name that is taken, the last suffix that was tried on it. */
    private final Map<String, Integer> taken = new HashMap<>();

    /** An identifier without its sigil. */
    String unique(String sourceName) {
        String stem = legal(sourceName);
        String name = stem;
        int suffix = taken.getOrDefault(stem, 0);
        while (taken.containsKey(name)) {
            name = stem + "_" + ++suffix;
        }
        taken.put(name, 0);
        taken.put(stem, suffix);
        return name;
    }

    private static String legal(String sourceName) {
        var name = new StringBuilder();
        for (int i = 0; i < Math.min(sourceName.length(), MAX_LENGTH); i++) {
            char c = sourceName.charAt(i);
            name.append(Identifiers.mayFollow(c) ? c : '_');
        }
        // The prefix __hsa is reserved, and a function must not pass for a kernel.
        boolean reserved = sourceName.startsWith("__hsa") || name.indexOf("__OpenCL_") == 0;
        if (name.isEmpty() || !Identifiers.mayStart(name.charAt(0)) || reserved) {
            name.insert(0, 'x');
        }
        return name.toString();
    }
}
