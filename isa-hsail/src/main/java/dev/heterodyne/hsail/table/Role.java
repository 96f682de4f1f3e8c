package dev.heterodyne.hsail.table;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;

/** What an operand is for. The table writes each as a letter. */
public enum Role {
    /** d: a register of the instruction's type. */
    DESTINATION('d'),
    /** s: a register or constant of the instruction's type. */
    SOURCE('s'),
    /** t: a register or constant of the instruction's source type. */
    TYPED_SOURCE('t'),
    /** n: a u32 register or constant. */
    COUNT('n'),
    /** c: a b1 register or constant. */
    CONDITION('c'),
    /** x: the constant 0, 1 or 2. */
    DIMENSION('x'),
    /** a: an address in the instruction's segment. */
    ADDRESS('a'),
    /** v: the address of a whole spill or arg variable. */
    VARIABLE('v'),
    /** l: a label of the same routine. */
    LABEL('l'),
    /** o: the arg variable, if any, for the callee's result. */
    OUTPUTS('o'),
    /** f: a function. */
    CALLEE('f'),
    /** i: the arg variables for the callee's inputs. */
    INPUTS('i');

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
            case DESTINATION, SOURCE -> instruction.type();
            case TYPED_SOURCE -> instruction.sourceType();
            case COUNT, DIMENSION -> DataType.U32;
            case CONDITION -> DataType.B1;
            case ADDRESS, VARIABLE, LABEL, OUTPUTS, CALLEE, INPUTS -> DataType.NONE;
        };
    }
}
