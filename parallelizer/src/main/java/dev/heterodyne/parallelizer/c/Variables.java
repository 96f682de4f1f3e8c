package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one variable of the loop representation for each way of reaching scalars, such as {@code p[*].x}. */
public final class Variables {
    private record Key(Root root, List<String> pieces) {}

    private final Map<Key, Variable> byKey = new HashMap<>();
    private final Map<Variable, Home> homes = new LinkedHashMap<>();

    /** Null for a temporary that the analysis or the mapping made. */
    public @Nullable Home home(Variable variable) {
        return homes.get(variable);
    }

    Set<Variable> all() {
        return homes.keySet();
    }

    Ref ref(Place place, Type type) {
        List<String> pieces = new ArrayList<>(List.of(place.root().name));
        List<Place.Index> indices = new ArrayList<>();
        boolean pointed = false;
        // The first subscript of the block that the element is in.
        int block = 0;
        List<Place.Step> steps = place.steps();
        for (int at = 0; at < steps.size(); at++) {
            Place.Step step = steps.get(at);
            boolean indexedLater =
                    steps.subList(at + 1, steps.size()).stream().anyMatch(later -> !(later instanceof Place.Field));
            if (step instanceof Place.Field field) {
                pieces.add(pieces.removeLast() + "." + field.name());
            } else if (step instanceof Place.Target && indices.isEmpty() && indexedLater) {
                pieces.add(pieces.removeLast() + "[0]");
                pointed = true;
            } else {
                Place.Index index = step instanceof Place.Index given ? given : new Place.Index(Exprs.ZERO, null);
                pointed |= index.array() == null;
                block = index.array() == null || !pieces.getLast().equals("]") ? indices.size() : block;
                indices.add(index);
                pieces.add(pieces.removeLast() + "[");
                pieces.add("]");
            }
        }
        pieces.replaceAll(piece -> piece.replace("[0].", "->"));
        var key = new Key(place.root(), pieces);
        Variable variable = byKey.get(key);
        if (variable == null) {
            variable = create(key, type, indices, block, pointed);
        }
        return new Ref(variable, indices.stream().map(Place.Index::value).toList());
    }

    private Variable create(Key key, Type type, List<Place.Index> indices, int block, boolean pointed) {
        String name = String.join("", key.pieces()).replaceAll("(\\[0?])+$", "");
        List<Variable.Dimension> dimensions = new ArrayList<>();
        boolean regular = block <= 1;
        for (Place.Index index : indices) {
            // A pointer to an array may have less behind it than its type says, and a last member more.
            boolean trusted = dimensions.size() > block || (!pointed && block == 0);
            Expr extent = trusted ? extent(key, name, index, dimensions.size()) : null;
            regular &= block == 0 || dimensions.size() <= block || extent instanceof Int;
            dimensions.add(
                    new Variable.Dimension(Exprs.ZERO, extent == null ? new Unknown(Type.I32) : Exprs.add(extent, -1)));
        }
        Root root = key.root();
        var variable = new Variable(name, type, dimensions, pointed ? Variable.Storage.POINTED : root.storage, null);
        boolean sized = !dimensions.isEmpty() && !(dimensions.getFirst().upper() instanceof Unknown);
        Home.Layout layout = !regular ? Home.Layout.SCATTERED : block == 0 ? Home.Layout.BLOCK : Home.Layout.ROWS;
        byKey.put(key, variable);
        homes.put(variable, new Home(root, key.pieces(), layout, sized));
        if (!pointed && root.automatic) {
            root.loops.forEach(loop -> loop.declared().add(variable));
        }
        return variable;
    }

    /** That of a variable-length array is asked of sizeof, since the variables in its declaration may have changed. */
    private @Nullable Expr extent(Key key, String name, Place.Index index, int dimension) {
        String type = index.array();
        if (type == null || type.startsWith("[]", type.indexOf('['))) {
            return null;
        }
        if (Types.extent(type) >= 0) {
            return Exprs.constant(Types.extent(type));
        }
        String opened = String.join("0", key.pieces().subList(0, dimension + 1));
        String array = opened.substring(0, opened.length() - 1);
        Variable extent = Variable.local(name + "_size" + dimension, Type.I64);
        String spelling = "(long) (sizeof " + array + " / sizeof " + array + "[0])";
        homes.put(extent, new Home(key.root(), List.of(spelling), Home.Layout.BLOCK, false));
        return Ref.of(extent);
    }
}
