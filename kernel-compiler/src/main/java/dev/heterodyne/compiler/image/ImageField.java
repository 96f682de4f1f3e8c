package dev.heterodyne.compiler.image;

import dev.heterodyne.core.ir.Cell;

/**
 * The fields of an image's descriptor. An image's value in a kernel is the address of one. An image argument is that
 * address and then a copy of the descriptor, whose fields the back end can fold into constants. Stored binaries depend
 * on this layout.
 */
public enum ImageField {
    DATA(0, Cell.I64),
    ROW_PITCH(8, Cell.I64),
    SLICE_PITCH(16, Cell.I64),
    WIDTH(24, Cell.I32),
    HEIGHT(28, Cell.I32),
    /** The depth, or the number of layers. */
    SLICES(32, Cell.I32),
    TRAITS(36, Cell.I32),
    STARTS(40, Cell.I32),
    WIDTHS(44, Cell.I32);

    public static final int DESCRIPTOR_BYTES = 48;
    public static final int ARGUMENT_BYTES = Long.BYTES + DESCRIPTOR_BYTES;

    private final int offset;
    private final Cell cell;

    ImageField(int offset, Cell cell) {
        this.offset = offset;
        this.cell = cell;
    }

    public int offset() {
        return offset;
    }

    public Cell cell() {
        return cell;
    }
}
