package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Unit;

/** One unit being translated: its variables, the statement at hand, and the parts that translate, which call each other. */
final class Translation {
    final Unit unit;
    final Linkage linkage;
    final Frame frame;
    final Values values = new Values(this);
    final Strings strings = new Strings(this);
    final IntrinsicValues intrinsics = new IntrinsicValues(this);
    final Calls calls = new Calls(this);
    final ArrayOperations arrays = new ArrayOperations(this);
    final DynamicArrays dynamic = new DynamicArrays(this);
    Place place;

    Translation(Unit unit, Linkage linkage) {
        this.unit = unit;
        this.linkage = linkage;
        this.frame = new Frame(unit, linkage);
        this.place = unit.place();
    }

    /** The place as a C string, for the messages of the run-time library. */
    String where() {
        return CText.utf8(place.toString());
    }
}
