package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes, from a seed, a kernel that ends and has no race, so that every way of running it must leave the same memory. */
public final class RandomKernels {
    private static final int MAX_NESTING = 3;
    private static final int MAX_TRIPS = 5;

    /**
     * Where a statement stands.
     *
     * @param together whether all work-items of the group that are still running get here at once
     * @param loop the enclosing loop, or null
     */
    private record Place(int depth, boolean together, Exits loop) {
        Place inside(boolean uniform) {
            return new Place(depth + 1, together && uniform, loop);
        }
    }

    /** Where a break and a continue go, and whether the whole group has to take them together. */
    private record Exits(Block after, Block latch, boolean together) {}

    private final Random random;
    private final Program program = new Program();
    private final Function kernel = Function.kernel("k");
    private final Builder ir = new Builder(kernel, kernel.newBlock());
    private final List<RandomValues.Slot> variables = new ArrayList<>();
    private final RandomValues values;
    private final RandomAccesses memory;
    private final Grid grid;
    private final boolean barriers;
    private final boolean irreducible;
    private int line;

    private RandomKernels(long seed) {
        // Neighbouring seeds would otherwise start with nearly the same draws.
        random = new Random(seed * 0x9e3779b97f4a7c15L);
        values = new RandomValues(random, ir);
        grid = grid();
        barriers = random.nextInt(5) < 2;
        irreducible = random.nextInt(4) == 0;
        for (Type type : RandomValues.TYPES) {
            variables.addAll(
                    List.of(values.newSlot(type, true), values.newSlot(type, false), values.newSlot(type, false)));
        }
        memory = new RandomAccesses(random, ir, values, program, grid, variables.size());
    }

    public static KernelCase generate(long seed) {
        return generate(seed, 8);
    }

    /** With the given number of outermost statements, which average some tens of instructions. */
    public static KernelCase generate(long seed, int statements) {
        return new RandomKernels(seed).write(statements);
    }

    private Grid grid() {
        int dimensions = values.oneOf(List.of(1, 1, 2, 3));
        int x = values.oneOf(dimensions == 1 ? List.of(1, 3, 7, 16, 19, 32, 37, 64) : List.of(1, 2, 4, 5, 8, 16, 17));
        int y = dimensions > 1 ? 1 + random.nextInt(4) : 1;
        int z = dimensions > 2 ? 1 + random.nextInt(2) : 1;
        int gridY = dimensions > 1 ? y * (1 + random.nextInt(2)) : 1;
        int gridZ = dimensions > 2 ? z * (1 + random.nextInt(2)) : 1;
        return new Grid(dimensions, x, y, z, x * (1 + random.nextInt(3)), gridY, gridZ);
    }

    private KernelCase write(int statements) {
        for (RandomValues.Slot variable : variables) {
            values.write(variable, memory.initialValue(variable.type(), variable.uniform()));
        }
        values.readable.addAll(variables);
        for (int i = 0; i < statements; i++) {
            statement(new Place(0, true, null));
        }
        for (int i = 0; i < variables.size(); i++) {
            memory.storeResult(i, values.read(variables.get(i)));
        }
        ir.ret();
        program.functions().add(kernel);
        return new KernelCase(program, grid, memory.arguments);
    }

    private void statements(Place place) {
        for (int count = random.nextInt(4); count >= 0; count--) {
            statement(place);
        }
    }

    private void statement(Place place) {
        ir.setLocation(new Location("random.cl", ++line));
        switch (random.nextInt(place.depth() < MAX_NESTING ? 20 : 14)) {
            case 0, 1, 2 -> assign(memory.load());
            case 3 -> memory.store();
            case 4 -> {
                if (random.nextBoolean()) {
                    memory.store();
                } else {
                    memory.fields().forEach(this::assign);
                }
            }
            case 5 -> {
                if (random.nextBoolean()) {
                    assign(memory.ownAtomic());
                } else {
                    memory.sharedAtomic();
                }
            }
            case 6, 7 -> assign(barriers && place.together() ? memory.exchange() : call());
            case 8, 9 -> leave(place);
            case 14, 15, 16 -> conditional(place);
            case 17, 18 -> loop(place);
            case 19 -> {
                if (irreducible) {
                    tangle(place);
                } else {
                    loop(place);
                }
            }
            default -> {
                RandomValues.Slot target = values.oneOf(variables);
                if (place.together() || !target.uniform()) {
                    values.write(target, values.any(target.type(), target.uniform()));
                }
            }
        }
    }

    /** Mixes a value into a varying variable, so that it is likely to show in the results. */
    private void assign(Instr value) {
        RandomValues.Slot target = values.oneOf(variables.stream()
                .filter(slot -> slot.type() == value.type() && !slot.uniform())
                .toList());
        Op mix = value.type().isFloat() ? Op.FADD : Op.XOR;
        values.write(target, random.nextBoolean() ? value : ir.op(mix, values.read(target), value));
    }

    /** Calls a new function with a branch in it. One that asks about the grid is inlined; the others are not. */
    private Instr call() {
        Type type = values.oneOf(RandomValues.TYPES.subList(1, 5));
        Function callee = Function.function("f" + line, type, List.of(type, Type.I32));
        Builder body = new Builder(callee, callee.newBlock());
        Instr x = callee.params().get(0);
        Instr n = callee.params().get(1);
        Block changed = callee.newBlock();
        Block unchanged = callee.newBlock();
        body.branch(
                body.op(Op.LT_S, n, random.nextInt(3) == 0 ? body.query(Op.LOCAL_ID, 0) : body.i32(2)),
                changed,
                unchanged);
        body.moveTo(changed);
        body.ret(body.op(type.isFloat() ? Op.FMUL : Op.MUL, x, x));
        body.moveTo(unchanged);
        body.ret(x);
        program.functions().add(callee);
        return ir.call(callee, values.any(type, false), values.below(4, false));
    }

    private void conditional(Place place) {
        boolean uniform = random.nextInt(3) == 0;
        Block then = kernel.newBlock();
        Block otherwise = kernel.newBlock();
        Block join = random.nextBoolean() ? otherwise : kernel.newBlock();
        ir.branch(values.any(Type.I1, uniform), then, otherwise);
        for (Block arm : join == otherwise ? List.of(then) : List.of(then, otherwise)) {
            ir.moveTo(arm);
            statements(place.inside(uniform));
            ir.jump(join);
        }
        ir.moveTo(join);
    }

    /** Perhaps a conditional break, continue or return, where that cannot split a group before a barrier. */
    private void leave(Place place) {
        boolean returns = place.loop() == null || random.nextInt(6) == 0;
        boolean mustAgree = returns ? barriers : place.loop().together();
        if ((mustAgree && !place.together()) || (returns && random.nextBoolean())) {
            return;
        }
        boolean uniform = mustAgree || random.nextInt(4) == 0;
        Block taken = kernel.newBlock();
        Block stay = kernel.newBlock();
        ir.branch(ir.op(Op.EQ, values.below(returns ? 7 : 3, uniform), ir.i32(1)), taken, stay);
        ir.moveTo(taken);
        if (random.nextBoolean()) {
            memory.store();
        }
        if (returns) {
            ir.ret();
        } else {
            ir.jump(random.nextInt(3) == 0 ? place.loop().latch() : place.loop().after());
        }
        ir.moveTo(stay);
    }

    /** A counter that stays readable afterwards, so that it is live out of its loop. */
    private RandomValues.Slot counter(boolean uniform) {
        RandomValues.Slot counter = values.newSlot(Type.I32, uniform);
        values.write(counter, ir.i32(0));
        values.readable.add(counter);
        return counter;
    }

    private Instr countUp(RandomValues.Slot counter, Instr trips) {
        values.write(counter, ir.op(Op.ADD, values.read(counter), ir.i32(1)));
        return ir.op(Op.LT_S, values.read(counter), trips);
    }

    private void loop(Place place) {
        boolean uniform = random.nextBoolean();
        boolean together = place.together() && uniform && random.nextInt(4) > 0;
        Instr trips = random.nextInt(4) == 0 ? ir.i32(3) : values.below(MAX_TRIPS, uniform);
        RandomValues.Slot counter = counter(together);
        Block header = kernel.newBlock();
        Exits exits = new Exits(kernel.newBlock(), kernel.newBlock(), together);
        ir.jump(header);
        ir.moveTo(header);
        boolean testsFirst = random.nextBoolean();
        if (testsFirst) {
            Block body = kernel.newBlock();
            ir.branch(ir.op(Op.LT_S, values.read(counter), trips), body, exits.after());
            ir.moveTo(body);
        }
        statements(new Place(place.depth() + 1, together, exits));
        ir.jump(exits.latch());
        ir.moveTo(exits.latch());
        ir.branch(countUp(counter, trips), header, testsFirst ? header : exits.after());
        ir.moveTo(exits.after());
    }

    /** Three blocks in a cycle, any of which may be entered first. */
    private void tangle(Place place) {
        Instr trips = values.below(MAX_TRIPS, false);
        RandomValues.Slot counter = counter(false);
        List<Block> parts = List.of(kernel.newBlock(), kernel.newBlock(), kernel.newBlock());
        Block after = kernel.newBlock();
        ir.branch(values.any(Type.I1, false), parts.get(0), parts.get(1 + random.nextInt(2)));
        for (int i = 0; i < parts.size(); i++) {
            Block onward = kernel.newBlock();
            ir.moveTo(parts.get(i));
            statement(place.inside(false));
            ir.branch(countUp(counter, trips), onward, after);
            ir.moveTo(onward);
            ir.branch(values.any(Type.I1, false), parts.get((i + 1) % parts.size()), values.oneOf(parts));
        }
        ir.moveTo(after);
    }
}
