package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.x86.fp.Format;
import dev.heterodyne.x86.fp.Sse;

/** SSE's conversions among floats, doubles and integers. */
final class SseConversions {
    private SseConversions() {}

    static boolean lift(Vectors v) {
        Reals reals = new Reals(v);
        switch (v.x.mnemonic()) {
            case Mnemonic.CVTSS2SD -> reals.merge(convert(reals, Type.F32, Type.F64, 1));
            case Mnemonic.CVTSD2SS -> reals.merge(convert(reals, Type.F64, Type.F32, 1));
            case Mnemonic.CVTPS2PD -> reals.write(convert(reals, Type.F32, Type.F64, 2));
            case Mnemonic.CVTPD2PS -> reals.write(convert(reals, Type.F64, Type.F32, 2));
            case Mnemonic.CVTSI2SS -> reals.merge(convert(reals, Operands.typeOf(v.x.size(1)), Type.F32, 1));
            case Mnemonic.CVTSI2SD -> reals.merge(convert(reals, Operands.typeOf(v.x.size(1)), Type.F64, 1));
            case Mnemonic.CVTPI2PS -> reals.merge(convert(reals, Type.I32, Type.F32, 2));
            case Mnemonic.CVTDQ2PS -> reals.write(convert(reals, Type.I32, Type.F32, 4));
            case Mnemonic.CVTPI2PD, Mnemonic.CVTDQ2PD -> reals.write(convert(reals, Type.I32, Type.F64, 2));
            case Mnemonic.CVTSS2SI, Mnemonic.CVTTSS2SI ->
                reals.write(convert(reals, Type.F32, Operands.typeOf(v.x.size(0)), 1));
            case Mnemonic.CVTSD2SI, Mnemonic.CVTTSD2SI ->
                reals.write(convert(reals, Type.F64, Operands.typeOf(v.x.size(0)), 1));
            case Mnemonic.CVTPS2PI, Mnemonic.CVTTPS2PI -> reals.write(convert(reals, Type.F32, Type.I32, 2));
            case Mnemonic.CVTPS2DQ, Mnemonic.CVTTPS2DQ -> reals.write(convert(reals, Type.F32, Type.I32, 4));
            case Mnemonic.CVTPD2PI, Mnemonic.CVTTPD2PI, Mnemonic.CVTPD2DQ, Mnemonic.CVTTPD2DQ ->
                reals.write(convert(reals, Type.F64, Type.I32, 2));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Instr[] convert(Reals reals, Type from, Type to, int count) {
        Instr[] lanes = reals.read(1, from, count);
        for (int i = 0; i < count; i++) {
            lanes[i] = !from.isFloat()
                    ? fromInteger(reals, lanes[i], to)
                    : to.isFloat() ? resize(reals, lanes[i], to) : toInteger(reals, lanes[i], to);
        }
        return lanes;
    }

    private static Instr fromInteger(Reals reals, Instr value, Type to) {
        Instr quick = reals.out.convert(Op.S_TO_F, to, value);
        if (value.type().bits() < to.bits()) {
            return quick;
        }
        Format format = Reals.formatOf(to);
        Reals.Exact exact = new Reals.Exact() {
            @Override
            long apply(Sse sse, long a, long unused) {
                return sse.fromInteger(a, format);
            }
        };
        return reals.quickOr(reals.isUsual(), quick, exact, value, value);
    }

    private static Instr resize(Reals reals, Instr value, Type to) {
        Format source = Reals.formatOf(value.type());
        Format target = Reals.formatOf(to);
        Reals.Exact exact = new Reals.Exact() {
            @Override
            long apply(Sse sse, long a, long unused) {
                return sse.resize(source, a, target);
            }
        };
        Instr quick = reals.out.convert(Op.F_RESIZE, to, value);
        return reals.quickOr(
                to == Type.F64 ? reals.isUsualAndFinite(quick) : reals.isUsualAndInRange(quick, value),
                quick,
                exact,
                value,
                value);
    }

    private static Instr toInteger(Reals reals, Instr value, Type to) {
        Emitter out = reals.out;
        Format format = Reals.formatOf(value.type());
        boolean truncates = switch (reals.v.x.mnemonic()) {
            case Mnemonic.CVTTSS2SI,
                    Mnemonic.CVTTSD2SI,
                    Mnemonic.CVTTPS2PI,
                    Mnemonic.CVTTPD2PI,
                    Mnemonic.CVTTPS2DQ,
                    Mnemonic.CVTTPD2DQ -> true;
            default -> false;
        };
        Reals.Exact exact = new Reals.Exact() {
            @Override
            long apply(Sse sse, long a, long unused) {
                return sse.toInteger(format, a, to.bits(), truncates);
            }
        };
        Instr whole = truncates ? value : out.op(Op.RINT, value);
        Instr fits =
                out.op(Op.FLT, out.op(Op.FABS, whole), reals.constant(value.type(), Math.scalb(1.0, to.bits() - 1)));
        return reals.quickOr(
                out.op(Op.AND, reals.isUsual(), fits), out.convert(Op.F_TO_S, to, whole), exact, value, value);
    }
}
