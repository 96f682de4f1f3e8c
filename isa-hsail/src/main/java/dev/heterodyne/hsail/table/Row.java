package dev.heterodyne.hsail.table;

import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Instructions that share an opcode, operand roles and a meaning. A field that the row does not name must be zero. */
public final class Row {
    private final Instruction usual;
    private final List<Role> roles = new ArrayList<>();
    private final Semantics semantics;
    private final Map<Field, BitSet> allowed = new EnumMap<>(Field.class);

    Row(Opcode opcode, Format format, String roleLetters, Semantics semantics) {
        this.usual = new Instruction(opcode, format);
        this.semantics = semantics;
        for (int i = 0; i < roleLetters.length(); i++) {
            roles.add(Role.lettered(roleLetters.charAt(i)));
        }
    }

    /** Allows the values, separated by spaces. The first is the one that the code generator starts from. */
    Row with(Field field, String spellings) {
        var values = new BitSet();
        for (String spelling : spellings.split(" ", -1)) {
            int value = field.value(spelling);
            if (values.isEmpty()) {
                usual.set(field, value);
            }
            values.set(value);
        }
        allowed.put(field, values);
        return this;
    }

    Row types(String spellings) {
        return with(Field.TYPE, spellings);
    }

    Row from(String spellings) {
        return with(Field.SOURCE_TYPE, spellings);
    }

    /** Allows every value of a field that is the program's promise about itself, which no result depends on. */
    Row promise(Field field, String usualSpelling) {
        var values = new BitSet();
        values.set(field.spelling(0).equals("none") && !usualSpelling.equals("none") ? 1 : 0, field.limit());
        usual.set(field, usualSpelling);
        allowed.put(field, values);
        return this;
    }

    public Opcode opcode() {
        return usual.opcode();
    }

    public List<Role> roles() {
        return roles;
    }

    public Semantics semantics() {
        return semantics;
    }

    /** An instruction of this row, with the first value of each field and no operands. */
    public Instruction instantiate() {
        return usual.copy();
    }

    /** The values that a field may have, in ascending order. */
    public List<Integer> values(Field field) {
        List<Integer> values = new ArrayList<>();
        for (int value = 0; value < field.limit(); value++) {
            if (allows(field, value)) {
                values.add(value);
            }
        }
        return values;
    }

    boolean allows(Field field, int value) {
        BitSet values = allowed.get(field);
        return values == null ? value == 0 : values.get(value);
    }

    boolean matches(Instruction instruction) {
        Format format = instruction.format();
        // An instruction that takes modifiers is stored in the basic format when it has none.
        boolean sameFormat = format == usual.format()
                || (format == Format.MOD && allowed.containsKey(Field.ROUND) && usual.format() == Format.BASIC);
        if (!sameFormat || !allows(Field.TYPE, instruction.get(Field.TYPE))) {
            return false;
        }
        List<Field> fields = format.stored();
        for (int i = 0; i < fields.size(); i++) {
            if (!allows(fields.get(i), instruction.get(fields.get(i)))) {
                return false;
            }
        }
        return true;
    }
}
