package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Misuse;
import dev.heterodyne.core.ir.Space;
import org.jspecify.annotations.Nullable;

/** What is special about calls into the device library, and the two functions of library.h that it calls out to. */
final class LibraryCalls {
    private LibraryCalls() {}

    /** Null if the name is not one of the two. */
    static Instr @Nullable [] lowerPrimitive(FunctionLowering owner, String name, Instr[][] args) {
        Builder builder = owner.builder;
        switch (name) {
            case "__report_misuse" -> {
                String text = ProgramData.stringAt(args[0][0]);
                if (text == null) {
                    throw new Refusal(name + " needs a literal");
                }
                builder.store(Space.GLOBAL, Cell.U8, builder.addressOf(Misuse.variable(text)), builder.i32(0));
                return Lanes.NONE;
            }
            case "__group_scratch" -> {
                if (!args[0][0].isConstant()) {
                    throw new Refusal(name + " needs a constant");
                }
                return new Instr[] {owner.groupScratch(args[0][0].immediate())};
            }
            default -> {
                return null;
            }
        }
    }

    /** A pipe or a reservation is a pointer to one clang and 64 bits to another, which may have built the library. */
    static boolean areOneHandle(LlvmType one, LlvmType other) {
        return (one.isPointer() && isWord(other)) || (other.isPointer() && isWord(one));
    }

    private static boolean isWord(LlvmType type) {
        return type.kind() == LlvmType.Kind.INTEGER && type.bits() == Long.SIZE;
    }

    /** An argument or a result, as the other side of the call expects it. */
    static Instr[] adapt(Pointers pointers, Instr[] value, LlvmType from, LlvmType to) {
        if (!areOneHandle(from, to)) {
            return value;
        }
        return new Instr[] {to.isPointer() ? pointers.fromInteger(value[0], to) : pointers.untagged(value[0])};
    }
}
