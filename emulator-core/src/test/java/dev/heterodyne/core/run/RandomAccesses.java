package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Gives a random kernel its memory, and writes accesses whose outcome does not depend on the order of work-items. */
final class RandomAccesses {
    private static final int INPUT_BYTES = 4096;
    private static final int TABLE_BYTES = 256;
    private static final int PRIVATE_WORDS = 6;
    private static final int SECTIONS = 8;
    private static final int MAX_STRIDE = 3;
    private static final int COUNTERS = 4;
    private static final Ordering RELAXED = new Ordering(Ordering.Order.RELAXED, Ordering.Scope.AGENT);
    private static final List<Atomic.Kind> COMMUTATIVE = List.of(
            Atomic.Kind.ADD,
            Atomic.Kind.SUB,
            Atomic.Kind.AND,
            Atomic.Kind.OR,
            Atomic.Kind.XOR,
            Atomic.Kind.MIN_S,
            Atomic.Kind.MIN_U,
            Atomic.Kind.MAX_S,
            Atomic.Kind.MAX_U);

    /** A part of the scratch buffer in which each work-item owns one cell. A negative stride runs backwards. */
    private record Section(long offset, Cell cell, int stride) {}

    final List<Object> arguments = new ArrayList<>();
    private final Random random;
    private final Builder ir;
    private final RandomValues values;
    private final int items;
    private final int groupItems;
    private final List<Section> sections = new ArrayList<>();
    private final Instr globalId;
    private final Instr localId;
    private final Instr input;
    private final Instr scratch;
    private final Instr results;
    private final Instr records;
    private final Cell recordCell;
    private final int recordCells;
    private final Instr tooShort;
    private final Instr counters;
    private final Instr localBuffer;
    private final Variable tile;
    private final Variable table = new Variable("table", Space.READONLY, TABLE_BYTES, 8);
    private final Variable tablePointer = new Variable("table_pointer", Space.GLOBAL, 8, 8);
    private final List<Variable> arrays = new ArrayList<>();

    RandomAccesses(Random random, Builder ir, RandomValues values, Program program, Grid grid, int resultCount) {
        this.random = random;
        this.ir = ir;
        this.values = values;
        items = grid.gridX() * grid.gridY() * grid.gridZ();
        groupItems = grid.groupX() * grid.groupY() * grid.groupZ();
        globalId = flatId(Op.GLOBAL_ID, Op.GRID_SIZE, grid.dimensions());
        localId = flatId(Op.LOCAL_ID, Op.GROUP_SIZE, grid.dimensions());
        long sectionBytes = (long) items * Long.BYTES * MAX_STRIDE;
        for (int i = 0; i < SECTIONS; i++) {
            Cell cell = i < 2 ? Cell.of(i == 0 ? Type.I32 : Type.I64) : anyCell();
            sections.add(new Section(i * sectionBytes, cell, values.oneOf(List.of(1, 1, 1, 2, MAX_STRIDE, -1))));
        }
        input = argument("input", Cell.I64, Space.GLOBAL, noise(INPUT_BYTES));
        scratch = argument("scratch", Cell.I64, Space.GLOBAL, noise((int) (SECTIONS * sectionBytes)));
        results = argument("results", Cell.I64, Space.GLOBAL, new byte[resultCount * items * Long.BYTES]);
        recordCell = anyCell();
        recordCells = values.oneOf(List.of(2, 3, 4, 4, 5, 8, 16));
        records = argument(
                "records",
                Cell.I64,
                Space.GLOBAL,
                noise((items * recordCells - random.nextInt(2)) * recordCell.bytes()));
        tooShort = argument("too_short", Cell.I64, Space.GLOBAL, noise(items * 2 + 1));
        counters = argument("counters", Cell.I64, Space.GLOBAL, noise(2 * COMMUTATIVE.size() * COUNTERS * Long.BYTES));
        localBuffer = argument("local_buffer", Cell.I32, Space.GROUP, new KernelCase.Local(groupItems * Long.BYTES));
        tile = declare(new Variable("tile", Space.GROUP, (long) groupItems * Long.BYTES, 8));
        table.setInitializer(noise(TABLE_BYTES));
        program.variables().addAll(List.of(table, tablePointer));
        program.relocations().add(new Program.Relocation(tablePointer, 0, table, 8));
        for (String name : List.of("indexed", "fixed")) {
            arrays.add(declare(new Variable(name, Space.PRIVATE, (long) PRIVATE_WORDS * Long.BYTES, 8)));
            for (int i = 0; i < PRIVATE_WORDS; i++) {
                Instr address = element(ir.addressOf(arrays.getLast()), ir.i32(i), Long.BYTES);
                ir.store(Space.PRIVATE, Cell.I64, address, values.constant(Type.I64));
            }
        }
    }

    private Instr flatId(Op id, Op size, int dimensions) {
        Instr flat = ir.query(id, dimensions - 1);
        for (int d = dimensions - 2; d >= 0; d--) {
            flat = ir.op(Op.ADD, ir.op(Op.MUL, flat, ir.query(size, d)), ir.query(id, d));
        }
        return flat;
    }

    private byte[] noise(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }

    private Cell anyCell() {
        return values.oneOf(List.of(Cell.values()));
    }

    private Variable declare(Variable variable) {
        ir.function().variables().add(variable);
        return variable;
    }

    private Instr argument(String name, Cell cell, Space pointee, Object value) {
        Variable variable = declare(new Variable(name, Space.KERNARG, cell.bytes(), cell.bytes()));
        if (pointee != null) {
            variable.setPointee(pointee);
        }
        arguments.add(value);
        return ir.load(Space.KERNARG, cell, ir.addressOf(variable));
    }

    /** A first value for a variable: an argument if it is uniform, and else something from the input. */
    Instr initialValue(Type type, boolean uniform) {
        if (type == Type.I1) {
            return ir.op(Op.LT_S, initialValue(Type.I32, uniform), ir.i32(1));
        }
        if (uniform) {
            return argument(
                    "scalar" + arguments.size(),
                    Cell.of(type),
                    null,
                    values.constant(type).immediate());
        }
        Instr index = ir.op(Op.AND, ir.op(Op.ADD, globalId, ir.i32(random.nextInt(256))), ir.i32(511));
        Cell cell = type.isFloat() ? Cell.S16 : Cell.of(type);
        Instr loaded = ir.load(Space.GLOBAL, cell, element(input, index, cell.bytes()));
        return type.isFloat() ? ir.op(Op.FDIV, ir.convert(Op.S_TO_F, type, loaded), ir.real(type, 37)) : loaded;
    }

    private Instr element(Instr base, Instr index, int bytes) {
        Instr wide = base.type() == Type.I64 ? ir.convert(Op.SEXT, Type.I64, index) : index;
        return ir.op(Op.ADD, base, ir.op(Op.MUL, wide, ir.constant(base.type(), bytes)));
    }

    private void store(Space space, Cell cell, Instr address, Instr value) {
        Cell unsigned = cell == Cell.S8 ? Cell.U8 : cell == Cell.S16 ? Cell.U16 : cell;
        ir.store(space, unsigned, address, values.canonical(value));
    }

    void storeResult(int index, Instr value) {
        Instr stored = value.type() == Type.I1 ? ir.select(value, ir.i32(1), ir.i32(2)) : value;
        Instr row = ir.op(Op.ADD, results, ir.i64((long) index * items * Long.BYTES));
        store(
                Space.GLOBAL,
                Cell.of(stored.type()),
                element(row, globalId, stored.type().bits() / Byte.SIZE),
                stored);
    }

    private Instr ownCell(Section section) {
        Instr index = section.stride() < 0
                ? ir.op(Op.SUB, ir.i32(items - 1), globalId)
                : ir.op(Op.MUL, globalId, ir.i32(section.stride()));
        return element(
                ir.op(Op.ADD, scratch, ir.i64(section.offset())),
                index,
                section.cell().bytes());
    }

    /** Loads a value of any type. Some loads are out of bounds for some or all work-items. */
    Instr load() {
        Cell cell = anyCell();
        return switch (random.nextInt(8)) {
            case 0 -> {
                Section section = values.oneOf(sections);
                yield ir.load(Space.GLOBAL, section.cell(), ownCell(section));
            }
            case 1 -> privateAccess(cell, false);
            case 2 ->
                ir.load(Space.READONLY, cell, element(ir.addressOf(table), values.below(TABLE_BYTES + 8, false), 1));
            case 3 -> {
                Instr loaded = ir.load(Space.GLOBAL, Cell.I64, ir.addressOf(tablePointer));
                Instr base = random.nextBoolean() ? loaded : ir.select(values.any(Type.I1, false), loaded, input);
                yield ir.load(Space.GLOBAL, cell, element(base, values.below(16, random.nextBoolean()), cell.bytes()));
            }
            default ->
                ir.load(
                        Space.GLOBAL,
                        cell,
                        element(input, inputIndex(cell), random.nextInt(8) == 0 ? 1 : cell.bytes()));
        };
    }

    private Instr inputIndex(Cell cell) {
        int count = INPUT_BYTES / cell.bytes();
        return switch (random.nextInt(8)) {
            case 0 -> values.below(count, true);
            case 1 -> values.below(count + 16, false);
            case 2 -> values.any(Type.I32, random.nextBoolean());
            case 3 -> ir.op(Op.MUL, globalId, ir.i32(2 + random.nextInt(3)));
            case 4 -> ir.op(Op.ADD, globalId, ir.i32(random.nextBoolean() ? -3 : count - items / 2));
            default -> ir.op(Op.ADD, random.nextBoolean() ? globalId : localId, values.below(8, true));
        };
    }

    /** Returns the value that was loaded or stored. One array is only used at fixed offsets, so it can be promoted. */
    private Instr privateAccess(Cell wanted, boolean write) {
        boolean fixed = random.nextInt(3) == 0;
        Cell cell = fixed ? values.oneOf(List.of(Cell.I64, Cell.F64)) : wanted;
        int count = PRIVATE_WORDS * Long.BYTES / cell.bytes();
        Instr index = fixed ? ir.i32(random.nextInt(count)) : values.below(count + 1, random.nextBoolean());
        Instr address = element(ir.addressOf(arrays.get(fixed ? 1 : 0)), index, cell.bytes());
        if (!write) {
            return ir.load(Space.PRIVATE, cell, address);
        }
        Instr value = values.any(cell.type(), false);
        store(Space.PRIVATE, cell, address, value);
        return value;
    }

    void store() {
        switch (random.nextInt(8)) {
            case 0 ->
                store(
                        Space.GLOBAL,
                        Cell.I32,
                        element(tooShort, ir.op(Op.SUB, globalId, ir.i32(2)), 4),
                        values.any(Type.I32, false));
            case 1 -> store(Space.GLOBAL, Cell.I32, ir.addressOf(table), values.any(Type.I32, false));
            case 2, 3 -> privateAccess(anyCell(), true);
            default -> {
                Section section = values.oneOf(sections);
                store(
                        Space.GLOBAL,
                        section.cell(),
                        ownCell(section),
                        values.any(section.cell().type(), random.nextInt(4) == 0));
            }
        }
    }

    /** Moves some fields of the work-item's own record together, as for a float4, and returns those it loaded. */
    List<Instr> fields() {
        boolean loads = random.nextBoolean();
        boolean updates = loads && random.nextBoolean();
        boolean whole = random.nextBoolean();
        Instr record = element(records, globalId, recordCells * recordCell.bytes());
        List<Instr> loaded = new ArrayList<>();
        for (int field = 0; field < recordCells; field++) {
            Instr address = ir.op(Op.ADD, record, ir.i64((long) field * recordCell.bytes()));
            if (whole || random.nextBoolean()) {
                if (loads) {
                    loaded.add(ir.load(Space.GLOBAL, recordCell, address));
                }
                if (!loads || updates) {
                    // Now and then the field that is stored to is one that is yet to be loaded, or was stored already.
                    long shift = updates && random.nextInt(4) == 0 ? random.nextInt(recordCells) - field : 0;
                    store(
                            Space.GLOBAL,
                            recordCell,
                            ir.op(Op.ADD, address, ir.i64(shift * recordCell.bytes())),
                            values.any(recordCell.type(), false));
                }
            }
        }
        return loaded;
    }

    /** Any operation on the work-item's own cell, whose result is therefore certain. */
    Instr ownAtomic() {
        Section section = sections.get(random.nextInt(2));
        Type type = section.cell().type();
        Atomic.Kind kind = values.oneOf(List.of(Atomic.Kind.values()));
        List<Instr> args = new ArrayList<>(List.of(ownCell(section)));
        if (kind == Atomic.Kind.COMPARE_EXCHANGE && random.nextBoolean()) {
            args.add(ir.load(Space.GLOBAL, section.cell(), args.getFirst()));
        }
        while (args.size() <= kind.operands()) {
            args.add(values.any(type, false));
        }
        return ir.atomic(new Atomic(Space.GLOBAL, kind, RELAXED), type, args.toArray(new Instr[0]));
    }

    /** Each kind and width has counters of its own. Now and then the address is misaligned, which is a fault. */
    void sharedAtomic() {
        int row = random.nextInt(2 * COMMUTATIVE.size());
        Type type = row % 2 == 0 ? Type.I32 : Type.I64;
        Instr base =
                ir.op(Op.ADD, counters, ir.i64((long) row * COUNTERS * Long.BYTES + (random.nextInt(12) == 0 ? 2 : 0)));
        Instr address = element(base, values.below(COUNTERS, random.nextBoolean()), Long.BYTES);
        ir.atomic(new Atomic(Space.GLOBAL, COMMUTATIVE.get(row / 2), RELAXED), type, address, values.any(type, false));
        if (random.nextInt(4) == 0) {
            ir.fence(new Ordering(Ordering.Order.ACQUIRE_RELEASE, Ordering.Scope.AGENT));
        }
    }

    /** Passes values through local memory between barriers, and returns the one received. The whole group is here. */
    Instr exchange() {
        Cell cell = anyCell();
        Instr base = random.nextBoolean() ? localBuffer : ir.addressOf(tile);
        ir.barrier(1);
        store(Space.GROUP, cell, element(base, localId, cell.bytes()), values.any(cell.type(), false));
        ir.barrier(1);
        if (cell == Cell.I32 || cell == Cell.I64) {
            Instr address = element(base, values.below(groupItems, false), cell.bytes());
            ir.atomic(
                    new Atomic(Space.GROUP, values.oneOf(COMMUTATIVE), RELAXED),
                    cell.type(),
                    address,
                    values.any(cell.type(), false));
            ir.barrier(3);
        }
        // Only cells of eight bytes fill the buffer, so only they can go past the written part without reading junk.
        Instr index = cell.bytes() == Long.BYTES && random.nextBoolean()
                ? ir.op(Op.ADD, localId, ir.i32(random.nextInt(5) - 2))
                : values.oneOf(List.of(localId, values.below(groupItems, random.nextBoolean())));
        return ir.load(Space.GROUP, cell, element(base, index, cell.bytes()));
    }
}
