package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Splits flat addresses into a tag, and the address that each would be in each space. The parts go through sums, choices
 * and phis separately. So a tag does not change in a loop that steps a pointer, and each address can still be followed
 * back to its variable or argument. Parts that nobody uses are left as dead code.
 */
final class FlatParts {
    /** The spaces in the order of their parts. The tag takes the place of the flat space. */
    private static final List<Space> PARTS = List.of(Space.GLOBAL, Space.GROUP, Space.PRIVATE, Space.FLAT);

    private final FlatOrigins origins;
    private final Builder out;
    private final BitSet wanted = new BitSet();
    private final Map<Instr, Instr[]> parts = new HashMap<>();
    private final List<Instr> phis = new ArrayList<>();

    FlatParts(FlatOrigins origins, Builder out) {
        this.origins = origins;
        this.out = out;
    }

    /** Asks for a value to be split when it is met, and so also for those that it is made from. */
    void want(Instr value) {
        List<Instr> work = new ArrayList<>(List.of(value));
        while (!work.isEmpty()) {
            Instr next = work.removeLast();
            if (!wanted.get(next.id())) {
                wanted.set(next.id());
                for (int i = 0; i < next.argCount() && !origins.isOpaque(next); i++) {
                    if (FlatOrigins.passesOn(next, i)) {
                        work.add(next.arg(i));
                    }
                }
            }
        }
    }

    boolean isWanted(Instr value) {
        return wanted.get(value.id());
    }

    /** Emits the parts of a value, if they are wanted. Values are met in reverse postorder. */
    void meet(Instr value) {
        if (isWanted(value)) {
            Instr[] own = new Instr[PARTS.size()];
            for (int i = 0; i < own.length; i++) {
                own[i] = emit(value, PARTS.get(i));
            }
            parts.put(value, own);
            if (value.op() == Op.PHI) {
                phis.add(value);
            }
        }
    }

    Instr tag(Instr value) {
        return part(value, Space.FLAT);
    }

    /** The address in a space. It means nothing unless the value points there or is null. */
    Instr part(Instr value, Space space) {
        if (!value.hasBlock()) {
            return fromBits(value, space);
        }
        return Objects.requireNonNull(parts.get(value))[PARTS.indexOf(space)];
    }

    private static Type typeOf(Space part) {
        return part == Space.GLOBAL ? Type.I64 : Type.I32;
    }

    private Instr emit(Instr value, Space part) {
        if (origins.isOpaque(value)) {
            return fromBits(value, part);
        }
        return switch (value.op()) {
            case PHI -> out.function().create(Op.PHI, typeOf(part), 0, null, value.location());
            case SELECT -> out.select(value.arg(0), part(value.arg(1), part), part(value.arg(2), part));
            case ADD -> displaced(part(value.arg(0), part), value.arg(1), part, value);
            default -> ofConversion(value, part);
        };
    }

    private Instr fromBits(Instr flat, Space part) {
        return part == Space.FLAT ? FlatAddress.tagIn(out, flat) : FlatAddress.decode(out, part, flat);
    }

    private Instr displaced(Instr base, Instr distance, Space part, Instr sum) {
        // Where the pointer cannot be, the part stays zero, which does not blur the origin of those that it meets.
        if (part == Space.FLAT || !origins.spacesOf(sum).contains(part)) {
            return base;
        }
        return out.op(Op.ADD, base, part == Space.GLOBAL ? distance : out.convert(Op.NARROW, Type.I32, distance));
    }

    private Instr ofConversion(Instr toFlat, Space part) {
        Space from = toFlat.space();
        if (from == Space.FLAT) {
            return part(toFlat.arg(0), part);
        } else if (part == Space.FLAT) {
            return out.i32(FlatAddress.tagOf(from));
        }
        return part == from ? toFlat.arg(0) : out.constant(typeOf(part), 0);
    }

    /** Gives the phis their operands and their place, once no edge changes any more. */
    void completePhis() {
        for (Instr phi : phis) {
            for (Space space : PARTS) {
                Instr own = part(phi, space);
                for (int i = 0; i < phi.argCount(); i++) {
                    out.moveTo(phi.blocks().get(i));
                    own.addIncoming(out.block(), part(phi.arg(i), space));
                }
                phi.block().append(own);
            }
        }
    }
}
