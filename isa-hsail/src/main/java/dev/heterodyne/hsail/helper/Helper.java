package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Probe;

/** Java code that an instruction lifts to a call of. A probe has two operands and a result, so others go by way of the group. */
public abstract class Helper extends Probe {
    static final int MOST_OPERANDS = 8;

    /** Takes an operand's index and its value. */
    public static final Helper PASS = new Helper() {
        @Override
        long run(Group group, long index, long value) {
            group.words[(int) index] = value;
            return 0;
        }
    };

    /** Takes a result's index. */
    public static final Helper FETCH = new Helper() {
        @Override
        long run(Group group, long index, long unused) {
            return group.words[(int) index];
        }
    };

    abstract long run(Group group, long first, long second);

    @Override
    public final long fire(Object worker, long first, long second) {
        return run(Group.of(worker), first, second);
    }

    /** Ends the launch. The words continue a sentence that starts with the kernel's name. */
    public static Helper failure(String what, Location location) {
        return new Helper() {
            @Override
            long run(Group group, long first, long second) {
                throw group.worker.abort(what, location);
            }
        };
    }
}
