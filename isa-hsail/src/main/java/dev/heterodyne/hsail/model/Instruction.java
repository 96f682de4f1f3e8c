package dev.heterodyne.hsail.model;

import java.util.List;

/** One instruction. Fields that its format lacks are zero. */
public final class Instruction implements Statement {
    private final Opcode opcode;
    private final Format format;
    private final int[] fields;
    private List<Operand> operands = List.of();

    public Instruction(Opcode opcode, Format format) {
        this(opcode, format, new int[Field.COUNT]);
    }

    private Instruction(Opcode opcode, Format format, int[] fields) {
        this.opcode = opcode;
        this.format = format;
        this.fields = fields;
    }

    /** Another instruction with the same opcode and fields, and no operands. */
    public Instruction copy() {
        return new Instruction(opcode, format, fields.clone());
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

    public String spelling(Field field) {
        return field.spelling(get(field));
    }

    public Instruction set(Field field, int value) {
        fields[field.index()] = value;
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

    /** The opcode with its modifiers and types, such as {@code cmp_lt_b1_s32}. Any field values can be spelled. */
    public String name() {
        var name = new StringBuilder(opcode.mnemonic());
        for (Field field : format.spelled()) {
            if (get(field) != unspoken(field)) {
                name.append('_').append(modifier(field));
            }
        }
        for (Field field : List.of(Field.TYPE, Field.SOURCE_TYPE)) {
            if (get(field) != 0) {
                name.append('_').append(spelling(field));
            }
        }
        return name.toString();
    }

    private String modifier(Field field) {
        return switch (field) {
            case ALIGN -> "align(" + spelling(field) + ")";
            case EQUIV -> "equiv(" + spelling(field) + ")";
            case WIDTH -> "width(" + spelling(field) + ")";
            default -> spelling(field);
        };
    }

    /** The value of a modifier that the text leaves out, or -1 if it is always written. */
    private int unspoken(Field field) {
        return switch (field) {
            case COMPARE, OPERATION -> -1;
            case SEGMENT -> field.value("flat");
            case ALIGN -> field.value("1");
            case ROUND -> get(field) == 0 ? 0 : field.value("default");
            case WIDTH ->
                switch (opcode) {
                    case ST -> 0;
                    case LD, CBR, SBR, SCALL, ICALL -> field.value("1");
                    default -> field.value("all");
                };
            default -> 0;
        };
    }
}
