package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Register;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.fp.X87;

/** The way to the MMX registers, which are the x87's and so have no slots. Each probe takes a register's number and a value. */
final class Mmx extends Probe {
    private enum Action {
        READ,
        WRITE,
        ENTER,
        LEAVE
    }

    private final Action action;

    private Mmx(Action action) {
        this.action = action;
    }

    static Instr read(Emitter out, int register) {
        return out.helper(new Mmx(Action.READ), out.i64((long) register - Register.MM0), out.i64(0));
    }

    static void write(Emitter out, int register, Instr value) {
        out.helper(new Mmx(Action.WRITE), out.i64((long) register - Register.MM0), value);
    }

    /** Follows every instruction that names an MMX register. */
    static void enter(Emitter out) {
        out.helper(new Mmx(Action.ENTER), out.i64(0), out.i64(0));
    }

    /** This is {@code emms}. */
    static void leave(Emitter out) {
        FloatControl.await(out);
        out.helper(new Mmx(Action.LEAVE), out.i64(0), out.i64(0));
    }

    @Override
    public long fire(Object cpu, long number, long value) {
        X87 x87 = ((Cpu) cpu).x87;
        switch (action) {
            case READ -> {
                return x87.mmx((int) number);
            }
            case WRITE -> x87.setMmx((int) number, value);
            case ENTER -> x87.enterMmx();
            case LEAVE -> x87.leaveMmx();
        }
        return 0;
    }
}
