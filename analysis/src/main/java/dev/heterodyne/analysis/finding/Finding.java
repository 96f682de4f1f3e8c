package dev.heterodyne.analysis.finding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first occurrence of a fault.
 *
 * @param other the earlier end of a race, or the other barrier of a divergence
 */
public record Finding(
        Kind kind, String message, Place place, @Nullable Place other) {
    public List<Place> places() {
        return other == null ? List.of(place) : List.of(place, other);
    }

    /** What repeats have in common. A race is the same whichever end came first. */
    public String key() {
        String first = place.key();
        String second = other == null ? "" : other.key();
        String ends = first.compareTo(second) < 0 ? first + second : second + first;
        return kind.name() + ends + (kind == Kind.API_ERROR ? message : "");
    }
}
