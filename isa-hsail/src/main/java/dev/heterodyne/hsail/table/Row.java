package dev.heterodyne.hsail.table;

import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that share an opcode and operand roles. A field that the row does not name must be zero. */
public final class Row {
    private final Format format;
    private final List<Role> roles = new ArrayList<>();
    private final @Nullable BitSet[] allowed = new BitSet[Field.COUNT];

    Row(Format format, String roleLetters) {
        this.format = format;
        for (int i = 0; i < roleLetters.length(); i++) {
            roles.add(Role.lettered(roleLetters.charAt(i)));
        }
    }

    /** Allows the values, which are separated by spaces. */
    Row with(Field field, String spellings) {
        var values = new BitSet();
        for (String spelling : spellings.split(" ", -1)) {
            values.set(field.value(spelling));
        }
        allowed[field.index()] = values;
        return this;
    }

    Row types(String spellings) {
        return with(Field.TYPE, spellings);
    }

    Row from(String spellings) {
        return with(Field.SOURCE_TYPE, spellings);
    }

    /** Allows every value. A field that is a flag may be clear, but no other may be "none". */
    Row any(Field field) {
        var values = new BitSet();
        values.set(field.limit() > 2 && field.find("none") == 0 ? 1 : 0, field.limit());
        allowed[field.index()] = values;
        return this;
    }

    public Format format() {
        return format;
    }

    public List<Role> roles() {
        return roles;
    }

    public boolean allows(Field field, int value) {
        BitSet values = allowed[field.index()];
        return values == null ? value == 0 : values.get(value);
    }

    boolean matches(Instruction instruction) {
        if (!allows(Field.TYPE, instruction.get(Field.TYPE))) {
            return false;
        } else if (instruction.format() != format) {
            // An instruction that takes modifiers may be stored in the basic format when it has none.
            return format == Format.MOD && instruction.format() == Format.BASIC && allows(Field.PACK, 0);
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
