package dev.heterodyne.compiler;

import java.util.ArrayList;
import java.util.List;

/**
 * The side table of a binary: what machine code forgets and a host needs.
 *
 * @param printfFormats the formats that the printf buffer refers to by number
 * @param variableBytes the room that the program's variables take in the global address space
 */
public record ProgramInfo(List<KernelSignature> kernels, List<String> printfFormats, long variableBytes) {
    private static final String HEADER = "opencl-program";
    private static final String VERSION = "1";
    private static final String KERNEL = "kernel";
    private static final String ARGUMENT = "argument";
    private static final String FORMAT = "printf";
    private static final String NON_UNIFORM = "non-uniform";
    private static final String VARIABLES = "variables";

    /**
     * Reads the table from a program's notes. Rows of other kinds are passed over, and a binary from another toolchain
     * has no kernels here.
     *
     * @throws IllegalArgumentException if the table is damaged or of a later version
     */
    public static ProgramInfo fromNotes(List<List<String>> notes) {
        List<KernelSignature> kernels = new ArrayList<>();
        List<String> formats = new ArrayList<>();
        List<KernelSignature.Argument> arguments = new ArrayList<>();
        boolean nonUniform = false;
        long variableBytes = 0;
        for (List<String> row : notes) {
            try {
                switch (row.isEmpty() ? "" : row.getFirst()) {
                    case HEADER -> checkVersion(row.get(1));
                    case ARGUMENT -> arguments.add(argument(row));
                    case KERNEL -> {
                        kernels.add(kernel(row, arguments, nonUniform));
                        arguments.clear();
                        nonUniform = false;
                    }
                    case NON_UNIFORM -> nonUniform = true;
                    case VARIABLES -> variableBytes = Long.parseUnsignedLong(row.get(1));
                    case FORMAT -> formats.add(row.get(1));
                    default -> {}
                }
            } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
                throw new IllegalArgumentException("bad row " + row + " in the side table: " + e.getMessage(), e);
            }
        }
        return new ProgramInfo(List.copyOf(kernels), List.copyOf(formats), variableBytes);
    }

    /** The rows that {@link #fromNotes} reads. A kernel's arguments and traits come before it. */
    public List<List<String>> toNotes() {
        List<List<String>> notes = new ArrayList<>();
        notes.add(List.of(HEADER, VERSION));
        for (KernelSignature kernel : kernels) {
            for (KernelSignature.Argument argument : kernel.arguments()) {
                notes.add(List.of(
                        ARGUMENT,
                        argument.name(),
                        argument.typeName(),
                        argument.qualifiers(),
                        argument.kind().name(),
                        Integer.toString(argument.offset()),
                        Integer.toString(argument.size())));
            }
            if (kernel.nonUniform()) {
                notes.add(List.of(NON_UNIFORM));
            }
            List<String> row = new ArrayList<>(
                    List.of(KERNEL, kernel.name(), kernel.attributes(), Boolean.toString(kernel.prints())));
            for (int size : kernel.requiredGroupSize()) {
                row.add(Integer.toString(size));
            }
            notes.add(row);
        }
        for (String format : printfFormats) {
            notes.add(List.of(FORMAT, format));
        }
        if (variableBytes != 0) {
            notes.add(List.of(VARIABLES, Long.toString(variableBytes)));
        }
        return notes;
    }

    private static void checkVersion(String version) {
        if (!version.equals(VERSION)) {
            throw new IllegalArgumentException("this release reads version " + VERSION);
        }
    }

    private static KernelSignature.Argument argument(List<String> row) {
        int offset = Integer.parseInt(row.get(5));
        int size = Integer.parseInt(row.get(6));
        if (offset < KernelSignature.HIDDEN_BYTES || size < 0 || offset + size < 0) {
            throw new IllegalArgumentException("the argument lies outside the kernarg block");
        }
        return new KernelSignature.Argument(row.get(1), row.get(2), row.get(3), kind(row.get(4)), offset, size);
    }

    /** Not {@code valueOf}, whose reflection start-up would pay for. */
    private static KernelSignature.Kind kind(String name) {
        for (KernelSignature.Kind kind : KernelSignature.Kind.values()) {
            if (kind.name().equals(name)) {
                return kind;
            }
        }
        throw new IllegalArgumentException("no such kind of argument");
    }

    private static KernelSignature kernel(
            List<String> row, List<KernelSignature.Argument> arguments, boolean nonUniform) {
        List<Integer> groupSize = row.size() == 4
                ? List.of()
                : List.of(Integer.parseInt(row.get(4)), Integer.parseInt(row.get(5)), Integer.parseInt(row.get(6)));
        return new KernelSignature(
                row.get(1),
                List.copyOf(arguments),
                groupSize,
                row.get(2),
                Boolean.parseBoolean(row.get(3)),
                nonUniform);
    }
}
