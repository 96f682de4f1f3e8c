package dev.heterodyne.pacdsp.run;

import java.util.ArrayList;
import java.util.List;

/**
 * A block, as it is reached through some calls. Lifters copy a function for each call of it.
 *
 * @param returns the packets that those calls return to, the innermost last
 */
record Place(int pc, List<Integer> returns) {
    Place at(int other) {
        return new Place(other, returns);
    }

    Place calling(int callee, int back) {
        List<Integer> deeper = new ArrayList<>(returns);
        deeper.add(back);
        return new Place(callee, deeper);
    }

    Place returned() {
        return new Place(returns.getLast(), returns.subList(0, returns.size() - 1));
    }

    // Written out, since the generated ones take milliseconds to link.
    @Override
    public boolean equals(Object other) {
        return other instanceof Place place && pc == place.pc && returns.equals(place.returns);
    }

    @Override
    public int hashCode() {
        return 31 * returns.hashCode() + pc;
    }
}
