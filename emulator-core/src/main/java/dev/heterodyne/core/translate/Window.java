package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Node;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Test;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.core.plan.Subject;
import dev.heterodyne.core.plan.Transfer;
import java.util.function.Supplier;

/** The memory that one transfer is held to: the checks on its addresses, and where they lie in the host. */
final class Window {
    private final Context context;
    private final Code code;
    private final Transfer transfer;
    private final Value base;
    private final int sizeField;

    /** Where the extent is described in the frame. */
    private final long entry;

    /** @param base the host address of the segment, for spaces whose addresses are offsets */
    Window(Context context, Transfer transfer, Value base) {
        this.context = context;
        this.transfer = transfer;
        this.base = base;
        code = context.code;
        sizeField = Worker.writes(transfer.first()) ? Frame.WRITABLE : Frame.READABLE;
        if (isLookedUp()) {
            entry = code.reserve(Frame.EXTENT_BYTES, Long.BYTES);
            context.lookUps.add(entry);
        } else {
            entry = Frame.extent(transfer.extent());
        }
    }

    boolean isLookedUp() {
        return transfer.extent() == Layout.LOOKED_UP;
    }

    Value site(Instr member) {
        return Site.of(member, transfer.extent(), null);
    }

    /** Makes a looked-up window the region that holds an address. It stays so while later addresses are in it. */
    void aimAt(Value address) {
        if (isLookedUp()) {
            Node miss = code.node();
            Node aimed = code.node();
            Value offset = code.subtract(address, word(Frame.START));
            Value outside =
                    code.choose(new Condition(Test.BELOW, offset, word(Frame.READABLE)), Value.of(0L), Value.of(1L));
            code.branch(code.usuallyZero(outside), aimed, miss);
            code.begin(miss);
            code.perform(Site.LOCATE, site(transfer.first()), Value.HOST, address, code.inFrame(entry));
            code.fallInto(aimed);
        }
    }

    private Value word(int field) {
        return isLookedUp()
                ? Scalar.LONG.load(code, code.inFrame(entry + field))
                : context.fixedWord(Scalar.LONG, entry + field);
    }

    /** Goes on only if so many bytes at an address are all inside. It takes one comparison. */
    void require(Value address, long bytes, Supplier<Node> otherwise) {
        if (!transfer.checked()) {
            return;
        }
        Node here = isLookedUp() ? code.current() : context.enterPrologue();
        Subject subject = context.plan.subject();
        boolean fixed = address.form() == Scalar.INT && subject.sizeOf(transfer.extent()) >= 0;
        Value start = fixed
                ? Value.of(subject.layout().extents().get(transfer.extent()).start())
                : word(Frame.START);
        Value limit = fixed
                ? Value.of(Math.max(0, subject.sizeOf(transfer.extent()) - bytes + 1))
                : context.scalars.compute(Op.MAX_S, Type.I64, code.add(word(sizeField), 1 - bytes), Value.of(0L));
        if (address.form() == Scalar.INT) {
            start = code.narrow(start);
            limit = code.narrow(limit);
        }
        code.resume(here);
        code.require(new Condition(Test.BELOW, code.subtract(address, start), limit), otherwise.get());
    }

    /** The host address of a lane's copy of a place. An idle first lane's offset may be negative. */
    Value inHost(Value address, Value lane) {
        if (address.form() == Scalar.LONG) {
            return address;
        }
        Transfer.Placement placement = transfer.placement();
        Value own = code.add(code.multiply(code.signExtend(lane), placement.pitch()), placement.bias());
        return code.add(code.add(base, code.multiply(code.signExtend(address), placement.spread())), own);
    }
}
