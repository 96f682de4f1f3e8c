package dev.heterodyne.hsail.table;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;

/** What an operand is for. The table writes each as a letter. */
public enum Role {
    /** d: a register of the instruction's type, or as many as {@link #length} says. */
    DESTINATION('d'),
    /** s: likewise, a register or constant of the instruction's type. */
    SOURCE('s'),
    /** t: likewise, of the instruction's source type. */
    TYPED_SOURCE('t'),
    /** r: a register of the instruction's type, which is read. */
    REGISTER('r'),
    /** n: a u32 register or constant. */
    COUNT('n'),
    /** q: a u64 register or constant. */
    TICKS('q'),
    /** c: a b1 register or constant; for a packed type, unsigned elements. */
    CONDITION('c'),
    /** k: a u32 constant. */
    MASK('k'),
    /** x: the constant 0, 1 or 2. */
    DIMENSION('x'),
    /** y: the constant 0, 1, 2 or 3. */
    BYTE('y'),
    /** m: a register that holds a sampler. */
    SAMPLER('m'),
    /** g: the coordinates that the geometry needs. */
    COORDINATES('g'),
    /** a: an address in the instruction's segment. */
    ADDRESS('a'),
    /** b: an fbarrier, or a register that holds one. */
    FBARRIER('b'),
    /** B: an fbarrier. */
    NAMED_FBARRIER('B'),
    /** l: a label of the same routine. */
    LABEL('l'),
    /** L: a list of them. */
    LABELS('L'),
    /** o: the arg variable, if any, for the callee's result. */
    OUTPUTS('o'),
    /** f: a function. */
    CALLEE('f'),
    /** F: a list of them. */
    CALLEES('F'),
    /** S: a signature. */
    SIGNATURE('S'),
    /** i: the arg variables for the callee's inputs. */
    INPUTS('i');

    /** In place of a length: one operand, or a vector of any length. */
    public static final int ANY_LENGTH = 0;

    private static final Role[] ALL = values();

    private final char letter;

    Role(char letter) {
        this.letter = letter;
    }

    static Role lettered(char letter) {
        for (Role role : ALL) {
            if (role.letter == letter) {
                return role;
            }
        }
        throw new IllegalArgumentException("no role is written " + letter);
    }

    /** The type of a register or constant in this role, and NONE for any other operand. */
    public DataType typeIn(Instruction instruction) {
        return switch (this) {
            case DESTINATION, SOURCE, REGISTER -> instruction.type();
            case TYPED_SOURCE -> instruction.sourceType();
            case COUNT, MASK, DIMENSION, BYTE, FBARRIER -> DataType.U32;
            case TICKS -> DataType.U64;
            case CONDITION -> instruction.type().isPacked() ? instruction.type().unsigned() : DataType.B1;
            case SAMPLER -> DataType.SAMP;
            case COORDINATES -> DataType.numbered(instruction.get(Field.COORDINATE_TYPE));
            case ADDRESS, NAMED_FBARRIER, LABEL, LABELS, OUTPUTS, CALLEE, CALLEES, SIGNATURE, INPUTS -> DataType.NONE;
        };
    }

    /** How many registers or constants stand in this role. More than one are a vector. */
    public int length(Instruction instruction) {
        boolean data = this == DESTINATION || this == SOURCE;
        return switch (instruction.opcode()) {
            case LD, ST -> data ? ANY_LENGTH : 1;
            case COMBINE ->
                data ? 1 : instruction.type().bytes() / instruction.sourceType().bytes();
            case EXPAND ->
                data ? instruction.sourceType().bytes() / instruction.type().bytes() : 1;
            case ACTIVELANEMASK -> data ? 4 : 1;
            case RDIMAGE, LDIMAGE, STIMAGE -> {
                String geometry = instruction.spelling(Field.GEOMETRY);
                int coordinates = geometry.charAt(0) - '0' + (geometry.contains("da") ? 1 : 0);
                yield this == COORDINATES ? coordinates : data && !geometry.endsWith("depth") ? 4 : 1;
            }
            default -> 1;
        };
    }
}
