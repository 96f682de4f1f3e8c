package dev.heterodyne.hsail.model;

import java.util.List;
import java.util.Locale;

/** One instruction. Fields that its format lacks are zero. */
public final class Instruction implements Statement {
    private final Opcode opcode;
    private final Format format;
    private final char[] fields = new char[Field.COUNT];
    private List<Operand> operands = List.of();
    private int line;

    public Instruction(Opcode opcode, Format format) {
        this.opcode = opcode;
        this.format = format;
    }

    /** An instruction whose modifiers are those that the text leaves out. Set its types first where they matter. */
    public Instruction withDefaults() {
        for (Field field : format.spelled()) {
            set(field, Math.max(0, unspoken(field)));
        }
        return this;
    }

    public Opcode opcode() {
        return opcode;
    }

    public Format format() {
        return format;
    }

    public int get(Field field) {
        return fields[field.index()];
    }

    public boolean has(Field flag) {
        return get(flag) != 0;
    }

    public String spelling(Field field) {
        return field.spelling(get(field));
    }

    public Instruction set(Field field, int value) {
        fields[field.index()] = (char) value;
        return this;
    }

    public Instruction set(Field field, String spelling) {
        return set(field, field.value(spelling));
    }

    public DataType type() {
        return DataType.numbered(get(Field.TYPE));
    }

    public DataType sourceType() {
        return DataType.numbered(get(Field.SOURCE_TYPE));
    }

    public Segment segment() {
        return Segment.numbered(get(Field.SEGMENT));
    }

    public List<Operand> operands() {
        return operands;
    }

    public Operand operand(int index) {
        return operands.get(index);
    }

    public void setOperands(List<Operand> newOperands) {
        operands = newOperands;
    }

    /** Its line in the module's text, or zero. */
    public int line() {
        return line;
    }

    public void setLine(int number) {
        line = number;
    }

    /** The number that follows {@code _v} in its name, or 1. */
    public int vectorLength() {
        int index = opcode == Opcode.COMBINE ? 1 : 0;
        return index < operands.size() && operands.get(index) instanceof Operand.Vector vector
                ? vector.elements().size()
                : 1;
    }

    /** The opcode with its modifiers and types, such as {@code cmp_lt_b1_s32}. Any field values can be spelled. */
    public String name() {
        var name = new StringBuilder(opcode.mnemonic());
        if (vectorLength() != 1) {
            name.append("_v").append(vectorLength());
        }
        for (Field field : format.spelled()) {
            if (get(field) != unspoken(field)) {
                name.append('_')
                        .append(
                                field.isParenthesized()
                                        ? field.name().toLowerCase(Locale.ROOT) + "(" + spelling(field) + ")"
                                        : spelling(field));
            }
        }
        for (Field field : Format.TYPES) {
            if (has(field)) {
                name.append('_').append(spelling(field));
            }
        }
        return name.toString();
    }

    /** The value of a modifier that the text leaves out, or -1 if it is always written. */
    public int unspoken(Field field) {
        return switch (field) {
            case COMPARE, OPERATION, GEOMETRY, IMAGE_QUERY, SAMPLER_QUERY, ORDER, SCOPE -> -1;
            case SEGMENT -> field.value(opcode == Opcode.ALLOCA ? "private" : "flat");
            case ALIGN -> field.value("1");
            case ROUND -> field.value(usualRounding());
            case WIDTH ->
                switch (opcode) {
                    case ST, ALLOCA -> 0;
                    case BR, CALL, BARRIER -> field.value("all");
                    case WAVEBARRIER, JOINFBAR, LEAVEFBAR, WAITFBAR, ARRIVEFBAR -> field.value("WAVESIZE");
                    default -> field.value("1");
                };
            default -> 0;
        };
    }

    private String usualRounding() {
        if (!DataType.exists(get(Field.TYPE)) || !DataType.exists(get(Field.SOURCE_TYPE))) {
            return "none";
        }
        DataType to = type().element();
        DataType from = sourceType();
        return switch (opcode) {
            case ADD, SUB, MUL, DIV, FMA, MAD, SQRT, FRACT -> to.isFloat() ? "default" : "none";
            case CVT ->
                to.isInteger() && from.isFloat()
                        ? "zeroi"
                        : to.isFloat() && (from.isInteger() || from.bytes() > to.bytes()) ? "default" : "none";
            default -> "none";
        };
    }
}
