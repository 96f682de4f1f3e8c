package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.FlatAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that ask where a generic pointer points (OpenCL C 2.0, section 6.13.10). */
final class SpaceQualifiers {
    /** Clang makes {@code to_global} and its like calls of one unmangled function each, whatever the pointee. */
    static final String CAST_PREFIX = "__to_";

    private SpaceQualifiers() {}

    static @Nullable List<Instr> lowerCast(Builder builder, String symbol, List<List<Instr>> arguments) {
        Space space = switch (symbol.substring(CAST_PREFIX.length())) {
            case "global" -> Space.GLOBAL;
            case "local" -> Space.GROUP;
            case "private" -> Space.PRIVATE;
            default -> null;
        };
        if (space == null
                || arguments.size() != 1
                || arguments.getFirst().getFirst().type() != Type.I64) {
            return null;
        }
        Instr pointer = arguments.getFirst().getFirst();
        Instr none = space == Space.GLOBAL ? builder.i64(0) : builder.i32(FlatAddress.NULL_OFFSET);
        return List.of(builder.select(builder.pointsInto(space, pointer), builder.fromFlat(space, pointer), none));
    }

    static @Nullable List<Instr> lower(Call call) throws CompileException {
        if (!call.name().equals("get_fence")) {
            return null;
        }
        call.require(call.parameter(0).space() == Space.FLAT);
        Builder builder = call.code().builder();
        return List.of(builder.select(
                builder.pointsInto(Space.GROUP, call.opaque(0).getFirst()),
                builder.i32(GroupFunctions.LOCAL_FENCE),
                builder.i32(GroupFunctions.GLOBAL_FENCE)));
    }
}
