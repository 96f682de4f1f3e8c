package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.image.Kernel;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Slot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Lifts the whole of a kernel that was compiled for checking to an IR kernel, for the checkers that serve every agent.
 * The packets say what is computed. Their remarks give back the address spaces and the variables.
 */
public final class CheckedLifter extends PacketLifter {
    private static final int MOST_INSTRUCTIONS = 4_000_000;
    private static final int DEEPEST_CALL = 64;

    /** Any address will do: the stack becomes values. */
    private static final int STACK_TOP = Convention.DISPATCH_BASE - Convention.STACK_ALIGNMENT;

    /** It has a line, because a copy of an instruction without one loses its role. */
    private static final Location LIBRARY = new Location("<library>", 1, Location.Role.BUILT_IN);

    private final Code code;
    private final Pointers pointers;
    private final Map<Place, Block> blocks = new HashMap<>();
    private final Deque<Place> waiting = new ArrayDeque<>();

    private CheckedLifter(Code code, Kernel kernel, long window) {
        super(Function.kernel(kernel.name()));
        this.code = code;
        function.variables().addAll(kernel.variables());
        pointers = new Pointers(function, code, window);
    }

    /** Throws {@link CoreFault} if the code is not what a compiler writes for checking. */
    public static Function lift(Code code, Kernel kernel, long window) {
        return new CheckedLifter(code, kernel, window).run(code.packetOf(kernel.entry()));
    }

    private Function run(int entry) {
        ir.set(Convention.SCALAR_STACK.index(Slot.SCALAR), ir.i32(STACK_TOP));
        ir.set(Convention.CLUSTER_STACK.index(Slot.LS1), ir.i32(STACK_TOP));
        ir.set(Convention.CLUSTER_STACK.index(Slot.LS2), ir.i32(STACK_TOP));
        ir.jump(blockAt(new Place(entry, List.of())));
        while (!waiting.isEmpty()) {
            block(waiting.removeFirst());
        }
        function.keepFaults();
        // The first round finds that calls in loops leave the stack pointers as they were, and the next uses that.
        for (int before = Integer.MAX_VALUE; function.size() < before && !pointers.isStackKnown(); ) {
            before = function.slots().isEmpty() ? function.size() : Integer.MAX_VALUE;
            Optimizer.run(function);
        }
        pointers.promoteStack();
        Optimizer.run(function);
        pointers.widen();
        Optimizer.run(function);
        function.allowDroppingFaults();
        return function;
    }

    private Block blockAt(Place place) {
        if (function.instrLimit() > MOST_INSTRUCTIONS || place.returns().size() > DEEPEST_CALL) {
            throw new CoreFault("is too large to be checked, or recursive");
        }
        Block block = blocks.get(place);
        if (block == null) {
            block = function.newBlock();
            blocks.put(place, block);
            waiting.add(place);
        }
        return block;
    }

    private void block(Place place) {
        ir.moveTo(Objects.requireNonNull(blocks.get(place)));
        if (place.pc() == code.size()) {
            ir.trap();
            return;
        }
        int end = code.blockEnd(place.pc());
        for (int pc = place.pc(); pc < end; pc++) {
            lift(code.packets[pc]);
        }
        Instruction branch = code.branchOf(place.pc());
        if (branch == null) {
            if (code.ends(place.pc())) {
                ir.trap();
            } else {
                ir.jump(blockAt(place.at(end)));
            }
            return;
        }
        ir.setLocation(locationOf(branch));
        Place next;
        if (branch.target != Instruction.NONE) {
            next = branch.opcode.isCall() ? place.calling(branch.target, end) : place.at(branch.target);
        } else if (branch.opcode == Opcode.BR && !place.returns().isEmpty()) {
            next = place.returned();
        } else {
            throw new CoreFault("cannot be checked: it branches through a register");
        }
        if (branch.mayFallThrough()) {
            ir.branch(taken, blockAt(next), blockAt(place.at(end)));
        } else {
            ir.jump(blockAt(next));
        }
    }

    /** Code without a line is the compiler's own, and its branches are not the user's. */
    @Override
    Location locationOf(Instruction instruction) {
        Location location = instruction.remark.location();
        return location.isKnown() ? location : LIBRARY;
    }

    @Override
    Instr result(Instruction instruction, Instr value) {
        return instruction.remark.detail() instanceof Variable variable
                        && !instruction.upperHalf
                        && value.type() == Type.I32
                ? pointers.addressOf(ir, variable)
                : value;
    }

    /** An access without a remark is to the stack or to the dispatch block, and is flat until that is known. */
    private static Access accessOf(Instruction access) {
        return access.remark.detail() instanceof Access(Space space, Cell _, int alignment)
                ? new Access(space, access.cell, alignment)
                : new Access(Space.FLAT, access.cell);
    }

    private Instr within(Space space, Instr address) {
        return space == Space.GROUP ? ir.op(Op.ADD, address, ir.i32(-Convention.GROUP_BASE)) : address;
    }

    @Override
    Instr emitLoad(Instruction access, Instr address) {
        Access detail = accessOf(access);
        return ir.emit(Op.LOAD, access.cell.type(), 0, detail, within(detail.space(), address));
    }

    @Override
    void emitStore(Instruction access, Instr address, Instr value) {
        Access detail = accessOf(access);
        ir.emit(Op.STORE, Type.VOID, 0, detail, within(detail.space(), address), value);
    }

    @Override
    Instr emitAtomic(Instruction access, Atomic.Kind kind, Instr address, List<Instr> operands) {
        if (!(access.remark.detail() instanceof Atomic(Space space, Atomic.Kind _, Ordering ordering))) {
            throw new CoreFault("cannot be checked: an atomic operation has no remark");
        }
        operands.addFirst(within(space, address));
        return ir.atomic(new Atomic(space, kind, ordering), access.cell.type(), operands.toArray(new Instr[0]));
    }

    @Override
    void emitFence(Instruction fence) {
        if (fence.remark.detail() instanceof Ordering ordering) {
            ir.fence(ordering);
        }
    }

    @Override
    void emitTrap(Instruction trap, int service) {
        if (service == Convention.TRAP_SCOPE_STARTS || service == Convention.TRAP_SCOPE_ENDS) {
            if (trap.remark.detail() instanceof Variable variable && variable.space() == Space.PRIVATE) {
                ir.lifetime(pointers.addressOf(ir, variable), service == Convention.TRAP_SCOPE_STARTS);
            }
        } else if (service >= Convention.TRAP_BARRIER && service <= Convention.TRAP_LAST_BARRIER) {
            ir.barrier(service - Convention.TRAP_BARRIER);
        } else {
            if (service == Convention.TRAP_DONE) {
                ir.ret();
            } else {
                ir.trap();
            }
            ir.moveTo(function.newBlock());
        }
    }
}
