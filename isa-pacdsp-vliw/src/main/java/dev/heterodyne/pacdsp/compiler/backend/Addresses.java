package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Operand;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the variables that a function names lie. */
final class Addresses {
    private final Map<Variable, Integer> absolute = new HashMap<>();
    private final Map<Variable, Integer> frame = new HashMap<>();

    /** @param records the variable that holds the work-items' records in serialized code */
    Addresses(Function function, MachineFunction machine, @Nullable Variable records) {
        place(function, Space.KERNARG, Convention.KERNARG_BASE);
        place(function, Space.GROUP, 0);
        for (Variable variable : function.variables()) {
            if (variable == records) {
                absolute.put(variable, Convention.PRIVATE_BASE);
            } else if (variable.space() == Space.PRIVATE) {
                frame.put(variable, machine.reserve(variable.size(), variable.alignment()));
            }
        }
    }

    private void place(Function function, Space space, int base) {
        long end = 0;
        for (Variable variable : function.variables()) {
            if (variable.space() == space) {
                long start = Math.ceilDiv(end, variable.alignment()) * variable.alignment();
                absolute.put(variable, base + (int) start);
                end = start + variable.size();
            }
        }
    }

    /** Null for a variable in the frame. */
    @Nullable
    Operand fixed(Variable variable) {
        Integer address = absolute.get(variable);
        if (address != null) {
            return new Operand.Constant(address);
        }
        return frame.containsKey(variable) ? null : new Operand.Address(variable, 0, false);
    }

    int inFrame(Variable variable) {
        return Objects.requireNonNull(frame.get(variable));
    }
}
