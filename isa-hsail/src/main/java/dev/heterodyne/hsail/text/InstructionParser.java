package dev.heterodyne.hsail.text;

import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.Role;
import dev.heterodyne.hsail.valid.InstructionRules;
import dev.heterodyne.hsail.valid.Invalid;
import dev.heterodyne.hsail.valid.ModuleBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads instructions and their operands. */
final class InstructionParser {
    private static final Pattern REGISTER = Pattern.compile("\\$([csdq])(0|[1-9]\\d{0,8})");
    private static final Map<String, Opcode> OPCODES =
            Arrays.stream(Opcode.values()).collect(Collectors.toMap(Opcode::mnemonic, opcode -> opcode));

    private final Tokens tokens;
    private final ConstantParser constants;
    private final ModuleBuilder module;

    /** What is left of the name that is being read. Each part starts with an underscore. */
    private String suffixes = "";

    InstructionParser(Tokens tokens, ConstantParser constants, ModuleBuilder module) {
        this.tokens = tokens;
        this.constants = constants;
        this.module = module;
    }

    /** The first word has been taken. */
    Instruction instruction(String word) throws Invalid {
        int line = tokens.line();
        String name = wholeName(word);
        String mnemonic = name.split("_", 2)[0];
        Opcode opcode = OPCODES.get(mnemonic);
        if (opcode == null) {
            throw new Invalid(UserFiles.excerpt(name)
                    + (module.namesVendor(mnemonic)
                            ? module.blameVendors()
                            : " is no instruction or directive of HSAIL"));
        }
        suffixes = name.substring(mnemonic.length());
        int length = takeSuffix("v2") ? 2 : takeSuffix("v3") ? 3 : takeSuffix("v4") ? 4 : 1;
        Instruction instruction = fields(opcode, name);
        instruction.setOperands(
                operands(instruction, InstructionRules.rowOf(instruction).roles()));
        if (instruction.vectorLength() != length) {
            throw new Invalid(name + " does not match its vector, for which it would be " + instruction.name());
        }
        instruction.setLine(line);
        return instruction;
    }

    /** Takes in the modifiers with parentheses, and what follows them. */
    private String wholeName(String word) throws Invalid {
        String name = word;
        for (int i = 0;
                i < Field.COUNT
                        && (name.endsWith("_align") || name.endsWith("_equiv") || name.endsWith("_width"))
                        && tokens.accept("(");
                i++) {
            name += "("
                    + (Character.isDigit((tokens.peek() + " ").charAt(0))
                            ? Integer.toUnsignedString((int) constants.integer())
                            : tokens.take())
                    + ")";
            tokens.expect(")");
            name += tokens.peek().startsWith("_") ? tokens.take() : "";
        }
        return name;
    }

    private boolean takeSuffix(String part) {
        boolean found = (suffixes + "_").startsWith("_" + part + "_");
        suffixes = found ? suffixes.substring(1 + part.length()) : suffixes;
        return found;
    }

    /** The value of a field if the name goes on with it, or else -1. Some values have two words. */
    private int takeValue(Field field) {
        String[] parts = suffixes.split("_", 4);
        for (int words = Math.min(2, parts.length - 1); words > 0; words--) {
            String part = words == 1 ? parts[1] : parts[1] + "_" + parts[2];
            int value = field.isParenthesized()
                    ? parenthesized(field, part)
                    : part.equals("none") || part.equals("default") || part.equals("flat") ? -1 : field.find(part);
            if (value >= 0 && takeSuffix(part)) {
                return value;
            }
        }
        return -1;
    }

    private static int parenthesized(Field field, String part) {
        String opening = field.name().toLowerCase(Locale.ROOT) + "(";
        if (!part.startsWith(opening) || part.indexOf(')') != part.length() - 1) {
            return -1;
        }
        String inside = part.substring(opening.length(), part.length() - 1);
        return field != Field.EQUIV ? field.find(inside) : inside.matches("\\d{1,3}") ? Integer.parseInt(inside) : -1;
    }

    private Instruction fields(Opcode opcode, String name) throws Invalid {
        Format format = InstructionTable.rows(opcode).getFirst().format();
        Map<Field, Integer> modifiers = new EnumMap<>(Field.class);
        for (Field field : format.spelled()) {
            int value = takeValue(field);
            if (value >= 0) {
                modifiers.put(field, value);
            }
        }
        var instruction = new Instruction(opcode, format == Format.MOD && modifiers.isEmpty() ? Format.BASIC : format);
        for (Field field : Format.TYPES) {
            if (field == Field.TYPE || format.stored().contains(field)) {
                instruction.set(field, Math.max(0, takeValue(field)));
            }
        }
        boolean complete = suffixes.isEmpty();
        for (Field field : instruction.format().spelled()) {
            int value = modifiers.getOrDefault(field, instruction.unspoken(field));
            complete &= value >= 0;
            instruction.set(field, value);
        }
        if (format == Format.MEM_FENCE) {
            instruction.set(Field.GROUP_SCOPE, instruction.get(Field.SCOPE));
        }
        if (!complete || InstructionTable.find(instruction) == null) {
            throw new Invalid("HSAIL has no instruction " + UserFiles.excerpt(name));
        }
        return instruction;
    }

    private List<Operand> operands(Instruction instruction, List<Role> roles) throws Invalid {
        List<Operand> operands = new ArrayList<>();
        if (roles.contains(Role.OUTPUTS)) {
            Operand target = operand(roles.get(1), instruction);
            Operand first = arguments();
            boolean both = tokens.peek().equals("(");
            operands.addAll(
                    List.of(both ? first : new Operand.Arguments(List.of()), target, both ? arguments() : first));
        }
        for (int i = operands.size(); i < roles.size(); i++) {
            Role role = roles.get(i);
            if (tokens.peek().equals(";")) {
                break;
            }
            if (i > 0 && role != Role.LABELS && role != Role.CALLEES && role != Role.SIGNATURE) {
                tokens.expect(",");
            }
            operands.add(operand(role, instruction));
        }
        if (tokens.peek().equals(",")) {
            throw new Invalid(instruction.name() + " takes only " + roles.size() + " operands");
        }
        return operands;
    }

    private Operand operand(Role role, Instruction instruction) throws Invalid {
        if (role == Role.ADDRESS) {
            return address(instruction.segment().addressBytes(module.header().large()));
        } else if (role == Role.LABELS || role == Role.CALLEES) {
            List<Named> targets = new ArrayList<>();
            tokens.expect("[");
            do {
                targets.add(module.lookUp(tokens.take()));
            } while (tokens.accept(","));
            tokens.expect("]");
            return new Operand.Targets(targets);
        } else if (!tokens.accept("(")) {
            return value(role.typeIn(instruction));
        }
        List<Operand> elements = new ArrayList<>();
        do {
            elements.add(value(role.typeIn(instruction)));
        } while (tokens.accept(","));
        tokens.expect(")");
        return new Operand.Vector(elements);
    }

    /** A register, a name, or a constant of a type. With no type, a constant has its own. */
    Operand value(DataType type) throws Invalid {
        String token = tokens.peek();
        if (token.startsWith("$")) {
            return register();
        } else if (token.startsWith("&") || token.startsWith("%") || token.startsWith("@")) {
            return new Operand.Reference(module.lookUp(tokens.take()));
        }
        return tokens.accept("WAVESIZE")
                ? Operand.WaveSize.INSTANCE
                : type == DataType.NONE ? constants.any() : constants.value(type);
    }

    private Operand.Register register() throws Invalid {
        String token = tokens.take();
        Matcher register = REGISTER.matcher(token);
        if (!register.matches()) {
            throw Tokens.expected("a register", token);
        }
        return new Operand.Register(
                RegisterKind.numbered("csdq".indexOf(register.group(1))), Integer.parseInt(register.group(2)));
    }

    private Operand arguments() throws Invalid {
        List<Symbol> symbols = new ArrayList<>();
        tokens.expect("(");
        while (!tokens.accept(")")) {
            if (!symbols.isEmpty()) {
                tokens.expect(",");
            }
            symbols.add(module.variable(tokens.take()));
        }
        return new Operand.Arguments(symbols);
    }

    private Operand address(int bytes) throws Invalid {
        Symbol symbol = null;
        tokens.expect("[");
        if (tokens.peek().startsWith("&") || tokens.peek().startsWith("%")) {
            symbol = module.variable(tokens.take());
            tokens.expect("]");
            if (!tokens.accept("[")) {
                return Operand.Address.of(symbol);
            }
        }
        Operand.Register register = tokens.peek().startsWith("$") ? register() : null;
        long offset =
                register == null || tokens.peek().equals("+") || tokens.peek().equals("-")
                        ? constants.signedInteger()
                        : 0;
        tokens.expect("]");
        return new Operand.Address(symbol, register, bytes == Long.BYTES ? offset : offset & 0xffff_ffffL);
    }
}
