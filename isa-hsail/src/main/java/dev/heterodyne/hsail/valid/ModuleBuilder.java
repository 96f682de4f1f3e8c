package dev.heterodyne.hsail.valid;

import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Identifiers;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a module's statements in order and checks each. What it gives can be printed and linked without more checks. */
public final class ModuleBuilder {
    private static final String IMAGE = "IMAGE";
    private static final String CORE = "CORE";
    private static final String NO_HEADER = "a module starts with the module directive";

    private final List<Statement> entries = new ArrayList<>();
    private final Set<String> extensions = new LinkedHashSet<>();
    private final PragmaRules pragmas = new PragmaRules();

    /** Each name's definition, or else its first declaration. */
    private final Map<String, Named> names = new LinkedHashMap<>();

    private HsailModule.@Nullable Header header;
    private @Nullable Body body;
    private boolean pastExtensions;

    public HsailModule.Header header() throws Invalid {
        if (header == null) {
            throw new Invalid(NO_HEADER);
        }
        return header;
    }

    /** Whether the module has named an extension of a vendor, as in "amd:gcn". */
    public boolean namesVendor(String vendor) {
        return extensions.stream().anyMatch(name -> name.startsWith(vendor + ":"));
    }

    /** What to say after the name of an instruction that is not HSAIL's own. */
    public String blameVendors() {
        return extensions.stream()
                .filter(name -> !name.equals(IMAGE))
                .limit(4)
                .map(name -> " \"" + UserFiles.excerpt(name) + "\"")
                .collect(Collectors.joining(",", " belongs to the vendor extension", ", which is not supported"));
    }

    /** What an identifier stands for here. Only a label may be used before it is declared. */
    public Named lookUp(String name) throws Invalid {
        Named named = name.startsWith("&") ? names.get(name) : body == null ? null : body.lookUp(name);
        if (named == null) {
            throw new Invalid(UserFiles.excerpt(name) + " is not declared here");
        }
        return named;
    }

    public Symbol variable(String name) throws Invalid {
        if (lookUp(name) instanceof Symbol symbol) {
            return symbol;
        }
        throw new Invalid(name + " is not a variable");
    }

    /** A routine comes with its arguments, and is followed by its body and {@link #endRoutine}. */
    public void add(Statement statement) throws Invalid {
        Invalid.unless(
                header != null || !(statement instanceof Linkable || statement instanceof Statement.Extension),
                NO_HEADER);
        if (statement instanceof Instruction instruction) {
            Invalid.unless(body != null, "an instruction must stand in a kernel or function");
            InstructionRules.check(instruction, header(), extensions.contains(IMAGE));
        } else if (statement instanceof Statement.SourceLine line) {
            Invalid.unless(line.line() != 0 && line.column() != 0, "lines and columns count from 1");
        } else if (statement instanceof Statement.Pragma pragma) {
            Invalid.unless(!pragma.operands().isEmpty(), "a pragma needs an operand");
            pragmas.check(pragma, body != null);
        } else if (statement instanceof Statement.Comment comment) {
            Invalid.unless(comment.text().startsWith("//"), "a comment starts with //");
        } else if (statement instanceof Symbol symbol) {
            check(symbol, body == null ? VariableRules.Place.MODULE : body.place());
        }
        if (body != null) {
            body.add(statement);
        } else {
            addAtModuleScope(statement);
            entries.add(statement);
        }
    }

    private void addAtModuleScope(Statement statement) throws Invalid {
        if (statement instanceof HsailModule.Header first) {
            Invalid.unless(header == null, "there is a module directive already");
            int round = first.rounding();
            Invalid.unless(
                    round >= Field.ROUND.value("default") && round <= Field.ROUND.value("zero"),
                    "the default rounding must be $default, $near or $zero");
            requireName(first, '&');
            header = first;
            names.put(first.name(), first);
        } else if (statement instanceof Statement.Extension extension) {
            Invalid.unless(!pastExtensions, "extensions come before all variables, kernels and functions");
            extensions.add(extension.name());
            Invalid.unless(
                    extensions.size() == 1 || !extensions.contains(CORE), "the extension CORE excludes all others");
        } else if (statement instanceof Linkable linkable) {
            pastExtensions = true;
            declare(linkable);
            if (linkable instanceof Routine routine) {
                begin(routine);
            }
        } else if (statement instanceof Label
                || statement instanceof Statement.Control
                || statement instanceof Statement.ArgBlock) {
            throw new Invalid("labels, arg blocks and control directives must stand in a kernel or function");
        }
    }

    private void declare(Linkable linkable) throws Invalid {
        requireName(linkable, '&');
        Named earlier = names.putIfAbsent(linkable.name(), linkable);
        if (earlier == null) {
            return;
        }
        if (!(earlier instanceof Linkable other) || !(other.isDeclaration() || linkable.isDeclaration())) {
            throw new Invalid(linkable.name() + " is defined twice");
        }
        Invalid.unless(
                other.agreesWith(linkable) && other.isExported() == linkable.isExported(),
                linkable,
                "differs from its earlier declaration");
        if (!linkable.isDeclaration()) {
            names.put(linkable.name(), linkable);
        }
    }

    private void begin(Routine routine) throws Invalid {
        boolean signature = routine.kind() == Routine.Kind.SIGNATURE;
        Invalid.unless(routine.outputs().size() <= (routine.isKernel() ? 0 : 1), routine, "has too many outputs");
        Invalid.unless(routine.inputs().size() <= Character.MAX_VALUE, routine, "has more than 65535 inputs");
        Invalid.unless(
                !signature || !(routine.isDeclaration() || routine.isExported()),
                routine,
                "is a signature, which has no linkage");
        var opened = new Body(routine);
        List<Symbol> formals = new ArrayList<>(routine.outputs());
        formals.addAll(routine.inputs());
        for (Symbol formal : formals) {
            check(
                    formal,
                    routine.isKernel() ? VariableRules.Place.KERNEL_ARGUMENT : VariableRules.Place.FUNCTION_ARGUMENT);
            boolean mayBeOpen = !routine.isKernel()
                    && !routine.inputs().isEmpty()
                    && formal == routine.inputs().getLast();
            Invalid.unless(
                    mayBeOpen || !formal.hasOpenSize(),
                    formal,
                    "needs a size, which only a function's last input may lack");
            if (!signature || !formal.name().isEmpty()) {
                opened.define(formal);
            }
        }
        body = opened;
    }

    private void check(Symbol symbol, VariableRules.Place place) throws Invalid {
        VariableRules.check(symbol, place);
        InstructionRules.checkType(symbol.type(), header(), extensions.contains(IMAGE));
    }

    public void endRoutine() throws Invalid {
        Objects.requireNonNull(body).end();
        body = null;
    }

    public HsailModule finish(String file) throws Invalid {
        for (Named named : names.values()) {
            if (named instanceof Linkable linkable) {
                Invalid.unless(
                        linkable.isExported() || !linkable.isDeclaration(),
                        named,
                        "is declared with module linkage, and never defined");
            }
        }
        return new HsailModule(header(), entries, file);
    }

    static void requireName(Named named, char sigil) throws Invalid {
        String name = named.name();
        if (!Identifiers.isLegal(name, sigil) || name.startsWith("__hsa", 1)) {
            throw new Invalid("\"" + UserFiles.excerpt(name) + "\" must be an identifier that starts with " + sigil
                    + ", and not with " + sigil + "__hsa");
        }
    }
}
