package dev.heterodyne.core.ir.text;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the lines between a function's braces. */
final class BodyParser {
    private record Operand(Line line, String word, Instr user, int index) {}

    private final Function function;
    private final List<Line> lines;
    private final Map<String, Variable> locals = new HashMap<>();
    private final Map<String, Block> blocks = new HashMap<>();
    private final Map<String, Instr> values = new HashMap<>();

    /** Resolved at the end, since a value may be used above its definition. */
    private final List<Operand> operands = new ArrayList<>();

    BodyParser(Function function, Line header, List<String> paramNames, List<Line> lines) {
        this.function = function;
        this.lines = lines;
        for (int i = 0; i < paramNames.size(); i++) {
            IrParser.define(header, values, paramNames.get(i), function.params().get(i));
        }
    }

    void parse(Map<String, Variable> globals, Map<String, Function> functions) {
        for (Line line : lines) {
            if (line.peek().endsWith(":")) {
                IrParser.define(line, blocks, labelOf(line.peek()), function.newBlock());
            }
        }
        Block block = null;
        for (Line line : lines) {
            if (line.peek().endsWith(":")) {
                block = blocks.get(labelOf(line.word()));
            } else if (block != null) {
                if (block.isTerminated()) {
                    throw line.error("an instruction follows the end of its block");
                }
                block.append(instr(line, globals, functions));
            } else if (line.accept("slot")) {
                function.newSlot(line.keyword(Type.class));
            } else {
                function.variables().add(IrParser.variable(line, locals));
            }
            line.expectEnd();
        }
        for (Operand operand : operands) {
            operand.user().setArg(operand.index(), value(operand.line(), operand.word()));
        }
    }

    private static String labelOf(String word) {
        return word.substring(0, word.length() - 1);
    }

    private Instr instr(Line line, Map<String, Variable> globals, Map<String, Function> functions) {
        String name = line.peek().startsWith("%") ? line.word() : null;
        if (name != null) {
            line.expect("=");
        }
        Op op = line.keyword(Op.class);
        Type type = name == null ? Type.VOID : line.keyword(Type.class);
        long immediate = IrPrinter.hasImmediate(op) ? line.number() : 0;
        Detail detail = switch (op) {
            case LOAD, STORE -> new Access(line.keyword(Space.class), line.keyword(Cell.class));
            case ATOMIC -> new Atomic(line.keyword(Space.class), line.keyword(Atomic.Kind.class), ordering(line));
            case TO_FLAT, FROM_FLAT, POINTS_INTO -> line.keyword(Space.class);
            case FENCE -> ordering(line);
            case ADDRESS_OF -> IrParser.lookUp(line, locals.containsKey(line.peek()) ? locals : globals);
            case CALL -> IrParser.lookUp(line, functions);
            default -> null;
        };
        List<String> args = new ArrayList<>();
        List<Block> named = new ArrayList<>();
        boolean namesBlocks = op == Op.PHI || op.form() == Op.Form.TERMINATOR;
        while (line.hasMore() && !line.peek().equals("at")) {
            if (namesBlocks && !line.peek().startsWith("%") && !line.peek().contains(":")) {
                named.add(IrParser.lookUp(line, blocks));
            } else {
                args.add(line.word());
            }
        }
        Location location = line.accept("at") ? new Location(line.string(), line.smallNumber()) : Location.UNKNOWN;
        Instr instr = function.create(op, type, immediate, detail, location, new Instr[args.size()]);
        instr.setBlocks(named.toArray(new Block[0]));
        for (int i = 0; i < args.size(); i++) {
            operands.add(new Operand(line, args.get(i), instr, i));
        }
        if (name != null) {
            IrParser.define(line, values, name, instr);
        }
        return instr;
    }

    private static Ordering ordering(Line line) {
        return new Ordering(line.keyword(Ordering.Order.class), line.keyword(Ordering.Scope.class));
    }

    private Instr value(Line line, String word) {
        Instr named = values.get(word);
        if (named != null) {
            return named;
        }
        int colon = word.indexOf(':');
        if (colon < 0) {
            throw line.error(word + " is neither a defined value nor a constant such as 1:i32");
        }
        Type type = line.keyword(Type.class, word.substring(colon + 1));
        String literal = word.substring(0, colon);
        if (type.isFloat() && !literal.startsWith("0x")) {
            return function.constant(type, realBits(line, type, literal));
        }
        long bits = line.number(literal);
        if (type.canonical(bits) != bits && (type.bits() != Integer.SIZE || bits >>> Integer.SIZE != 0)) {
            throw line.error(word + " is out of range");
        }
        return function.constant(type, bits);
    }

    private static long realBits(Line line, Type type, String literal) {
        try {
            return type == Type.F32
                    ? Float.floatToRawIntBits(Float.parseFloat(literal))
                    : Double.doubleToRawLongBits(Double.parseDouble(literal));
        } catch (NumberFormatException e) {
            throw line.error("'" + literal + "' is no number");
        }
    }
}
