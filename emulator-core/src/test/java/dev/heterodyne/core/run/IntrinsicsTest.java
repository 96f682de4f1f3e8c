package dev.heterodyne.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.simd.HostVectors;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An intrinsic that C2 fails to replace leaves the results right, and boxes a vector each time that it runs. */
class IntrinsicsTest {
    private static final int ITEMS = 1 << 21;
    private static final int ROW_BYTES = 4096;

    private final Function kernel = Function.kernel("k");
    private final Builder ir = new Builder(kernel, kernel.newBlock());
    private final Variable data = new Variable("data", Space.KERNARG, Long.BYTES, Long.BYTES);
    private int rows;

    static Stream<Op> arithmetic() {
        return Stream.of(Op.values()).filter(Op::isArithmetic);
    }

    @ParameterizedTest
    @MethodSource("arithmetic")
    void anOperationStaysInRegisters(Op op) throws Exception {
        needAvx2Alone();
        for (Type type : RandomValues.TYPES) {
            Set<List<Type>> signatures = new LinkedHashSet<>(List.of(
                    RandomValues.operandTypes(op, type, Type.I32, Type.F32),
                    RandomValues.operandTypes(op, type, Type.I64, Type.F64)));
            signatures.remove(List.<Type>of());
            for (List<Type> operands : signatures) {
                Instr result = ir.emit(
                        op, type, 0, null, operands.stream().map(this::load).toArray(Instr[]::new));
                Instr stored = type == Type.I1 ? ir.select(result, load(Type.I32), load(Type.I32)) : result;
                ir.store(Space.GLOBAL, Cell.of(stored.type()), place(Cell.of(stored.type()), 1), stored);
            }
        }
        assertNothingIsBoxed(16);
    }

    @ParameterizedTest
    @EnumSource
    void anAccessStaysInRegisters(Cell cell) throws Exception {
        needAvx2Alone();
        Cell unsigned = cell == Cell.S8 ? Cell.U8 : cell == Cell.S16 ? Cell.U16 : cell;
        for (int stride = 1; stride <= 3; stride++) {
            Instr value = ir.load(Space.GLOBAL, cell, place(cell, stride));
            ir.store(Space.GLOBAL, Cell.of(cell.type()), place(Cell.of(cell.type()), 1), value);
            ir.store(Space.GLOBAL, unsigned, place(cell, stride), value);
        }
        // The narrowest vectors, those with idle lanes, and the widest.
        assertNothingIsBoxed(4, 7, 16);
    }

    /** The vector is made at the head of the loop over the work-items, before a check that may leave that loop. */
    @Test
    void aVectorStaysInRegistersPastTheFirstCheck() throws Exception {

        Instr start = ir.convert(Op.ZEXT, Type.I64, ir.load(Space.KERNARG, Cell.U8, ir.addressOf(data)));
        Instr unproven = ir.op(Op.MUL, ir.op(Op.AND, start, ir.i64(1)), ir.i64(1L << 20));
        ir.store(Space.GLOBAL, Cell.U8, ir.op(Op.ADD, place(Cell.U8, 1), unproven), ir.i32(7));
        assertNothingIsBoxed(256);
    }

    private static void needAvx2Alone() {
        assumeFalse(
                HostVectors.HAS_AVX512,
                "HotSpot's support for every form is known only for AVX2; run with -XX:UseAVX=2");
    }

    private Instr load(Type type) {
        return type == Type.I1
                ? ir.op(Op.LT_S, load(Type.I32), load(Type.I32))
                : ir.load(Space.GLOBAL, Cell.of(type), place(Cell.of(type), 1));
    }

    private Instr place(Cell cell, int stride) {
        Instr offset = ir.op(Op.MUL, ir.query(Op.LOCAL_ID, 0), ir.i32(stride * cell.bytes()));
        Instr row =
                ir.op(Op.ADD, ir.load(Space.KERNARG, Cell.I64, ir.addressOf(data)), ir.i64((long) rows++ * ROW_BYTES));
        return ir.op(Op.ADD, row, ir.convert(Op.ZEXT, Type.I64, offset));
    }

    private void assertNothingIsBoxed(int... groups) throws Exception {
        assumeTrue(HostVectors.areUsable(), "this processor has neither AVX2 nor AVX-512");
        ir.ret();
        data.setPointee(Space.GLOBAL);
        kernel.variables().add(data);
        var program = new Program();
        program.functions().add(kernel);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int group : groups) {
            var launch = new KernelCase(
                    program, KernelCase.line(ITEMS / group * group, group), List.of(new byte[rows * ROW_BYTES]));
            long before = threads.getCurrentThreadAllocatedBytes();
            KernelHarness.Result result = KernelHarness.run(launch, Tier.SIMD, 1);
            assertThat(result.explanations().getFirst()).contains("work-items at a time");
            assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                    .as("groups of %d", group)
                    .isLessThan(4L * ITEMS);
        }
    }
}
