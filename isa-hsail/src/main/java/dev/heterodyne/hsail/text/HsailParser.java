package dev.heterodyne.hsail.text;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.ControlKind;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Fbarrier;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Identifiers;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.valid.Invalid;
import dev.heterodyne.hsail.valid.ModuleBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads HSAIL text and checks it on the way. */
public final class HsailParser {
    /** What may come before a declaration, in this order. An alignment of zero is the natural one. */
    private record Qualifiers(boolean declaration, boolean program, boolean perAgent, int alignment, boolean constant) {
        boolean areForVariable() {
            return perAgent || alignment != 0 || constant;
        }
    }

    private final ModuleBuilder module = new ModuleBuilder();
    private final Tokens tokens;
    private final ConstantParser constants;
    private final InstructionParser instructions;
    private String sourceFile = "";

    private HsailParser(byte[] text) {
        tokens = new Tokens(text);
        constants = new ConstantParser(tokens);
        instructions = new InstructionParser(tokens, constants, module);
    }

    /** The file is what messages and the module call the text. */
    public static HsailModule parse(byte[] text, String file) throws BadCodeException {
        var parser = new HsailParser(text);
        try {
            while (parser.hasNext("")) {
                parser.statement();
            }
            return parser.module.finish(file);
        } catch (Invalid broken) {
            throw new BadCodeException(file + ":" + parser.tokens.line() + ": " + broken.getMessage());
        }
    }

    private boolean hasNext(String end) throws Invalid {
        for (String comment : tokens.takeComments()) {
            module.add(new Statement.Comment(comment));
        }
        return !tokens.accept(end);
    }

    private void statement() throws Invalid {
        if (tokens.peek().startsWith("@")) {
            Named label = module.lookUp(tokens.take());
            tokens.expect(":");
            module.add(label);
            return;
        }
        Qualifiers qualifiers = qualifiers();
        String word = tokens.take();
        Routine.Kind kind = routineKind(word);
        Invalid.unless(
                !qualifiers.areForVariable() || isVariable(word), "only a variable can have alloc, align or const");
        if (kind != null) {
            routine(new Routine(tokens.take(), kind, qualifiers.program(), qualifiers.declaration()));
        } else if (isVariable(word)) {
            module.add(variable(qualifiers, word));
        } else if (word.equals("fbarrier")) {
            var fbarrier = new Fbarrier(tokens.take());
            fbarrier.setLinkage(qualifiers.program(), qualifiers.declaration());
            module.add(fbarrier);
        } else if (qualifiers.declaration()
                || qualifiers.program()
                || word.isEmpty()
                || !Identifiers.mayStart(word.charAt(0))) {
            throw Tokens.expected("a declaration or an instruction", word);
        } else {
            module.add(directive(word));
        }
        tokens.expect(";");
    }

    private Qualifiers qualifiers() throws Invalid {
        boolean declaration = tokens.accept("decl");
        boolean program = tokens.accept("prog");
        boolean perAgent = tokens.accept("alloc");
        if (perAgent) {
            tokens.expect("(");
            tokens.expect("agent");
            tokens.expect(")");
        }
        return new Qualifiers(
                declaration,
                program,
                perAgent,
                tokens.accept("align") ? constants.alignment() : 0,
                tokens.accept("const"));
    }

    private Routine.@Nullable Kind routineKind(String word) throws Invalid {
        return switch (word) {
            case "kernel" -> Routine.Kind.KERNEL;
            case "function" -> Routine.Kind.FUNCTION;
            case "signature" -> Routine.Kind.SIGNATURE;
            case "indirect" -> {
                tokens.expect("function");
                yield Routine.Kind.INDIRECT_FUNCTION;
            }
            default -> null;
        };
    }

    private static boolean isVariable(String word) {
        return word.contains("_") && Segment.spelled(word.substring(0, word.indexOf('_'))) != null;
    }

    private Statement directive(String word) throws Invalid {
        for (ControlKind kind : ControlKind.values()) {
            if (kind.spelling().equals(word)) {
                return new Statement.Control(kind, kind.operands() == 0 ? List.of() : operands(kind.type()));
            }
        }
        return switch (word) {
            case "module" -> header();
            case "version" ->
                throw new Invalid(
                        "this is HSAIL from before version 1.0, whose modules start with the module directive");
            case "extension" -> new Statement.Extension(tokens.string().text());
            case "pragma" -> new Statement.Pragma(operands(DataType.NONE));
            case "loc" -> {
                int line = (int) constants.integer();
                int column = tokens.atString() || tokens.peek().equals(";") ? 1 : (int) constants.integer();
                sourceFile = tokens.atString() ? tokens.string().text() : sourceFile;
                yield new Statement.SourceLine(sourceFile, line, column);
            }
            default -> instructions.instruction(word);
        };
    }

    private List<Operand> operands(DataType type) throws Invalid {
        List<Operand> operands = new ArrayList<>();
        do {
            operands.add(tokens.atString() ? tokens.string() : instructions.value(type));
        } while (tokens.accept(","));
        return operands;
    }

    private Statement header() throws Invalid {
        String name = tokens.take();
        tokens.expect(":");
        int major = (int) constants.integer();
        tokens.expect(":");
        int minor = (int) constants.integer();
        Invalid.unless(major == 1 && minor == 0, "HSAIL version " + major + "." + minor + " is not 1.0");
        return new HsailModule.Header(
                name,
                choice("$full", "$base").equals("full"),
                choice("$large", "$small").equals("large"),
                Field.ROUND.value(choice("$default", "$near", "$zero")));
    }

    private String choice(String... words) throws Invalid {
        tokens.expect(":");
        String word = tokens.take();
        if (!List.of(words).contains(word)) {
            throw Tokens.expected(String.join(" or ", words), word);
        }
        return word.substring(1);
    }

    private void routine(Routine routine) throws Invalid {
        if (!routine.isKernel()) {
            formals(routine.outputs());
        }
        formals(routine.inputs());
        module.add(routine);
        if (routine.hasBody()) {
            tokens.expect("{");
            while (hasNext("}")) {
                if (tokens.accept("{")) {
                    argBlock();
                } else {
                    statement();
                }
            }
        }
        module.endRoutine();
    }

    private void argBlock() throws Invalid {
        module.add(Statement.ArgBlock.START);
        while (hasNext("}")) {
            if (tokens.accept("{")) {
                module.add(Statement.ArgBlock.START);
            } else {
                statement();
            }
        }
        module.add(Statement.ArgBlock.END);
    }

    private void formals(List<Symbol> symbols) throws Invalid {
        tokens.expect("(");
        while (!tokens.accept(")")) {
            if (!symbols.isEmpty()) {
                tokens.expect(",");
            }
            symbols.add(variable(qualifiers(), tokens.take()));
        }
    }

    private Symbol variable(Qualifiers qualifiers, String word) throws Invalid {
        String[] parts = word.split("_", 2);
        Segment segment = Segment.spelled(parts[0]);
        if (segment == null || parts.length < 2 || Field.TYPE.find(parts[1]) <= 0) {
            throw Tokens.expected("a segment and a type, such as global_u32", word);
        }
        DataType type = DataType.numbered(Field.TYPE.value(parts[1]));
        String name = List.of("[", ",", ")").contains(tokens.peek()) ? "" : tokens.take();
        boolean array = tokens.accept("[");
        long length = 0;
        if (array && !tokens.accept("]")) {
            length = constants.integer();
            Invalid.unless(length != 0, "an array cannot have 0 elements");
            tokens.expect("]");
        }
        Operand initializer = !tokens.accept("=") ? null : array ? constants.array(type) : constants.value(type);
        length = array && length == 0 && initializer != null ? initializer.size() / type.bytes() : length;
        var symbol = new Symbol(
                name,
                segment,
                type,
                array,
                length,
                qualifiers.alignment() == 0 ? type.bytes() : qualifiers.alignment());
        symbol.setLinkage(qualifiers.program(), qualifiers.declaration());
        symbol.qualify(qualifiers.constant(), qualifiers.perAgent());
        if (initializer != null) {
            symbol.setInitializer(initializer);
        }
        return symbol;
    }
}
