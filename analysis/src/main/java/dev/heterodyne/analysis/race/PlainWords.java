package dev.heterodyne.analysis.race;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.analysis.shadow.Cells;

/**
 * What {@link Races} does for a plain access to a word of one space, in the usual case that a few comparisons show all
 * to be well. Each method returns false, having changed nothing, if they do not.
 */
public final class PlainWords {
    private final Cells cells;
    private final Horizon horizon;

    PlainWords(Cells cells, Horizon horizon) {
        this.cells = cells;
        this.horizon = horizon;
    }

    public boolean read(long address, Origin origin) {
        return readCell(cells.ofWord(address), origin);
    }

    public boolean write(long address, Origin origin) {
        return writeCell(cells.ofWord(address), origin);
    }

    /** For one byte or two. If it fails at the second, it does no harm that the first has been noted. */
    public boolean access(long address, int bytes, boolean writes, Origin origin) {
        for (int i = 0; i < bytes; i++) {
            long cell = cells.ofByte(address + i);
            if (!(writes ? writeCell(cell, origin) : readCell(cell, origin))) {
                return false;
            }
        }
        return true;
    }

    private boolean readCell(long cell, Origin origin) {
        if (cell == Cells.SPLIT || !horizon.covers(UNSAFE.getLong(cell))) {
            return false;
        }
        long first = UNSAFE.getLong(cell + Races.FIRST_SHARER);
        if (((first | UNSAFE.getLong(cell + Races.SECOND_SHARER)) & Stamp.ATOMIC) != 0) {
            return false;
        }
        boolean supersedes = horizon.covers(first);
        if (supersedes || horizon.isExact) {
            UNSAFE.putLong(cell + (supersedes ? Races.FIRST_SHARER : Races.SECOND_SHARER), horizon.stamp | origin.bits);
        }
        return supersedes || horizon.isExact;
    }

    private boolean writeCell(long cell, Origin origin) {
        boolean ordered = cell != Cells.SPLIT
                && horizon.covers(UNSAFE.getLong(cell))
                && horizon.covers(UNSAFE.getLong(cell + Races.FIRST_SHARER))
                && horizon.covers(UNSAFE.getLong(cell + Races.SECOND_SHARER));
        if (ordered) {
            Races.overwrite(cell, horizon.stamp | origin.bits);
        }
        return ordered;
    }
}
