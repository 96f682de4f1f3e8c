package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Register;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Lifts the blocks that one block leads to. Registers and counts are values inside the region: they are loaded when it
 * is entered, and those that have changed and are live are stored when it is left.
 */
final class RegionLifter extends PacketLifter {
    private static final int DEEPEST_CALL = 4;

    private static final Probe STATE = new Probe() {
        @Override
        public long fire(Object core, long first, long second) {
            return ((Core) core).state;
        }
    };

    // These take the site and the address as the halves of one operand.
    private static final Probe LOAD = new Probe() {
        @Override
        public long fire(Object core, long access, long unused) {
            return ((Core) core).load((int) (access >> Integer.SIZE), (int) access);
        }
    };

    private static final Probe STORE = new Probe() {
        @Override
        public long fire(Object core, long access, long value) {
            ((Core) core).store((int) (access >> Integer.SIZE), (int) access, value);
            return 0;
        }
    };

    /** A way out, which is written once it is known what the region changes. */
    private record Exit(Block block, int result, BitSet live) {}

    private final Translations translations;
    private final Code code;
    private final LiveRegisters live;
    private final Instr state;
    private final int left = function.newSlot(Type.I32);
    private final int cost = function.newSlot(Type.I64);

    private final Map<Place, Block> blocks = new HashMap<>();
    private final Deque<Place> waiting = new ArrayDeque<>();
    private final Map<Integer, Exit> exits = new HashMap<>();
    private final BitSet written = new BitSet();
    private int room;

    RegionLifter(Translations translations, LiveRegisters live, int mostOperations) {
        super(Function.function("", Type.I32, List.of()));
        this.translations = translations;
        this.live = live;
        code = translations.code;
        room = mostOperations;
        state = ir.emit(Op.PROBE, Type.I64, 0, STATE, ir.i64(0), ir.i64(0));
    }

    Function lift(int start) {
        BitSet needed = live.at(start);
        for (int register = needed.nextSetBit(0); register >= 0; register = needed.nextSetBit(register + 1)) {
            Instr word = fetch(Cell.I32, State.register(register));
            ir.set(register, Register.isPredicate(register) ? ir.op(Op.NE, word, ir.i32(0)) : word);
        }
        ir.set(left, fetch(Cell.I32, State.LEFT));
        ir.jump(include(new Place(start, List.of())));
        while (!waiting.isEmpty()) {
            block(waiting.removeFirst());
        }
        for (Exit exit : exits.values()) {
            leave(exit);
        }
        Optimizer.run(function);
        splitEdgesToPhis();
        return function;
    }

    private Block include(Place place) {
        Block block = function.newBlock();
        blocks.put(place, block);
        waiting.add(place);
        for (int pc = place.pc(); pc < code.blockEnd(place.pc()); pc++) {
            room -= code.packets[pc].length + 1;
        }
        return block;
    }

    private Block wayTo(Place place) {
        Block known = blocks.get(place);
        if (known != null) {
            return known;
        }
        int depth = place.returns().size();
        return room > 0 && depth <= DEEPEST_CALL && translations.admits(place.pc(), depth > 0)
                ? include(place)
                : exit(place.pc() << 1, live.at(place.pc()));
    }

    private Block exit(int result, BitSet needed) {
        Exit exit = exits.get(result);
        if (exit == null) {
            exit = new Exit(function.newBlock(), result, needed);
            exits.put(result, exit);
        }
        return exit.block();
    }

    private void block(Place place) {
        ir.moveTo(Objects.requireNonNull(blocks.get(place)));
        int end = code.blockEnd(place.pc());
        for (int pc = place.pc(); pc < end; pc++) {
            lift(code.packets[pc]);
            for (Instruction instruction : code.packets[pc]) {
                LiveRegisters.collect(instruction, true, written);
            }
        }
        increase(left, ir.i32(place.pc() - end));
        count(State.visits(code, place.pc()));
        Instruction branch = code.branchOf(place.pc());
        if (branch == null) {
            ir.jump(wayTo(place.at(end)));
            return;
        }
        if (branch.mayFallThrough()) {
            goOnIf(taken, wayTo(place.at(end)));
        }
        if (branch.target == Instruction.NONE) {
            throughRegister(place, branch);
        } else if (branch.opcode.isCall()) {
            ir.jump(wayTo(place.calling(branch.target, end)));
        } else {
            if (code.closesLoop(place.pc(), branch)) {
                goOnIf(ir.op(Op.LT_S, ir.i32(0), ir.get(left)), exit(branch.target << 1 | 1, live.at(branch.target)));
            }
            ir.jump(wayTo(place.at(branch.target)));
        }
    }

    private void throughRegister(Place place, Instruction branch) {
        if (branch.opcode == Opcode.BR && !place.returns().isEmpty()) {
            Place back = place.returned();
            goOnIf(ir.op(Op.NE, target, ir.i32(code.addressOf(back.pc()))), wayTo(back));
        }
        put(Cell.I32, State.TARGET, target);
        ir.jump(exit(Core.THROUGH_REGISTER, live.atAnyEntry()));
    }

    private void goOnIf(Instr condition, Block otherwise) {
        Block next = function.newBlock();
        ir.branch(condition, next, otherwise);
        ir.moveTo(next);
    }

    private void leave(Exit exit) {
        ir.moveTo(exit.block());
        for (int register = written.nextSetBit(0); register >= 0; register = written.nextSetBit(register + 1)) {
            if (exit.live().get(register)) {
                Instr value = ir.get(register);
                put(
                        Cell.I32,
                        State.register(register),
                        value.type() == Type.I1 ? ir.select(value, ir.i32(1), ir.i32(0)) : value);
            }
        }
        put(Cell.I32, State.LEFT, ir.get(left));
        put(Cell.I64, State.COST, ir.get(cost));
        ir.ret(ir.i32(exit.result()));
    }

    /** The back end sets phis only at jumps, and wants each block after those that dominate it. */
    private void splitEdgesToPhis() {
        for (Block block : List.copyOf(function.blocks())) {
            for (Block successor : List.copyOf(block.successors())) {
                if (block.terminator().op() == Op.BRANCH && !successor.phis().isEmpty()) {
                    Block between = function.newBlock();
                    ir.moveTo(between);
                    ir.jump(successor);
                    block.retarget(successor, between);
                    successor.renamePredecessor(block, between);
                }
            }
        }
        List<Block> order = List.copyOf(new Cfg(function).reversePostorder());
        function.blocks().clear();
        function.blocks().addAll(order);
    }

    private void increase(int slot, Instr amount) {
        ir.set(slot, ir.op(Op.ADD, ir.get(slot), amount));
    }

    private void count(long counter) {
        if (translations.counting) {
            put(Cell.I64, counter, ir.op(Op.ADD, fetch(Cell.I64, counter), ir.i64(1)));
        }
    }

    private Instr fetch(Cell cell, long offset) {
        return ir.load(Space.GLOBAL, cell, ir.op(Op.ADD, state, ir.i64(offset)));
    }

    private void put(Cell cell, long offset, Instr value) {
        ir.store(Space.GLOBAL, cell, ir.op(Op.ADD, state, ir.i64(offset)), value);
    }

    /** Goes on where an access's site hits, and returns the host address. */
    private Instr hit(Instruction access, Instr address, Block miss) {
        long site = State.site(access.site);
        Instr distance = ir.op(Op.SUB, address, fetch(Cell.I32, site + State.SITE_START));
        goOnIf(ir.op(Op.LT_U, distance, fetch(Cell.I32, site + State.SITE_ROOM)), miss);
        return ir.op(Op.ADD, fetch(Cell.I64, site + State.SITE_HOST), ir.convert(Op.ZEXT, Type.I64, distance));
    }

    private Instr missed(Probe probe, Instruction access, Instr address, Instr value) {
        Instr both = ir.op(Op.OR, ir.convert(Op.ZEXT, Type.I64, address), ir.i64((long) access.site << Integer.SIZE));
        Instr wide = value.type() == Type.I64 ? value : ir.convert(Op.SEXT, Type.I64, value);
        return ir.emit(Op.PROBE, Type.I64, 0, probe, both, wide);
    }

    private void charge(Instruction access) {
        increase(cost, fetch(Cell.I64, State.site(access.site) + State.SITE_COST));
        count(State.site(access.site) + State.SITE_HITS);
    }

    @Override
    Instr emitLoad(Instruction access, Instr address) {
        Block miss = function.newBlock();
        Block after = function.newBlock();
        Instr quick = ir.load(Space.GLOBAL, access.cell, hit(access, address, miss));
        Block hit = ir.block();
        ir.jump(after);
        ir.moveTo(miss);
        Instr bits = missed(LOAD, access, address, ir.i64(0));
        Instr slow = quick.type() == Type.I64 ? bits : ir.convert(Op.NARROW, Type.I32, bits);
        ir.jump(after);
        ir.moveTo(after);
        Instr value = ir.phi(quick.type());
        value.addIncoming(hit, quick);
        value.addIncoming(miss, slow);
        charge(access);
        return value;
    }

    @Override
    void emitStore(Instruction access, Instr address, Instr value) {
        Block miss = function.newBlock();
        Block after = function.newBlock();
        ir.store(Space.GLOBAL, access.cell, hit(access, address, miss), value);
        ir.jump(after);
        ir.moveTo(miss);
        missed(STORE, access, address, value);
        ir.jump(after);
        ir.moveTo(after);
        charge(access);
    }

    @Override
    void emitFence(Instruction fence) {
        ir.fence(new Ordering(Ordering.Order.ACQUIRE_RELEASE, Ordering.Scope.SYSTEM));
    }

    @Override
    Instr emitAtomic(Instruction access, Atomic.Kind kind, Instr address, List<Instr> operands) {
        throw new IllegalStateException("a region ends before an atomic operation");
    }

    @Override
    void emitTrap(Instruction trap, int service) {
        throw new IllegalStateException("a region ends before a trap");
    }
}
