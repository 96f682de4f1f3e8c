package dev.heterodyne.parallelizer.c;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The program's own macros, as far as the output must agree with them. */
public final class Macros {
    private static final Pattern MARKER = Pattern.compile("# \\d+ \"(.*)\"([ \\d]*)");
    private static final Pattern DIRECTIVE = Pattern.compile("#(define|undef) (\\w+)(.*)");
    private static final Pattern NUMBER =
            Pattern.compile(" \\(?-?(\\d+[uUlL]*|(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?[fF]?)\\)?\\s*");
    private static final Pattern FEATURE = Pattern.compile("_\\w+_SOURCE|_FILE_OFFSET_BITS");

    private final SourceFile source;
    /** What follows each name: parameters, or a space and the body. */
    private final Map<String, String> definitions = new LinkedHashMap<>();

    private final Set<String> changing = new HashSet<>();
    private final Map<String, String> features = new LinkedHashMap<>();

    public Macros(SourceFile source) {
        this.source = source;
        boolean own = false;
        boolean afterSystemHeader = false;
        for (String line :
                source.preprocess().lines().filter(line -> line.startsWith("#")).toList()) {
            Matcher marker = MARKER.matcher(line);
            Matcher directive = DIRECTIVE.matcher(line);
            if (marker.matches()) {
                boolean predefined = marker.group(1).startsWith("<");
                own = marker.group(1).equals("<command line>")
                        || (!predefined && !marker.group(2).contains("3"));
                afterSystemHeader |= !predefined && !own;
            } else if (own && directive.matches()) {
                String name = directive.group(2);
                if (definitions.put(name, directive.group(3)) != null
                        || directive.group(1).equals("undef")) {
                    changing.add(name);
                } else if (!afterSystemHeader && isFeature(name)) {
                    features.put(name, directive.group(3));
                }
            }
        }
    }

    /** The feature test macros, which have to be defined before any system header is read. */
    public Map<String, String> features() {
        return features;
    }

    public static boolean isFeature(String name) {
        return FEATURE.matcher(name).matches();
    }

    public boolean defines(String name) {
        return definitions.containsKey(name);
    }

    /** The macros that are plain numbers and that the file uses, itself or through others. */
    public Map<String, String> usedNumbers() {
        Map<String, String> numbers = new TreeMap<>();
        Set<String> seen = new HashSet<>();
        Deque<SourceFile.Word> waiting = new ArrayDeque<>(source.words(0, Integer.MAX_VALUE));
        while (!waiting.isEmpty()) {
            String name = waiting.pop().text();
            String body = definitions.get(name);
            if (body != null && seen.add(name)) {
                waiting.addAll(SourceFile.words(body));
                if (NUMBER.matcher(body).matches() && !changing.contains(name) && !name.startsWith("_")) {
                    numbers.put(name, body.strip());
                }
            }
        }
        return numbers;
    }
}
