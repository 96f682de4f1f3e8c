package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a kernel's variables lie, and the numbered extents that its accesses are held to.
 *
 * <p>It depends on variables alone, so it also serves every transformed copy of the kernel.
 */
public final class Layout {
    /** In place of an extent: the address is global and of unknown origin, so its region is found at each access. */
    public static final int LOOKED_UP = -1;

    public static final int GROUP_SEGMENT = 0;
    public static final int PRIVATE_SEGMENT = 1;
    public static final int KERNARG_SEGMENT = 2;

    /** What an extent covers. */
    public enum Kind {
        SEGMENT,
        VARIABLE,
        /** The allocation that a kernel argument points into. */
        POINTEE
    }

    /**
     * Addresses that belong together.
     *
     * @param variable the variable, or the argument that points to the extent; null for a segment
     * @param start where a variable lies: its host address if it is global or read-only, else its segment offset
     */
    public record Extent(Kind kind, Space space, @Nullable Variable variable, long start) {
        /** What messages call it. */
        public String name() {
            String word = switch (space) {
                case GLOBAL -> "global";
                case READONLY -> "constant";
                case KERNARG -> "argument";
                case GROUP -> "local";
                case PRIVATE -> "private";
                case FLAT -> "generic";
            };
            return switch (kind) {
                case SEGMENT -> word + " memory";
                case VARIABLE -> word + " variable " + variable;
                case POINTEE -> "the " + word + " buffer of argument " + variable;
            };
        }
    }

    // Tables for what each launch does, since kernels may enqueue thousands. Nothing may change them.

    /** The extents of the kernarg variables. */
    public final int[] arguments;

    /** Those of them that have 4 or 8 bytes and are no pointers. */
    public final BitSet plainWords = new BitSet();

    /** The extents that pointer arguments point into. Each follows that of its argument. */
    public final int[] pointees;

    /** The bounds of the variables, as in {@link Launch#bounds}. Those of arguments are offsets. */
    final long[] variableBounds;

    private final List<Extent> extents = new ArrayList<>();
    private final Map<Variable, Integer> indices = new HashMap<>();
    private final int groupBytes;
    private final int privateBytes;
    private final int kernargBytes;

    /** Takes the regions of the program's variables, of which it keeps those that the kernel names. */
    public Layout(Function kernel, Map<Variable, Region> globals) {
        extents.add(new Extent(Kind.SEGMENT, Space.GROUP, null, 0));
        extents.add(new Extent(Kind.SEGMENT, Space.PRIVATE, null, 0));
        extents.add(new Extent(Kind.SEGMENT, Space.KERNARG, null, 0));
        groupBytes = place(kernel.variables(), Space.GROUP);
        privateBytes = place(kernel.variables(), Space.PRIVATE);
        kernargBytes = place(kernel.variables(), Space.KERNARG);
        for (Block block : kernel.blocks()) {
            for (Instr instr : block.body()) {
                if (instr.op() == Op.ADDRESS_OF && !indices.containsKey(instr.variable())) {
                    Region region = globals.get(instr.variable());
                    if (region == null) {
                        throw new IllegalArgumentException(kernel + " names undeclared variable " + instr.variable());
                    }
                    add(instr.variable(), region.base());
                }
            }
        }
        arguments = select(Kind.VARIABLE);
        pointees = select(Kind.POINTEE);
        variableBounds = variableBounds();
    }

    /** The extents of a kind whose variable is an argument. */
    private int[] select(Kind kind) {
        int[] selected = new int[extents.size()];
        int count = 0;
        for (int i = 0; i < selected.length; i++) {
            Variable variable = extents.get(i).variable();
            if (extents.get(i).kind() == kind && variable != null && variable.space() == Space.KERNARG) {
                selected[count++] = i;
            }
        }
        return Arrays.copyOf(selected, count);
    }

    private long[] variableBounds() {
        long[] bounds = new long[extents.size() * Launch.BOUNDS_STRIDE];
        for (int i = 0; i < extents.size(); i++) {
            Extent extent = extents.get(i);
            Variable variable = extent.variable();
            if (variable != null && extent.kind() == Kind.VARIABLE) {
                boolean writable = extent.space() != Space.KERNARG && extent.space() != Space.READONLY;
                Launch.bound(bounds, i, extent.start(), variable.size(), writable);
            }
        }
        return bounds;
    }

    /** The room that the variables of one space take, or {@link Integer#MAX_VALUE} if it is that or more. */
    public static int segmentBytes(List<Variable> variables, Space space) {
        int end = 0;
        for (Variable variable : variables) {
            if (variable.space() == space) {
                end = endOf(variable, end);
            }
        }
        return end;
    }

    private static long startOf(Variable variable, long free) {
        return (free + variable.alignment() - 1) & -variable.alignment();
    }

    private static int endOf(Variable variable, long free) {
        long size = Arithmetic.minU(variable.size(), Integer.MAX_VALUE);
        return (int) Math.min(startOf(variable, free) + size, Integer.MAX_VALUE);
    }

    private int place(List<Variable> variables, Space space) {
        int end = 0;
        for (Variable variable : variables) {
            if (variable.space() == space) {
                add(variable, startOf(variable, end));
                end = endOf(variable, end);
            }
        }
        return end;
    }

    private void add(Variable variable, long start) {
        indices.put(variable, extents.size());
        Space pointee = variable.pointee();
        boolean word = variable.size() == Integer.BYTES || variable.size() == Long.BYTES;
        plainWords.set(extents.size(), variable.space() == Space.KERNARG && word && pointee == null);
        extents.add(new Extent(Kind.VARIABLE, variable.space(), variable, start));
        if (pointee != null && isPointerArgument(variable)) {
            extents.add(new Extent(Kind.POINTEE, pointee, variable, 0));
        }
    }

    private static boolean isPointerArgument(Variable variable) {
        Space pointee = variable.pointee();
        return variable.space() == Space.KERNARG
                && (pointee == Space.GLOBAL || pointee == Space.READONLY || pointee == Space.GROUP)
                && variable.size() == pointee.addressType().bits() / Byte.SIZE;
    }

    public List<Extent> extents() {
        return extents;
    }

    /** The extent of the variable itself. In a launch, its start is the value of {@link Op#ADDRESS_OF}. */
    public int extentOf(Variable variable) {
        return Objects.requireNonNull(indices.get(variable));
    }

    /** The extent that a pointer argument points into. */
    public int pointeeOf(Variable argument) {
        return extentOf(argument) + 1;
    }

    /** The extent that a load's result points into, if it reads a pointer argument; else a negative number. */
    public int pointeeLoadedBy(Instr load) {
        Instr address = load.arg(0);
        boolean isPointer = load.space() == Space.KERNARG
                && address.op() == Op.ADDRESS_OF
                && isPointerArgument(address.variable())
                && load.type().isInteger()
                && load.cell().bytes() == address.variable().size();
        return isPointer ? pointeeOf(address.variable()) : -1;
    }

    /** The static part of the group segment. */
    public int groupBytes() {
        return groupBytes;
    }

    /** For one work-item. */
    public int privateBytes() {
        return privateBytes;
    }

    public int kernargBytes() {
        return kernargBytes;
    }
}
