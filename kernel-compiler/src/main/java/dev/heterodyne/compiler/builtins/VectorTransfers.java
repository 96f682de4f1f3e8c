package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The vload and vstore families (OpenCL 1.2, section 6.12.7). */
final class VectorTransfers {
    private final Call call;
    private final Emitter code;
    private final boolean half;
    private final int width;
    private final int stride;

    private VectorTransfers(Call call, boolean aligned, boolean half, int width) {
        this.call = call;
        this.code = call.code();
        this.half = half;
        this.width = width;
        this.stride = aligned && width == 3 ? 4 : width;
    }

    static @Nullable List<Instr> lower(Call call) throws CompileException {
        NameReader name = new NameReader(call.name());
        boolean load = name.accept("vload");
        if (!load && !name.accept("vstore")) {
            return null;
        }
        boolean aligned = name.accept("a_half");
        boolean half = aligned || name.accept("_half");
        VectorTransfers transfer = new VectorTransfers(call, aligned, half, name.width());
        Rounding rounding = Rounding.ofSuffix(name.rest(), Rounding.NEAREST_EVEN);
        if (rounding == null || (!name.rest().isEmpty() && (load || !half))) {
            return null;
        }
        return load ? transfer.load() : transfer.store(rounding);
    }

    private List<Instr> load() throws CompileException {
        Pointer source = locate(0, call.parameter(1).element());
        List<Instr> result = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            Instr value = source.load(i);
            result.add(half ? code.convert(Op.HALF_TO_F, Type.F32, value) : value);
        }
        return result;
    }

    private List<Instr> store(Rounding rounding) throws CompileException {
        List<Instr> lanes = call.lanes(0);
        call.require(lanes.size() == width && (!half || call.element().isFloat()));
        Pointer target = locate(1, call.element());
        for (int i = 0; i < width; i++) {
            target.store(i, half ? new FloatRounder(code, rounding).toHalf(lanes.get(i)) : lanes.get(i));
        }
        return List.of();
    }

    /** The pointer is the argument after the offset. */
    private Pointer locate(int offsetIndex, Element unlessHalf) throws CompileException {
        return call.pointer(offsetIndex + 1, half ? Element.HALF : unlessHalf)
                .advance(call.integer(offsetIndex), stride);
    }
}
