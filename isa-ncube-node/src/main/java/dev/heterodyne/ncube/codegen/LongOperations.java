package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Replaces what is too long to stand in line by calls of arithmetic.c, while 64-bit integers are still whole. */
final class LongOperations extends Rewrite {
    LongOperations(Function function) {
        super(function);
    }

    @Override
    @Nullable
    Instr replacement(Instr instr) {
        Type type = instr.type();
        boolean wide = type == Type.I64 || (instr.argCount() > 0 && instr.arg(0).type() == Type.I64);
        return switch (instr.op()) {
            case DIV_S, DIV_U, REM_S, REM_U -> wide ? routine(instr, "64") : null;
            case S_TO_F, U_TO_F -> !wide ? null : type == Type.F64 ? toDouble(instr) : routine(instr, "64");
            case F_TO_S, F_TO_U ->
                wide ? routine(instr, Integer.toString(instr.arg(0).type().bits())) : null;
            case FMA -> routine(instr, Integer.toString(type.bits()));
            case HALF_TO_F, F_TO_HALF -> routine(instr, "");
            case ATOMIC -> plainly(instr);
            default -> null;
        };
    }

    private Instr routine(Instr instr, String suffix) {
        return call("__" + instr.op().name().toLowerCase(Locale.ROOT) + suffix, instr.type(), instr.args());
    }

    /** Both halves convert exactly, so only their sum rounds. */
    private Instr toDouble(Instr conversion) {
        Instr high = ir.convert(Op.NARROW, Type.I32, op(Op.SHR_U, conversion.arg(0), Integer.SIZE));
        Instr low = ir.convert(Op.U_TO_F, Type.F64, ir.convert(Op.NARROW, Type.I32, conversion.arg(0)));
        return ir.op(
                Op.FADD, ir.op(Op.FMUL, ir.convert(conversion.op(), Type.F64, high), ir.real(Type.F64, 0x1p32)), low);
    }

    /** A node has one thread, so any access to its own memory is atomic. */
    private Instr plainly(Instr atomic) {
        Instr old = ir.load(atomic.space(), atomic.cell(), atomic.arg(0));
        Atomic.Kind kind = atomic.atomic().kind();
        if (kind != Atomic.Kind.LOAD) {
            Instr value = switch (kind) {
                case EXCHANGE -> atomic.arg(1);
                case COMPARE_EXCHANGE -> ir.select(ir.op(Op.EQ, old, atomic.arg(1)), atomic.arg(2), old);
                default -> ir.op(Op.valueOf(kind.name()), old, atomic.arg(1));
            };
            ir.store(atomic.space(), atomic.cell(), atomic.arg(0), value);
        }
        return old;
    }
}
