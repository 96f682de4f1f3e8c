package dev.heterodyne.parallelizer.fortran.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;

/** Where a unit's variables in COMMON and EQUIVALENCE lie. Any other variable has storage to itself. */
public final class Storage {
    /** A COMMON block by its name, or local variables that are equivalenced, by the name of the first. */
    public record Block(String name, boolean common) {}

    public record Slot(Block block, long offset, long bytes) {}

    private final Map<Symbol, Slot> slots = new LinkedHashMap<>();

    /** @throws FortranException if the declarations contradict each other */
    public Storage(Unit unit) {
        Map<Symbol, List<Link>> links = new LinkedHashMap<>();
        for (List<Expr> set : unit.equivalences()) {
            Expr first = set.getFirst();
            for (Expr other : set.subList(1, set.size())) {
                Symbol a = Objects.requireNonNull(first.variable());
                Symbol b = Objects.requireNonNull(other.variable());
                long distance = offset(first, a.place()) - offset(other, b.place());
                links.computeIfAbsent(a, _ -> new ArrayList<>()).add(new Link(b, distance));
                links.computeIfAbsent(b, _ -> new ArrayList<>()).add(new Link(a, -distance));
            }
        }
        unit.commons().forEach((name, members) -> {
            long offset = 0;
            for (Symbol member : members) {
                // Padded as gfortran pads, so that results agree with its.
                offset = Math.ceilDiv(offset, member.type().alignment())
                        * member.type().alignment();
                place(member, new Block(name, true), offset, links);
                offset += bytes(member);
            }
        });
        for (Symbol symbol : links.keySet()) {
            if (!slots.containsKey(symbol)) {
                List<Symbol> group = place(symbol, new Block(symbol.name(), false), 0, links);
                long lowest = group.stream()
                        .map(slots::get)
                        .mapToLong(Slot::offset)
                        .min()
                        .orElseThrow();
                group.forEach(member ->
                        slots.computeIfPresent(member, (_, at) -> new Slot(at.block, at.offset - lowest, at.bytes)));
            }
        }
    }

    /** The other variable starts that many bytes later. */
    private record Link(Symbol other, long distance) {}

    private List<Symbol> place(Symbol start, Block block, long offset, Map<Symbol, List<Link>> links) {
        List<Symbol> placed = new ArrayList<>();
        Deque<Link> pending = new ArrayDeque<>(List.of(new Link(start, offset)));
        while (!pending.isEmpty()) {
            Link next = pending.remove();
            Symbol symbol = next.other;
            Slot slot = new Slot(block, next.distance, bytes(symbol));
            Slot before = slots.putIfAbsent(symbol, slot);
            if (before != null && !before.equals(slot)) {
                throw symbol.place().error("COMMON and EQUIVALENCE put " + symbol + " in two places");
            }
            if (block.common && slot.offset < 0) {
                throw symbol.place()
                        .error("EQUIVALENCE puts " + symbol + " before the start of COMMON /" + block.name + "/");
            }
            if (before == null) {
                placed.add(symbol);
                for (Link link : links.getOrDefault(symbol, List.of())) {
                    pending.add(new Link(link.other, slot.offset + link.distance));
                }
            }
        }
        return placed;
    }

    /** The slot of each variable in COMMON or EQUIVALENCE. */
    public Map<Symbol, Slot> slots() {
        return Collections.unmodifiableMap(slots);
    }

    /** Whether two variables of the unit have a byte in common. */
    public boolean overlap(Symbol a, Symbol b) {
        Slot x = slots.get(a);
        Slot y = slots.get(b);
        return a.equals(b)
                || (x != null
                        && y != null
                        && x.block.equals(y.block)
                        && x.offset < y.offset + y.bytes
                        && y.offset < x.offset + x.bytes);
    }

    /** The size of a variable that must have a constant one. */
    public static long bytes(Symbol symbol) {
        OptionalLong elements = symbol.elements();
        if (elements.isEmpty() || symbol.type().bytes() < 0 || symbol.isDummy()) {
            throw symbol.place()
                    .error(symbol + " cannot be in COMMON, EQUIVALENCE, SAVE or DATA: "
                            + (symbol.isDummy() ? "it is a dummy argument" : "its size is not a constant"));
        }
        return (long)
                Math.min(0x1p52, (double) elements.getAsLong() * symbol.type().bytes());
    }

    /** How many bytes into its variable an element or substring with constant subscripts starts. */
    public static long offset(Expr part, Place place) {
        return switch (part) {
            case Expr.Substring(Expr string, Expr first, Expr _) ->
                offset(string, place) + (first == null ? 0 : constant(first, place) - 1);
            case Expr.Element(Symbol array, List<Expr> subscripts) -> {
                long offset = 0;
                long stride = array.type().bytes();
                for (int i = 0; i < subscripts.size(); i++) {
                    Dimension dimension = array.dimensions().get(i);
                    offset += stride * (constant(subscripts.get(i), place) - constant(dimension.lower(), place));
                    stride *= dimension.extent().orElse(0);
                }
                yield offset;
            }
            default -> 0;
        };
    }

    private static long constant(Expr expression, Place place) {
        return Constants.integer(expression)
                .orElseThrow(() -> place.error("subscripts in EQUIVALENCE and DATA must be integer constants"));
    }
}
