package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The work-item functions (OpenCL C 2.0, section 6.13.1). */
final class WorkItemFunctions {
    private static final int DIMENSIONS = 3;

    private WorkItemFunctions() {}

    static @Nullable List<Instr> lower(Call call, CallContext context) throws CompileException {
        Instr result = switch (call.name()) {
            case "get_work_dim" -> call.code().builder().query(Op.DIMENSIONS, 0);
            case "get_global_id" -> call.code().op(Op.ADD, query(call, Op.GLOBAL_ID, 0), offset(call, context));
            case "get_global_offset" -> offset(call, context);
            case "get_local_id" -> query(call, Op.LOCAL_ID, 0);
            case "get_group_id" -> query(call, Op.GROUP_ID, 0);
            case "get_global_size" -> query(call, Op.GRID_SIZE, 1);
            case "get_local_size" -> query(call, Op.CURRENT_GROUP_SIZE, 1);
            case "get_enqueued_local_size" -> query(call, Op.GROUP_SIZE, 1);
            case "get_local_linear_id" -> call.code().resize(localLinearId(call.code()), Type.I64);
            case "get_global_linear_id" -> linearId(call.code(), Op.GLOBAL_ID, Op.GRID_SIZE, Type.I64);
            case "get_num_groups" -> query(call, Op.GROUP_COUNT, 1);
            default -> null;
        };
        return result == null ? null : List.of(result);
    }

    static Instr localLinearId(Emitter code) {
        return linearId(code, Op.LOCAL_ID, Op.CURRENT_GROUP_SIZE, Type.I32);
    }

    private static Instr linearId(Emitter code, Op id, Op size, Type type) {
        Builder builder = code.builder();
        Instr linear = code.resize(builder.query(id, DIMENSIONS - 1), type);
        for (int dimension = DIMENSIONS - 2; dimension >= 0; dimension--) {
            Instr before = code.op(Op.MUL, linear, code.resize(builder.query(size, dimension), type));
            linear = code.op(Op.ADD, before, code.resize(builder.query(id, dimension), type));
        }
        return linear;
    }

    private static Instr query(Call call, Op op, int outOfRange) throws CompileException {
        Builder builder = call.code().builder();
        Instr dimension = call.integer(0);
        Instr result = builder.i32(outOfRange);
        for (int i = 0; i < DIMENSIONS; i++) {
            if (mayBe(dimension, i)) {
                result = choose(call.code(), dimension, i, builder.query(op, i), result);
            }
        }
        return call.code().resize(result, Type.I64);
    }

    private static Instr offset(Call call, CallContext context) throws CompileException {
        Instr dimension = call.integer(0);
        Instr result = call.code().builder().i64(0);
        for (int i = 0; i < DIMENSIONS; i++) {
            if (mayBe(dimension, i)) {
                result = choose(call.code(), dimension, i, context.globalOffset(i), result);
            }
        }
        return result;
    }

    private static boolean mayBe(Instr dimension, int value) {
        return !dimension.isConstant() || dimension.isConstant(value);
    }

    private static Instr choose(Emitter code, Instr dimension, int value, Instr ifEqual, Instr otherwise) {
        return dimension.isConstant() ? ifEqual : code.select(code.with(Op.EQ, dimension, value), ifEqual, otherwise);
    }
}
