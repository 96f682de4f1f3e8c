package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Instruction selection: turns a function into machine operations on virtual registers, out of SSA form. */
final class Selector {
    private final Function source;
    private final Backend backend;
    private final BlockLayout layout;
    private final Code code;
    private final Computations computations;
    private final Accesses accesses;
    private final Map<Block, MachineBlock> starts = new HashMap<>();

    /** The register that each edge fills for a phi on a side. It is the phi's alone, so no edge has to be split. */
    private final Map<Reg, Reg> arrivals = new HashMap<>();

    private final Reg link;

    Selector(Backend.Input input, MachineFunction machine, Backend backend) {
        source = input.function();
        this.backend = backend;
        layout = new BlockLayout(source);
        for (Block block : layout.order) {

            starts.put(block, new MachineBlock(backend.newLabel(), layout.frequency(block)));
        }
        Addresses addresses = new Addresses(source, machine, input.records());
        Placement placement = new Placement(source, layout, input.laneClusters());
        code = new Code(source, machine, placement, addresses, startOf(source.entry()));
        computations = new Computations(code);
        accesses = new Accesses(code, addresses);
        link = machine.newReg(Side.SCALAR);
    }

    private MachineBlock startOf(Block block) {
        return Objects.requireNonNull(starts.get(block));
    }

    void run() {
        for (Block block : layout.order) {
            code.start(startOf(block));
            if (block == source.entry() && !source.isKernel()) {
                code.add(MachineOp.copy(link, linkRegister()));
                Calls.receive(code, source.params());
                source.params().forEach(this::send);
            }
            for (Instr phi : block.phis()) {
                place(phi);
            }
            for (Instr instr : block.body()) {
                code.location = instr.location();
                if (instr == block.terminator()) {
                    leave(block);
                } else {
                    place(instr);
                }
            }
        }
    }

    private Reg linkRegister() {
        return code.function.physical(Side.SCALAR, Convention.LINK);
    }

    private void place(Instr instr) {
        if (instr.op() == Op.BARRIER) {
            trap(Convention.TRAP_BARRIER + (int) (instr.immediate() & 3), Remark.at(instr.location()));
        } else if (instr.op() == Op.LIFETIME
                && code.function.checked
                && instr.arg(0).op() == Op.ADDRESS_OF) {
            int service = instr.immediate() == 0 ? Convention.TRAP_SCOPE_ENDS : Convention.TRAP_SCOPE_STARTS;
            trap(service, new Remark(instr.location(), instr.arg(0).variable()));
        }
        for (Side side : Side.WORDS) {
            if (code.placement.isComputed(instr, side)) {
                select(instr, side);
            }
        }
        send(instr);
    }

    private void send(Instr value) {
        for (Side side : Side.WORDS) {
            if (code.placement.isReceived(value, side)) {
                code.add(MachineOp.copy(code.home(value, side), code.home(value, code.placement.sender(value))));
            }
        }
    }

    private void select(Instr instr, Side side) {
        switch (instr.op()) {
            case PHI -> {
                code.add(MachineOp.copy(code.home(instr, side), arrival(instr, side)));
                if (instr.type() == Type.I1) {
                    computations.complement(instr);
                }
            }
            case ADDRESS_OF -> accesses.addressOf(instr, side);
            case LOAD, STORE -> accesses.loadOrStore(instr, side);
            case ATOMIC -> accesses.atomic(instr);
            case FENCE -> {
                MachineOp fence = code.emit(Opcode.FENCE, side);
                fence.remark = Remark.of(instr);
                fence.footprint = Footprint.FENCE;
            }
            case CALL -> call(instr, side);
            default -> {
                if (instr.op().form() == Op.Form.GRID_QUERY) {
                    int address = Convention.addressOf(instr.op(), (int) instr.immediate());
                    code.emit(Opcode.LW, side, code.home(instr, side), Register.NONE, address);
                } else {
                    computations.select(instr, side);
                }
            }
        }
    }

    private Reg arrival(Instr phi, Side side) {
        return arrivals.computeIfAbsent(code.home(phi, side), home -> code.function.newReg(home.side));
    }

    private void call(Instr call, Side side) {
        if (Intrinsics.isRealCall(call)) {
            List<Reg> arguments = Calls.send(code, call.args());
            MachineOp op = code.emit(
                    Opcode.BL, Side.SCALAR, linkRegister(), new Operand.Label(backend.labelOf(call.callee())));
            op.callee = backend.calleeOf(call.callee());
            arguments.forEach(word -> op.mention(word, Role.SOURCE, true));
            goOn();
            Calls.receive(code, List.of(call)).forEach(word -> op.mention(word, Role.DESTINATION, true));
        } else if (Intrinsics.isCounter(call)) {
            code.move(code.counter(call), call.arg(0));
        } else if (Halves.calls(call, Halves.WINDOW)) {
            code.emit(Opcode.LW, side, code.home(call, side), Register.NONE, Convention.WINDOW_WORD);
        } else if (Halves.calls(call, Halves.LOW) || Halves.calls(call, Halves.HIGH)) {
            Calls.moveHalf(code, code.home(call, side), call.arg(0), Halves.calls(call, Halves.LOW) ? 0 : 1);
        } else if (Intrinsics.opcodeOf(call) != null) {
            computations.select(call, side);
        }
    }

    private void trap(int service, Remark remark) {
        code.emit(Opcode.TRAP, Side.SCALAR, service).remark = remark;
        goOn();
    }

    /** Starts the block that the current one falls into. */
    private void goOn() {
        MachineBlock before = code.block();
        code.start(new MachineBlock(backend.newLabel(), before.frequency));
        code.block().predecessors.add(before);
    }

    private void leave(Block block) {
        for (Block successor : block.successors()) {
            for (Instr phi : successor.phis()) {
                for (Side side : Side.WORDS) {
                    if (code.placement.isComputed(phi, side)) {
                        code.move(arrival(phi, side), phi.incoming(block));
                    }
                }
            }
        }
        Instr last = block.terminator();
        switch (last.op()) {
            case JUMP -> jump(block, block.successors().getFirst());
            case BRANCH -> branch(block, last.arg(0));
            case TRAP -> code.emit(Opcode.TRAP, Side.SCALAR, Convention.TRAP_UNREACHABLE);
            default -> {
                if (source.isKernel()) {
                    code.emit(Opcode.TRAP, Side.SCALAR, Convention.TRAP_DONE);
                } else {
                    List<Reg> results = Calls.send(code, last.args());
                    MachineOp op = code.emit(Opcode.BR, Side.SCALAR, link);
                    results.forEach(word -> op.mention(word, Role.SOURCE, true));
                }
            }
        }
    }

    private boolean follows(Block later, Block earlier) {
        return layout.position(later) == layout.position(earlier) + 1;
    }

    private Operand edgeTo(Block target) {
        startOf(target).predecessors.add(code.block());
        return new Operand.Label(startOf(target).label);
    }

    private void jump(Block from, Block target) {
        Operand label = edgeTo(target);
        if (!follows(target, from)) {
            code.emit(Opcode.B, Side.SCALAR, label);
        }
    }

    private void branch(Block block, Instr condition) {
        Block ifTrue = block.successors().get(0);
        Block ifFalse = block.successors().get(1);
        boolean onTrue = Intrinsics.isCounter(condition)
                || follows(ifFalse, block)
                || (!follows(ifTrue, block) && layout.frequency(ifTrue) >= layout.frequency(ifFalse));
        Operand target = edgeTo(onTrue ? ifTrue : ifFalse);
        if (Intrinsics.isCounter(condition)) {
            code.emit(Opcode.LBCB, Side.SCALAR, code.counter(condition), target);
        } else {
            Code.Test test = code.test(condition, onTrue);
            code.guard(code.emit(Opcode.B, Side.SCALAR, target), test);
        }
        Block other = onTrue ? ifFalse : ifTrue;
        if (!follows(other, block)) {
            goOn();
        }
        jump(block, other);
    }
}
