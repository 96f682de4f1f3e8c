package dev.heterodyne.hsail;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Programs that several tests use. */
final class Samples {
    static final List<String> ODD_NAMES =
            List.of("größe", "gr__e", "a.b", "a$b", "a_b", ".str", "9", "", "__hsa_x", "x".repeat(3000));
    static final List<List<String>> NOTES =
            List.of(List.of("kernel", "%d \"q\" \\ \n\t\0" + "7 ÿ 語 ??/"), List.of(), List.of("", "z".repeat(70_000)));

    private Samples() {}

    /** A kernel that uses every kind of statement, operand and side fact. It needs eight words for each work-item. */
    static Sketch everything() {
        var sketch = new Sketch();
        Builder ir = sketch.ir;
        Variable table = variable(sketch, "k.table", Space.READONLY, 8, 4);
        table.setInitializer(new byte[] {1, -2, 3, 4, 5});
        Variable pointer = variable(sketch, ".ptr", Space.GLOBAL, 16, 1024);
        sketch.program.relocations().add(new Program.Relocation(pointer, 8, table, 1));
        sketch.program.notes().add(List.of("note", "1"));
        Instr tile = ir.addressOf(variable(sketch, "tile", Space.GROUP, 8, 8));
        Instr scratch = ir.addressOf(variable(sketch, "scratch", Space.PRIVATE, 8, 8));
        variable(sketch, "nothing", Space.PRIVATE, 0, 1);
        Instr own = sketch.ownWords(8);
        Instr id = ir.query(Op.LOCAL_ID, 0);
        ir.setLocation(new Location("ä \"b\".cl", 3));
        ir.store(Space.GROUP, Cell.I32, tile, ir.i32(0));
        ir.barrier(1);
        var strong = new Ordering(Ordering.Order.ACQUIRE_RELEASE, Ordering.Scope.SYSTEM);
        ir.atomic(new Atomic(Space.GROUP, Atomic.Kind.ADD, strong), Type.I32, tile, id);
        ir.barrier(0);
        ir.fence(strong);
        ir.setLocation(Location.UNKNOWN);
        sketch.store(own, ir.atomic(new Atomic(Space.GROUP, Atomic.Kind.LOAD, strong), Type.I32, tile));
        ir.setLocation(new Location("b.cl", 7));
        Instr second = sketch.load(Type.I64, sketch.word(ir.addressOf(pointer), 1));
        sketch.store(sketch.word(own, 1), ir.load(Space.GLOBAL, Cell.S8, second));
        Instr past = ir.op(Op.ADD, scratch, ir.i32(6));
        ir.store(Space.PRIVATE, Cell.U16, ir.op(Op.ADD, past, ir.i32(-2)), ir.i32(-3));
        sketch.store(sketch.word(own, 2), ir.load(Space.PRIVATE, Cell.S16, ir.op(Op.ADD, scratch, ir.i32(4))));
        Instr real = ir.convert(Op.U_TO_F, Type.F64, id);
        sketch.store(sketch.word(own, 3), ir.call(negateIf(sketch), ir.op(Op.LT_U, id, ir.i32(2)), real));
        Block fine = sketch.kernel.newBlock();
        Block never = sketch.kernel.newBlock();
        ir.branch(ir.op(Op.EQ, ir.query(Op.DIMENSIONS, 0), ir.i32(1)), fine, never);
        ir.moveTo(never);
        ir.trap();
        ir.moveTo(fine);
        ir.ret();
        return sketch;
    }

    static Variable variable(Sketch sketch, String name, Space space, long size, int alignment) {
        var variable = new Variable(name, space, size, alignment);
        boolean shared = space == Space.GLOBAL || space == Space.READONLY;
        (shared ? sketch.program.variables() : sketch.kernel.variables()).add(variable);
        return variable;
    }

    private static Function negateIf(Sketch sketch) {
        Function function = Function.function("negate.if", Type.F64, List.of(Type.I1, Type.F64));
        var ir = new Builder(function, function.newBlock());
        Instr value = function.params().get(1);
        ir.ret(ir.select(function.params().get(0), ir.op(Op.FNEG, value), value));
        sketch.program.functions().add(function);
        return function;
    }

    /**
     * Keeps many values of every type alive through blocks that branch at random, so loops overlap and are irreducible.
     * Each block shuffles some of the values, which makes cycles among its phis. The kernel reads and writes one word
     * for each value.
     */
    static Sketch tangle(long seed, int valuesPerType, int blockCount) {
        var random = new Random(seed);
        var sketch = new Sketch();
        Builder ir = sketch.ir;
        List<Type> types = List.of(Type.I1, Type.I32, Type.I64, Type.F32, Type.F64);
        int values = valuesPerType * types.size();
        for (int i = 0; i < values; i++) {
            Type type = types.get(i / valuesPerType);
            ir.set(sketch.kernel.newSlot(type), sketch.load(type, sketch.word(sketch.buffer, i)));
        }
        int fuel = sketch.kernel.newSlot(Type.I32);
        ir.set(fuel, ir.i32(40));
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i <= blockCount; i++) {
            blocks.add(sketch.kernel.newBlock());
        }
        ir.jump(blocks.getFirst());
        for (int i = 0; i < blockCount; i++) {
            ir.moveTo(blocks.get(i));
            for (int step = 0; step < 2 + valuesPerType; step++) {
                int first = random.nextInt(types.size()) * valuesPerType;
                mix(
                        ir,
                        random,
                        first + random.nextInt(valuesPerType),
                        first + random.nextInt(valuesPerType),
                        random.nextInt(valuesPerType));
            }
            ir.set(fuel, ir.op(Op.SUB, ir.get(fuel), ir.i32(1)));
            Instr leap = ir.op(Op.AND, ir.op(Op.LT_S, ir.i32(0), ir.get(fuel)), ir.get(random.nextInt(valuesPerType)));
            ir.branch(leap, blocks.get(random.nextInt(blockCount)), blocks.get(i + 1));
        }
        ir.moveTo(blocks.getLast());
        for (int i = 0; i < values; i++) {
            sketch.store(sketch.word(sketch.buffer, i), ir.get(i));
        }
        ir.ret();
        return sketch;
    }

    /** The operations on floats only choose among bits, so that no NaN is left open. */
    private static void mix(Builder ir, Random random, int slot, int otherSlot, int conditionSlot) {
        Instr a = ir.get(slot);
        Instr b = ir.get(otherSlot);
        Type type = a.type();
        switch (random.nextInt(5)) {
            case 0 -> ir.set(slot, ir.select(ir.get(conditionSlot), a, b));
            case 1 -> ir.set(slot, ir.op(type.isFloat() ? Op.COPYSIGN : Op.XOR, a, b));
            case 2 -> ir.set(slot, random.nextInt(4) == 0 ? ir.constant(type, random.nextLong()) : b);
            case 3 -> {
                Instr count = type == Type.I64 ? ir.convert(Op.NARROW, Type.I32, b) : b;
                ir.set(
                        slot,
                        type.isInteger() ? ir.op(Op.ROTL, a, count) : type.isFloat() ? ir.op(Op.FNEG, a) : ir.not(a));
            }
            default -> {
                ir.set(slot, b);
                ir.set(otherSlot, a);
            }
        }
    }
}
