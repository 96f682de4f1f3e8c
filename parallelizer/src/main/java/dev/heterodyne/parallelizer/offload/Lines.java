package dev.heterodyne.parallelizer.offload;

/** Indented C. */
final class Lines {
    private static final String STEP = "    ";
    private static final int WIDTH = 116;

    private final StringBuilder text = new StringBuilder();
    private String indent;

    Lines(String indent) {
        this.indent = indent;
    }

    /** Adds a line. A long one is broken after a comma or before an operator, unless it has a string. */
    void add(String line) {
        String margin = indent;
        String rest = line;
        while (margin.length() + rest.length() > WIDTH && rest.indexOf('"') < 0 && rest.indexOf('\'') < 0) {
            int cut = breakPoint(rest, WIDTH - margin.length());
            if (cut <= 0) {
                break;
            }
            text.append(margin).append(rest, 0, cut).append('\n');
            rest = rest.substring(cut + 1);
            margin = indent + STEP + STEP;
        }
        text.append(line.isEmpty() ? "" : margin).append(rest).append('\n');
    }

    /** The last of the spaces that fit and are least deep in brackets, past the first third of the room. */
    private static int breakPoint(String line, int room) {
        int best = -1;
        int bestDepth = Integer.MAX_VALUE;
        int depth = 0;
        for (int at = 1; at < Math.min(room, line.length() - 1); at++) {
            char c = line.charAt(at);
            depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
            boolean gap = c == ' '
                    && (",;".indexOf(line.charAt(at - 1)) >= 0 || "+-*/&|?:".indexOf(line.charAt(at + 1)) >= 0);
            if (gap && at > room / 3 && depth <= bestDepth) {
                best = at;
                bestDepth = depth;
            }
        }
        return best;
    }

    void open(String head) {
        add(head.isEmpty() ? "{" : head + " {");
        indent += STEP;
    }

    /** Ends one block and starts the next, as for else. */
    void reopen(String word) {
        indent = indent.substring(0, indent.length() - STEP.length());
        open("} " + word);
    }

    void close() {
        close("");
    }

    void close(String tail) {
        indent = indent.substring(0, indent.length() - STEP.length());
        add("}" + tail);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
