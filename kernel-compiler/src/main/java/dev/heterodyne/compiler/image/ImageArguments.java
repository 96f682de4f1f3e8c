package dev.heterodyne.compiler.image;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** The copy of a descriptor that follows an image argument: a kernarg variable for each field. */
public final class ImageArguments {
    private ImageArguments() {}

    /** The variables that must follow an image's own. */
    public static List<Variable> fieldsOf(Variable image) {
        List<Variable> variables = new ArrayList<>();
        for (ImageField field : ImageField.values()) {
            int bytes = field.cell().bytes();
            var variable = new Variable(nameOf(image, field), Space.KERNARG, bytes, bytes);
            if (field == ImageField.DATA) {
                variable.setPointee(Space.GLOBAL);
            }
            variables.add(variable);
        }
        return variables;
    }

    /** Loads a field from the copy if the image is plainly an argument, and otherwise from its descriptor. */
    public static Instr load(Builder builder, Instr image, ImageField field) {
        if (image.op() == Op.LOAD && image.arg(0).op() == Op.ADDRESS_OF) {
            String name = nameOf(image.arg(0).variable(), field);
            for (Variable variable : builder.function().variables()) {
                if (variable.space() == Space.KERNARG && variable.name().equals(name)) {
                    return builder.load(Space.KERNARG, field.cell(), builder.addressOf(variable));
                }
            }
        }
        return builder.load(Space.GLOBAL, field.cell(), builder.op(Op.ADD, image, builder.i64(field.offset())));
    }

    private static String nameOf(Variable image, ImageField field) {
        return image.name() + "." + field;
    }
}
