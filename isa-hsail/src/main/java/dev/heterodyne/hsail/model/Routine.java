package dev.heterodyne.hsail.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A kernel, a function or a signature. */
public final class Routine extends Linkable {
    /** The kinds of routine, as the text spells them. */
    public enum Kind {
        KERNEL,
        FUNCTION,
        INDIRECT_FUNCTION,
        SIGNATURE;

        public String spelling() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    private static final String OPENCL_PREFIX = "&__OpenCL_";
    private static final String OPENCL_SUFFIX = "_kernel";

    private final Kind kind;
    private final List<Symbol> outputs = new ArrayList<>();
    private final List<Symbol> inputs = new ArrayList<>();
    private final List<Statement> body = new ArrayList<>();

    public Routine(String name, Kind kind, boolean exported, boolean declaration) {
        super(name);
        this.kind = kind;
        setLinkage(exported, declaration);
    }

    /** The identifier that AMD's compiler gives an OpenCL kernel. */
    public static String openClIdentifier(String plainName) {
        return OPENCL_PREFIX + plainName + OPENCL_SUFFIX;
    }

    /** The name without its sigil, and without what {@link #openClIdentifier} adds. */
    public String plainName() {
        String name = name();
        int end = name.length() - OPENCL_SUFFIX.length();
        if (isKernel()
                && end > OPENCL_PREFIX.length()
                && name.startsWith(OPENCL_PREFIX)
                && name.endsWith(OPENCL_SUFFIX)) {
            return name.substring(OPENCL_PREFIX.length(), end);
        }
        return name.substring(1);
    }

    public Kind kind() {
        return kind;
    }

    public boolean isKernel() {
        return kind == Kind.KERNEL;
    }

    public boolean hasBody() {
        return !isDeclaration() && kind != Kind.SIGNATURE;
    }

    /** At most one. */
    public List<Symbol> outputs() {
        return outputs;
    }

    public List<Symbol> inputs() {
        return inputs;
    }

    public List<Statement> body() {
        return body;
    }

    @Override
    public boolean agreesWith(Linkable other) {
        return other instanceof Routine that && kind == that.kind && hasArgumentsOf(that);
    }

    public boolean hasArgumentsOf(Routine other) {
        return agree(outputs, other.outputs) && agree(inputs, other.inputs);
    }

    private static boolean agree(List<Symbol> first, List<Symbol> second) {
        boolean same = first.size() == second.size();
        for (int i = 0; same && i < first.size(); i++) {
            same = first.get(i).agreesWith(second.get(i));
        }
        return same;
    }
}
