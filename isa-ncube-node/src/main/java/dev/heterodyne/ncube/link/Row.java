package dev.heterodyne.ncube.link;

import dev.heterodyne.core.ir.Location;
import java.util.List;

/**
 * What holds of the code from an offset up to the next row's.
 *
 * @param frameBytes how far the return address lies above the stack pointer
 */
public record Row(int offset, Location location, int frameBytes) {
    /** The row that an offset falls in, of some in ascending order. */
    static Row find(List<Row> rows, int offset) {
        int low = 0;
        int high = rows.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (rows.get(middle).offset <= offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == 0 ? new Row(0, Location.UNKNOWN, 0) : rows.get(low - 1);
    }
}
