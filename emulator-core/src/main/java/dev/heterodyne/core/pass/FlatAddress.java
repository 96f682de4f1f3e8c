package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;

/**
 * The bits of a flat address. A global address is itself. A group or private one has a tag in its upper half, where no
 * host address reaches, and below that its offset with the top bit flipped.
 */
public final class FlatAddress {
    /** The null pointer of the group and private spaces, in which offset zero is a real place. */
    public static final int NULL_OFFSET = Integer.MIN_VALUE;

    /** Offsets below this are null or a small number cast to a pointer. They get no tag, and so keep their value. */
    private static final int LEAST_TAGGED = NULL_OFFSET / 2;

    private static final int GROUP_TAG = 0x6000_0000;
    private static final int PRIVATE_TAG = 0x7000_0000;

    private FlatAddress() {}

    static int tagOf(Space space) {
        return space == Space.GROUP ? GROUP_TAG : space == Space.PRIVATE ? PRIVATE_TAG : 0;
    }

    /** The tag of a group or private address; of a global one, anything else. */
    static Instr tagIn(Builder out, Instr flat) {
        return out.convert(Op.NARROW, Type.I32, out.op(Op.SHR_U, flat, out.i32(Integer.SIZE)));
    }

    static Instr encode(Builder out, Space space, Instr address) {
        if (space.addressType() == Type.I64) {
            return address;
        }
        Instr tag = out.i64((long) tagOf(space) << Integer.SIZE);
        if (FixedAddress.variableOf(address) == null) {
            tag = out.select(out.op(Op.LT_S, address, out.i32(LEAST_TAGGED)), out.i64(0), tag);
        }
        return out.op(Op.ADD, out.convert(Op.ZEXT, Type.I64, out.op(Op.XOR, address, out.i32(NULL_OFFSET))), tag);
    }

    static Instr decode(Builder out, Space space, Instr flat) {
        return space.addressType() == Type.I64
                ? flat
                : out.op(Op.XOR, out.convert(Op.NARROW, Type.I32, flat), out.i32(NULL_OFFSET));
    }
}
