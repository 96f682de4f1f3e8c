package dev.heterodyne.compiler.builtins;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryFunctionsTest {
    private final TestKernel kernel = new TestKernel();
    private final Builder builder = kernel.builder;
    private final Emitter code = new Emitter(builder);

    @ParameterizedTest
    @CsvSource({
        "get_global_id, 105 2003 1099511627777 0",
        "get_global_offset, 100 2000 1099511627776 0",
        "get_local_id, 2 1 0 0",
        "get_group_id, 1 1 1 0",
        "get_global_size, 6 4 2 1",
        "get_local_size, 3 2 1 1",
        "get_num_groups, 2 2 2 1"
    })
    void lastWorkItemKnowsItsPlace(String name, String expected) throws Exception {
        Region out = kernel.allocate(64);
        Pointer results = new Pointer(code, Space.GLOBAL, Cell.I64, kernel.pass(out));
        Instr isLast = builder.bool(true);
        int[] last = {5, 3, 1};
        for (int i = 0; i < last.length; i++) {
            isLast = code.op(Op.AND, isLast, code.with(Op.EQ, builder.query(Op.GLOBAL_ID, i), last[i]));
        }
        Emitter.Guard guard = code.beginIf(isLast);
        Instr three = kernel.callWithScalars("_Z12get_work_dimv").getFirst();
        for (int i = 0; i < 4; i++) {
            String symbol = Rows.symbol(name, "j");
            results.store(i, kernel.callWithScalars(symbol, builder.i32(i)).getFirst());
            results.store(
                    4 + i,
                    kernel.callWithScalars(symbol, code.with(Op.ADD, three, i - 3))
                            .getFirst());
        }
        code.endIf(guard, List.of(), List.of());
        kernel.run(new Grid(3, 3, 2, 1, 6, 4, 2));
        assertThat(out.segment().toArray(JAVA_LONG)).containsExactly(numbers(expected + " " + expected));
    }

    @Test
    void threeVectorsArePacked() throws Exception {
        Region data = shorts(0, 1, 2, 3, 4, -5, 6, 7, 8, 9);
        Instr address = kernel.pass(data);
        List<Instr> value = kernel.callWithScalars("_Z6vload3mPU3AS1Ks", builder.i64(1), address);
        kernel.call("_Z7vstore3Dv3_smPU3AS1s", List.of(value, List.of(builder.i64(2)), List.of(address)));
        kernel.run(1);
        assertThat(data.segment().toArray(JAVA_SHORT)).containsExactly(0, 1, 2, 3, 4, -5, 3, 4, -5, 9);
    }

    @Test
    void alignedThreeVectorsOfHalvesTakeFourPlaces() throws Exception {
        Region data = shorts(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
        Instr address = kernel.pass(data);
        List<Instr> aligned = kernel.callWithScalars("_Z12vloada_half3mPU3AS1KDh", builder.i64(1), address);
        List<Instr> packed = kernel.callWithScalars("_Z11vload_half3mPU3AS2KDh", builder.i64(1), address);
        kernel.call("_Z12vstore_half3Dv3_fmPU3AS1Dh", List.of(aligned, List.of(builder.i64(0)), List.of(address)));
        kernel.call("_Z13vstorea_half3Dv3_fmPU3AS1Dh", List.of(packed, List.of(builder.i64(2)), List.of(address)));
        kernel.run(1);
        assertThat(data.segment().toArray(JAVA_SHORT)).containsExactly(4, 5, 6, 3, 4, 5, 6, 7, 3, 4, 5, 11);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void groupCopiesThroughLocalMemory(boolean gather) throws Exception {
        int count = 29;
        int[] source = new Random(6).ints(count * 8L).toArray();
        Region in = kernel.allocate(4L * source.length);
        Region out = kernel.allocate(4L * source.length);
        in.segment().copyFrom(MemorySegment.ofArray(source));
        Instr local = builder.addressOf(kernel.variable(Space.GROUP, count * 16));
        copy("PU3AS3Dv3_iPU3AS1KS_", local, kernel.pass(in), count, gather);
        copy("PU3AS1Dv3_iPU3AS3KS_", kernel.pass(out), local, count, !gather);
        kernel.run(new Grid(3, 2, 3, 2, 2, 3, 2));

        int[] expected = new int[source.length];
        for (int i = 0; i < count; i++) {
            System.arraycopy(source, i * (gather ? 8 : 4), expected, i * (gather ? 4 : 8), 4);
        }
        assertThat(out.segment().toArray(JAVA_INT)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "atomic_add, INT, -6 5, -1", "atomic_sub, UINT, 6 5, 1", "atomic_inc, INT, 6, 7", "atom_dec, LONG, 0, -1",
        "atomic_min, INT, 6 -5, -5", "atomic_min, UINT, 6 -5, 6", "atom_max, LONG, 6 -5, 6",
                "atom_max, ULONG, 6 -5, -5",
        "atomic_and, INT, 6 5, 4", "atom_or, INT, 6 5, 7", "atom_xor, ULONG, 6 5, 3", "atomic_xchg, FLOAT, 6 5, 5",
        "atomic_cmpxchg, INT, 6 6 9, 9", "atom_cmpxchg, LONG, 6 5 9, 6"
    })
    void atomicsReturnTheOldValue(String name, Element type, String oldAndOperands, long stored) throws Exception {
        long[] values = numbers(oldAndOperands);
        Region out = kernel.allocate(16);
        out.segment().set(JAVA_LONG, 0, values[0] & type.mask());
        Instr[] arguments = new Instr[values.length];
        Arrays.setAll(arguments, i -> i == 0 ? kernel.pass(out) : builder.constant(type.type(), values[i]));
        String symbol = Rows.symbol(name, "PU3AS1V" + Rows.code(type).repeat(values.length));
        Instr old = kernel.callWithScalars(symbol, arguments).getFirst();
        builder.store(Space.GLOBAL, type.cell(), code.with(Op.ADD, arguments[0], 8), old);
        kernel.run(1);
        assertThat(out.segment().toArray(JAVA_LONG)).containsExactly(stored & type.mask(), values[0] & type.mask());
    }

    @Test
    void barriersAndFencesKeepTheirFlags() throws Exception {
        kernel.callWithScalars("_Z7barrierj", builder.i32(1));
        kernel.callWithScalars("_Z14read_mem_fencej", builder.i32(1));
        kernel.callWithScalars("_Z9mem_fencej", builder.i32(2));
        kernel.callWithScalars("_Z7barrierj", builder.query(Op.LOCAL_ID, 0));
        List<Instr> body = builder.block().body();
        assertThat(body.getFirst().immediate()).isEqualTo(1);
        assertThat(body.get(1).ordering()).isEqualTo(new Ordering(Ordering.Order.ACQUIRE, Ordering.Scope.WORK_GROUP));
        assertThat(body.get(2).ordering())
                .isEqualTo(new Ordering(Ordering.Order.ACQUIRE_RELEASE, Ordering.Scope.AGENT));
        assertThat(body.getLast().immediate()).isEqualTo(3);
    }

    private void copy(String pointers, Instr to, Instr from, int count, boolean strided) throws Exception {
        Instr event = builder.i64(0);
        if (strided) {
            String symbol = "_Z29async_work_group_strided_copy" + pointers + "mm9ocl_event";
            kernel.callWithScalars(symbol, to, from, builder.i64(count), builder.i64(2), event);
        } else {
            String symbol = "_Z21async_work_group_copy" + pointers + "m9ocl_event";
            kernel.callWithScalars(symbol, to, from, builder.i64(count), event);
        }
        kernel.callWithScalars("_Z17wait_group_eventsiPU3AS49ocl_event", builder.i32(1), builder.i64(0));
    }

    private Region shorts(int... values) throws Exception {
        Region region = kernel.allocate(2L * values.length);
        for (int i = 0; i < values.length; i++) {
            region.segment().setAtIndex(JAVA_SHORT, i, (short) values[i]);
        }
        return region;
    }

    private static long[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToLong(Long::parseLong).toArray();
    }
}
