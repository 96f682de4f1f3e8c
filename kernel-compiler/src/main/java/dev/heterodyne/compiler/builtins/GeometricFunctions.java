package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The geometric functions (OpenCL 1.2, section 6.12.5). */
final class GeometricFunctions {
    /**
     * Powers of two that keep a sum of up to four squares in range.
     *
     * @param leastSafeSum a sum so large that a square which underflowed cannot matter to it
     * @param up the scale for the components of a smaller sum
     * @param down the scale for the components of a sum that overflowed
     */
    private record Scales(double leastSafeSum, double up, double down) {}

    private static final Scales FLOAT_SCALES = new Scales(0x1p-100, 0x1p100, 0x1p-65);
    private static final Scales DOUBLE_SCALES = new Scales(0x1p-900, 0x1p700, 0x1p-513);

    private final Call call;
    private final Emitter code;
    private final Scales scales;

    GeometricFunctions(Call call) {
        this.call = call;
        this.code = call.code();
        this.scales = call.element() == Element.FLOAT ? FLOAT_SCALES : DOUBLE_SCALES;
    }

    @Nullable
    List<Instr> lower() throws CompileException {
        return switch (call.name()) {
            case "dot" -> List.of(dot(point(0), point(1)));
            case "cross" -> cross(point(0), point(1));
            case "length" -> length(point(0));
            case "distance" -> length(difference(point(0), point(1)));
            case "normalize" -> normalize(point(0));
            case "fast_length" -> List.of(fastLength(point(0)));
            case "fast_distance" -> List.of(fastLength(difference(point(0), point(1))));
            case "fast_normalize" -> fastNormalize(point(0));
            default -> null;
        };
    }

    private List<Instr> point(int index) throws CompileException {
        List<Instr> lanes = call.lanes(index, call.element());
        call.require(lanes.size() == call.width());
        return lanes;
    }

    private Instr dot(List<Instr> p, List<Instr> q) {
        Instr sum = code.op(Op.FMUL, p.getFirst(), q.getFirst());
        for (int i = 1; i < p.size(); i++) {
            sum = code.op(Op.FMA, p.get(i), q.get(i), sum);
        }
        return sum;
    }

    /** Not fused, so that a vector crossed with itself is exactly zero. */
    private List<Instr> cross(List<Instr> p, List<Instr> q) throws CompileException {
        call.require(p.size() == 3 || p.size() == 4);
        List<Instr> result = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            result.add(code.op(Op.FSUB, code.op(Op.FMUL, p.get(j), q.get(k)), code.op(Op.FMUL, p.get(k), q.get(j))));
        }
        if (p.size() == 4) {
            result.add(code.real(p.getFirst(), 0));
        }
        return result;
    }

    private Instr fastLength(List<Instr> p) {
        return code.op(Op.FSQRT, dot(p, p));
    }

    private List<Instr> fastNormalize(List<Instr> p) {
        Instr sum = dot(p, p);
        return times(p, code.select(code.withReal(Op.FEQ, sum, 0), code.real(sum, 1), code.reciprocalRoot(sum)));
    }

    private List<Instr> length(List<Instr> p) {
        if (p.size() == 1) {
            return List.of(code.op(Op.FABS, p.getFirst()));
        }
        Instr sum = dot(p, p);
        Instr usual = code.op(Op.FSQRT, sum);
        Emitter.Guard rare = code.beginIf(isOutOfRange(sum));
        Instr scale = scaleFor(sum);
        Instr rescued = code.op(Op.FDIV, fastLength(times(p, scale)), scale);
        return code.endIf(rare, List.of(rescued), List.of(usual));
    }

    private List<Instr> normalize(List<Instr> p) {
        Instr sum = dot(p, p);
        List<Instr> usual = times(p, code.reciprocalRoot(sum));
        Emitter.Guard rare = code.beginIf(isOutOfRange(sum));
        List<Instr> scaled = times(p, scaleFor(sum));
        // Section 7.5.1: beside an infinity, which counts as one, a finite component counts as zero.
        Instr hasInfinity = code.isInfinite(dot(scaled, scaled));
        List<Instr> finite = new ArrayList<>();
        for (Instr x : scaled) {
            Instr weight = code.select(code.isInfinite(x), code.real(x, 1), code.real(x, 0));
            finite.add(code.select(hasInfinity, code.op(Op.COPYSIGN, weight, x), x));
        }
        return code.endIf(rare, fastNormalize(finite), usual);
    }

    private Instr isOutOfRange(Instr sum) {
        return code.op(Op.OR, isTiny(sum), code.withReal(Op.FEQ, sum, Double.POSITIVE_INFINITY));
    }

    private Instr isTiny(Instr sum) {
        return code.withReal(Op.FLT, sum, scales.leastSafeSum);
    }

    private Instr scaleFor(Instr sum) {
        return code.select(isTiny(sum), code.real(sum, scales.up), code.real(sum, scales.down));
    }

    private List<Instr> times(List<Instr> p, Instr factor) {
        List<Instr> result = new ArrayList<>();
        for (Instr x : p) {
            result.add(code.op(Op.FMUL, x, factor));
        }
        return result;
    }

    private List<Instr> difference(List<Instr> p, List<Instr> q) {
        List<Instr> result = new ArrayList<>();
        for (int i = 0; i < p.size(); i++) {
            result.add(code.op(Op.FSUB, p.get(i), q.get(i)));
        }
        return result;
    }
}
