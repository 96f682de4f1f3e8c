package dev.heterodyne.hsail.model;

import java.util.ArrayList;
import java.util.List;

/** The definition of a kernel or a function. */
public final class Routine implements Named {
    /** Our own limit on nested calls, which run on the host's stack. */
    public static final int MAX_CALL_DEPTH = 64;

    private static final String OPENCL_PREFIX = "&__OpenCL_";
    private static final String OPENCL_SUFFIX = "_kernel";

    private final String name;
    private final boolean kernel;
    private final boolean exported;
    private final List<Symbol> outputs = new ArrayList<>();
    private final List<Symbol> inputs = new ArrayList<>();
    private final List<Statement> body = new ArrayList<>();

    public Routine(String name, boolean kernel, boolean exported) {
        this.name = name;
        this.kernel = kernel;
        this.exported = exported;
    }

    /** The identifier that AMD's compiler gives an OpenCL kernel. */
    public static String openClIdentifier(String plainName) {
        return OPENCL_PREFIX + plainName + OPENCL_SUFFIX;
    }

    @Override
    public String name() {
        return name;
    }

    /** The name without its sigil, and without what {@link #openClIdentifier} adds. */
    public String plainName() {
        int end = name.length() - OPENCL_SUFFIX.length();
        if (kernel && end > OPENCL_PREFIX.length() && name.startsWith(OPENCL_PREFIX) && name.endsWith(OPENCL_SUFFIX)) {
            return name.substring(OPENCL_PREFIX.length(), end);
        }
        return name.substring(1);
    }

    public boolean isKernel() {
        return kernel;
    }

    /** Whether it has program linkage. */
    public boolean isExported() {
        return exported;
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
}
