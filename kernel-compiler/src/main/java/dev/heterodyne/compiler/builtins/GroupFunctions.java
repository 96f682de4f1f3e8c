package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Barriers, fences, and the copies that a work-group makes together (OpenCL C 2.0, sections 6.13.8 to 6.13.11). */
final class GroupFunctions {
    static final int LOCAL_FENCE = 1;
    static final int GLOBAL_FENCE = 2;
    private static final int IMAGE_FENCE = 4;
    private static final int BOTH_FENCES = LOCAL_FENCE | GLOBAL_FENCE;

    /** More elements than local memory holds, and few enough that their scalars can be counted in an I32. */
    private static final long MAX_COPIED_ELEMENTS = 1 << 26;

    private final Call call;
    private final Emitter code;
    private final Builder builder;

    GroupFunctions(Call call) {
        this.call = call;
        this.code = call.code();
        this.builder = code.builder();
    }

    @Nullable
    List<Instr> lower() throws CompileException {
        return switch (call.name()) {
            case "barrier" -> barrier(fenceFlags());
            case "work_group_barrier" -> call.argumentCount() == 1 ? barrier(fenceFlags()) : scopedBarrier();
            case "atomic_work_item_fence" -> workItemFence();
            case "mem_fence" -> fence(Ordering.Order.ACQUIRE_RELEASE);
            case "read_mem_fence" -> fence(Ordering.Order.ACQUIRE);
            case "write_mem_fence" -> fence(Ordering.Order.RELEASE);
            case "async_work_group_copy" -> copy();
            case "async_work_group_strided_copy" -> stridedCopy();
            case "wait_group_events" -> waitForCopies();
            case "prefetch" -> prefetch();
            default -> null;
        };
    }

    /** Flags that are known only at run time count as all of them. Images are in global memory. */
    private int fenceFlags() throws CompileException {
        Instr flags = call.integer(0);
        int bits = flags.isConstant() ? (int) flags.immediate() : BOTH_FENCES;
        return (bits & BOTH_FENCES) | ((bits & IMAGE_FENCE) == 0 ? 0 : GLOBAL_FENCE);
    }

    private List<Instr> barrier(int flags) {
        builder.barrier(flags);
        return List.of();
    }

    /** The barrier itself orders memory within the work-group. */
    private List<Instr> scopedBarrier() throws CompileException {
        int flags = fenceFlags();
        Instr scope = call.enumerator(1);
        if ((flags & GLOBAL_FENCE) == 0 || scope.isConstant(OrderAndScope.WORK_GROUP)) {
            return barrier(flags);
        }
        new OrderAndScope(code, builder.i32(OrderAndScope.RELEASES), scope).fence();
        barrier(flags);
        new OrderAndScope(code, builder.i32(OrderAndScope.ACQUIRES), scope).fence();
        return List.of();
    }

    private List<Instr> workItemFence() throws CompileException {
        Instr order = OrderAndScope.effectsOf(code, call.enumerator(1), OrderAndScope.BOTH);
        Instr scope = call.enumerator(2);
        int flags = fenceFlags();
        if (flags != 0) {
            Instr reach = flags == LOCAL_FENCE && !scope.isConstant(0) ? builder.i32(OrderAndScope.WORK_GROUP) : scope;
            new OrderAndScope(code, order, reach).fence();
        }
        return List.of();
    }

    private List<Instr> fence(Ordering.Order order) throws CompileException {
        boolean global = (fenceFlags() & GLOBAL_FENCE) != 0;
        builder.fence(new Ordering(order, global ? Ordering.Scope.AGENT : Ordering.Scope.WORK_GROUP));
        return List.of();
    }

    /** Each work-item has copied its share already, so waiting for any event is waiting for the others. */
    private List<Instr> waitForCopies() throws CompileException {
        call.opaque(1);
        return barrier(BOTH_FENCES);
    }

    /** A hint, which the host's own prefetcher makes needless. */
    private List<Instr> prefetch() throws CompileException {
        call.require(
                call.parameter(0).isPointer() && call.parameter(1).element().isInteger());
        return List.of();
    }

    /** Neighbouring work-items take neighbouring scalars, which is what SIMD does fastest. */
    private List<Instr> copy() throws CompileException {
        Pointer target = call.pointer(0);
        Pointer source = call.pointer(1, call.element());
        Emitter.Loop loop = beginShare(code.with(Op.MUL, elementCount(), scalarsPerElement()));
        target.advance(loop.index(), 1).store(0, source.advance(loop.index(), 1).load(0));
        code.endLoop(loop, groupSize());
        return call.opaque(3);
    }

    private List<Instr> stridedCopy() throws CompileException {
        Pointer target = call.pointer(0);
        Pointer source = call.pointer(1, call.element());
        Instr stride = code.resize(call.integer(3), Type.I64);
        Emitter.Loop loop = beginShare(elementCount());
        Instr spread = code.op(Op.MUL, code.resize(loop.index(), Type.I64), stride);
        int scalars = scalarsPerElement();
        Pointer from = source.advance(source.space() == Space.GLOBAL ? spread : loop.index(), scalars);
        Pointer to = target.advance(target.space() == Space.GLOBAL ? spread : loop.index(), scalars);
        for (int i = 0; i < scalars; i++) {
            to.store(i, from.load(i));
        }
        code.endLoop(loop, groupSize());
        return call.opaque(4);
    }

    private int scalarsPerElement() {
        return call.width() == 3 ? 4 : call.width();
    }

    private Instr elementCount() throws CompileException {
        return code.resize(code.with(Op.MIN_U, call.integer(2), MAX_COPIED_ELEMENTS), Type.I32);
    }

    /** Opens a loop over the indices below a count that fall to this work-item. */
    private Emitter.Loop beginShare(Instr count) {
        Emitter.Loop loop = code.beginLoop(WorkItemFunctions.localLinearId(code));
        code.continueWhile(loop, code.op(Op.LT_S, loop.index(), count));
        return loop;
    }

    private Instr groupSize() {
        Instr plane = code.op(Op.MUL, builder.query(Op.CURRENT_GROUP_SIZE, 0), builder.query(Op.CURRENT_GROUP_SIZE, 1));
        return code.op(Op.MUL, plane, builder.query(Op.CURRENT_GROUP_SIZE, 2));
    }
}
