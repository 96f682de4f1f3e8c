package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Variable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Recognises an address that is a variable's, plus perhaps a constant. */
public final class FixedAddress {
    private FixedAddress() {}

    /** Null if the value is no such address. */
    public static @Nullable Variable variableOf(Instr address) {
        Instr base = address.op() == Op.ADD && address.arg(1).isConstant() ? address.arg(0) : address;
        return base.op() == Op.ADDRESS_OF ? base.variable() : null;
    }

    static long offsetOf(Instr address) {
        return address.op() == Op.ADD ? address.arg(1).immediate() : 0;
    }

    /** Whether an access at a fixed address stays within the variable. */
    public static boolean isInside(Instr access) {
        Variable variable = Objects.requireNonNull(variableOf(access.arg(0)));
        long offset = offsetOf(access.arg(0));
        return variable.space() == access.space()
                && offset >= 0
                && offset <= variable.size() - access.cell().bytes();
    }
}
