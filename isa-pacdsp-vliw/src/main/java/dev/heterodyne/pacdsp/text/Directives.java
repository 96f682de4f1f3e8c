package dev.heterodyne.pacdsp.text;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.image.Kernel;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Remark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The assembler's directives. {@code .kernel} and what follows it are for people; the disassembler writes the others. */
final class Directives {
    private static final int MOST_ARGUMENT_BYTES = 4096;
    private static final int MOST_VARIABLES = 4096;

    private enum Parameter {
        GLOBAL,
        CONSTANT,
        LOCAL,
        VALUE
    }

    private enum Subject {
        ACCESS,
        ATOMIC,
        FENCE,
        VARIABLE
    }

    final Map<Integer, Remark> remarks = new HashMap<>();

    private final Tokens tokens;
    private final Image image;
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<Variable, Integer> localAddresses = new HashMap<>();
    private final List<KernelSignature> signatures = new ArrayList<>();

    // The latest .kernel, and what has been declared in it.
    private @Nullable Kernel open;
    private final List<Variable> own = new ArrayList<>();
    private final List<KernelSignature.Argument> arguments = new ArrayList<>();

    Directives(Tokens tokens, Image image) {
        this.tokens = tokens;
        this.image = image;
    }

    /** The address that a name such as {@code $group_id} stands for. */
    static @Nullable Integer predefined(String name) {
        for (Op op : name.startsWith("$") ? Op.values() : new Op[0]) {
            if (op.form() == Op.Form.GRID_QUERY && name.equalsIgnoreCase("$" + op)) {
                return Convention.addressOf(op, 0);
            }
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "$group" -> Convention.GROUP_BASE;
            case "$private" -> Convention.PRIVATE_BASE;
            case "$shared" -> Convention.SHARED_BASE;
            default -> null;
        };
    }

    void read(String directive) {
        switch (directive) {
            case ".version" -> {
                int version = tokens.size();
                if (version != Assembler.VERSION) {
                    throw tokens.error(
                            "the text has version " + version + ", and this release reads " + Assembler.VERSION);
                }
            }
            case ".kernel" -> kernel();
            case ".argument" -> argument();
            case ".variable" -> declare();
            case ".entry" -> entry();
            case ".remark" -> remarks.put(tokens.size(), remark());
            case ".relocate" ->
                image.data()
                        .relocations()
                        .add(new Program.Relocation(
                                variable(),
                                tokens.comma().number(0, Long.MAX_VALUE),
                                nextVariable(),
                                tokens.comma().number(Long.MIN_VALUE, Long.MAX_VALUE)));
            case ".note" -> {
                List<String> note = new ArrayList<>();
                for (boolean more = !tokens.atLineEnd(); more; more = tokens.accept(",")) {
                    note.add(tokens.string());
                }
                image.data().notes().add(note);
            }
            default -> throw tokens.error("there is no directive " + UserFiles.excerpt(directive));
        }
        if (!tokens.atLineEnd()) {
            throw tokens.unexpected("the end of the line");
        }
    }

    void label(String name) {
        if (image.labels().containsKey(name)) {
            throw tokens.error("the label " + UserFiles.excerpt(name) + " is defined twice");
        }
        image.label(name);
    }

    private void kernel() {
        closeKernel();
        String name = tokens.name();
        label(name);
        Kernel.Mode mode = tokens.accept(",") ? tokens.among(Kernel.Mode.values()) : Kernel.Mode.PLAIN;
        open = new Kernel(name, name, mode, List.of(), optionalSize(), optionalSize());
        own.add(new Variable("__hidden", Space.KERNARG, KernelSignature.HIDDEN_BYTES, Long.BYTES));
    }

    private int optionalSize() {
        return tokens.accept(",") ? tokens.size() : 0;
    }

    private void argument() {
        if (open == null) {
            throw tokens.error(".argument needs a .kernel before it");
        }
        String name = identifier();
        Parameter parameter = tokens.comma().among(Parameter.values());
        int size = switch (parameter) {
            case GLOBAL, CONSTANT -> Long.BYTES;
            case LOCAL -> Integer.BYTES;
            case VALUE -> tokens.accept(",") ? (int) tokens.number(1, MOST_ARGUMENT_BYTES) : Integer.BYTES;
        };
        var variable = new Variable(name.substring(1), Space.KERNARG, size, Integer.lowestOneBit(size));
        if (parameter != Parameter.VALUE) {
            variable.setPointee(parameter == Parameter.LOCAL ? Space.GROUP : Space.GLOBAL);
        }
        define(name, variable);
        String type = switch (size) {
            case 1 -> "char";
            case 2 -> "short";
            case 4 -> "int";
            case 8 -> "long";
            default -> "struct";
        };
        arguments.add(new KernelSignature.Argument(
                variable.name(),
                parameter == Parameter.VALUE ? type : "void*",
                "",
                KernelSignature.Kind.valueOf(parameter.name()),
                Layout.segmentBytes(own, Space.KERNARG) - size,
                size));
    }

    private void declare() {
        String id = identifier();
        Space space = tokens.comma().among(Space.values());
        long size = tokens.comma().number(0, Long.MAX_VALUE);
        int alignment = tokens.comma().size();
        boolean more = tokens.accept(",");
        boolean named = more && tokens.accept("name");
        var variable = new Variable(named ? tokens.string() : id.substring(1), space, size, alignment);
        for (more = named ? tokens.accept(",") : more; more; more = tokens.accept(",")) {
            if (tokens.accept("to")) {
                variable.setPointee(tokens.among(Space.values()));
            } else {
                tokens.expect("bytes");
                try {
                    variable.setInitializer(HexFormat.of().parseHex(tokens.string()));
                } catch (IllegalArgumentException e) {
                    throw tokens.error("bytes are pairs of hexadecimal digits");
                }
            }
        }
        define(id, variable);
    }

    private void define(String id, Variable variable) {
        String flaw = variables.put(id, variable) != null
                ? UserFiles.excerpt(id) + " is declared twice"
                : Image.flawOf(variable);
        if (flaw != null) {
            throw tokens.error(flaw);
        }
        Space space = variable.space();
        if (space == Space.GLOBAL || space == Space.READONLY) {
            image.data().variables().add(variable);
        } else if (open != null && space != Space.PRIVATE) {
            if (own.size() > MOST_VARIABLES) {
                throw tokens.error("a kernel has at most " + MOST_VARIABLES + " arguments and variables");
            }
            own.add(variable);
            int base = space == Space.GROUP ? Convention.GROUP_BASE : Convention.KERNARG_BASE;
            localAddresses.put(variable, base + Layout.segmentBytes(own, space) - (int) variable.size());
        }
    }

    private void entry() {
        String name = tokens.name();
        String label = tokens.comma().name();
        Kernel.Mode mode = tokens.comma().among(Kernel.Mode.values());
        int stackBytes = tokens.comma().size();
        int itemBytes = tokens.comma().size();
        List<Variable> listed = new ArrayList<>();
        while (tokens.accept(",")) {
            listed.add(variable());
        }
        image.kernels().add(new Kernel(name, label, mode, listed, stackBytes, itemBytes));
    }

    private Remark remark() {
        var location = new Location(
                tokens.comma().string(), tokens.comma().size(), tokens.comma().among(Location.Role.values()));
        if (!tokens.accept(",")) {
            return Remark.at(location);
        }
        Detail detail = switch (tokens.among(Subject.values())) {
            case ACCESS ->
                new Access(
                        tokens.comma().among(Space.values()),
                        tokens.comma().among(Cell.values()),
                        tokens.comma().size());
            case ATOMIC ->
                new Atomic(
                        tokens.comma().among(Space.values()), tokens.comma().among(Atomic.Kind.values()), ordering());
            case FENCE -> ordering();
            case VARIABLE -> nextVariable();
        };
        return new Remark(location, detail);
    }

    private Ordering ordering() {
        return new Ordering(
                tokens.comma().among(Ordering.Order.values()), tokens.comma().among(Ordering.Scope.values()));
    }

    private String identifier() {
        if (!tokens.peek().startsWith("@") || tokens.peek().length() == 1) {
            throw tokens.unexpected("a variable, such as @data");
        }
        return tokens.next();
    }

    private Variable nextVariable() {
        tokens.expect(",");
        return variable();
    }

    Variable variable() {
        String id = identifier();
        Variable variable = variables.get(id);
        if (variable == null) {
            throw tokens.error(UserFiles.excerpt(id) + " has not been declared");
        }
        return variable;
    }

    Operand addressOf(Variable variable, int addend, boolean upperHalf) {
        Integer local = localAddresses.get(variable);
        return local == null || upperHalf
                ? new Operand.Address(variable, addend, upperHalf)
                : new Operand.Constant(local + addend);
    }

    private void closeKernel() {
        Kernel kernel = open;
        if (kernel != null) {
            image.kernels()
                    .add(new Kernel(
                            kernel.name(),
                            kernel.entry(),
                            kernel.mode(),
                            own,
                            kernel.stackBytes(),
                            kernel.itemBytes()));
            signatures.add(new KernelSignature(kernel.name(), List.copyOf(arguments), List.of(), "", false, true));
            variables.values().removeIf(localAddresses::containsKey);
        }
        own.clear();
        arguments.clear();
        localAddresses.clear();
    }

    void finish() {
        closeKernel();
        if (!signatures.isEmpty()) {
            long variableBytes = image.data().variables().stream()
                    .filter(variable -> variable.space() == Space.GLOBAL)
                    .mapToLong(Variable::size)
                    .sum();
            image.data().notes().addAll(new ProgramInfo(signatures, List.of(), variableBytes).toNotes());
        }
    }
}
