package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.text.IrParser;
import java.util.List;

/**
 * A launch of the kernel named {@code k}.
 *
 * @param arguments for each kernarg variable: a {@code byte[]} for a buffer, a {@link Local}, or a number's bits
 */
public record KernelCase(Program program, Grid grid, List<Object> arguments) {
    /** The size of a local buffer. */
    public record Local(int bytes) {}

    public static KernelCase of(String text, Grid grid, Object... arguments) {
        return new KernelCase(IrParser.parse(text), grid, List.of(arguments));
    }

    public static Grid line(int items, int groupSize) {
        return new Grid(1, groupSize, 1, 1, items, 1, 1);
    }

    public Function kernel() {
        return program.function("k").orElseThrow();
    }
}
