package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Ordering.Order;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Orderings;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.Machine;
import dev.heterodyne.hsail.table.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lifts the body of one kernel or function. */
final class RoutineLifter implements Machine {
    private final Lifter module;
    private final Routine routine;
    private final Function function;
    private final Builder ir;
    private final Cells cells;
    private final Map<Named, Block> blocks = new HashMap<>();
    private int barrierFlags = SideFact.DEFAULT_BARRIER_FLAGS;

    /** The index in the body of the next statement. */
    private int next;

    RoutineLifter(Lifter module, Routine routine, Function function) {
        this.module = module;
        this.routine = routine;
        this.function = function;
        ir = new Builder(function, function.newBlock());
        cells = new Cells(ir);
    }

    void run() {
        for (int i = 0; i < routine.inputs().size(); i++) {
            Symbol input = routine.inputs().get(i);
            if (routine.isKernel()) {
                module.define(input, function);
            } else {
                cells.write(Operand.Address.of(input), function.params().get(i));
            }
        }
        while (next < routine.body().size()) {
            statement(routine.body().get(next++));
        }
        if (!ir.block().isTerminated()) {
            leave();
        }
    }

    private void statement(Statement statement) {
        if (statement instanceof Instruction instruction) {
            if (ir.block().isTerminated()) {
                ir.moveTo(function.newBlock());
            }
            Row row = InstructionTable.rowOf(instruction);
            row.semantics().lift(this, row, instruction);
        } else if (statement instanceof Statement.SourceLine line) {
            ir.setLocation(line.isNone() ? Location.UNKNOWN : new Location(line.file(), line.line()));
        } else if (statement instanceof Label label) {
            if (!ir.block().isTerminated()) {
                jumpTo(block(label));
            }
            ir.moveTo(block(label));
        } else if (statement instanceof Symbol symbol) {
            module.define(symbol, function);
        } else if (statement instanceof Statement.Pragma pragma) {
            fact(pragma);
        }
    }

    private void fact(Statement.Pragma pragma) {
        SideFact fact = SideFact.of(pragma);
        if (fact == SideFact.BARRIER) {
            barrierFlags = (int) pragma.number(1);
        } else if (fact == SideFact.ROLE) {
            ir.setLocation(ir.location().in(SideFact.ROLES.get((int) pragma.number(1))));
        } else if (fact == SideFact.LIFETIME && !ir.block().isTerminated()) {
            ir.lifetime(ir.addressOf(module.variable((Symbol) pragma.named(1))), pragma.number(2) != 0);
        }
    }

    private Block block(Named label) {
        Block block = blocks.get(label);
        if (block == null) {
            block = function.newBlock();
            blocks.put(label, block);
        }
        return block;
    }

    private static Named target(Operand reference) {
        return ((Operand.Reference) reference).target();
    }

    @Override
    public Builder ir() {
        return ir;
    }

    @Override
    public Instr compute(Op op, Type result, Instr... args) {
        Instr folded = Idioms.fold(ir, op, args);
        return folded != null ? folded : ir.emit(op, result, 0, null, args);
    }

    @Override
    public Instr read(Operand source, Type type) {
        return source instanceof Operand.Constant constant
                ? ir.constant(type, constant.bits())
                : cells.read(source, type);
    }

    @Override
    public boolean holdsFloat(Operand source) {
        return source instanceof Operand.Constant constant
                ? constant.type().carrier().isFloat()
                : cells.holdsFloat(source);
    }

    @Override
    public void write(Operand destination, Instr value) {
        cells.write(destination, value);
    }

    @Override
    public Instr address(Operand operand, Segment segment) {
        var address = (Operand.Address) operand;
        Type type = segment.addressType().carrier();
        Symbol symbol = address.symbol();
        Operand.Register register = address.register();
        Instr sum = symbol == null ? null : ir.addressOf(module.variable(symbol));
        if (register != null) {
            sum = plus(sum, cells.read(register, type));
        }
        return sum != null && address.offset() == 0 ? sum : plus(sum, ir.constant(type, address.offset()));
    }

    private Instr plus(@Nullable Instr sum, Instr term) {
        return sum == null ? term : ir.op(Op.ADD, sum, term);
    }

    @Override
    public Function function(Operand callee) {
        return module.function(target(callee));
    }

    @Override
    public void jump(Operand label) {
        jumpTo(block(target(label)));
    }

    private void jumpTo(Block target) {
        cells.endBlock(true);
        ir.jump(target);
    }

    @Override
    public void branch(Instr condition, Operand label) {
        Block otherwise = function.newBlock();
        cells.endBlock(true);
        ir.branch(condition, block(target(label)), otherwise);
        ir.moveTo(otherwise);
    }

    /** The IR's barrier orders memory within the work-group, so it takes in the fences that are there to do that. */
    @Override
    public void barrier() {
        List<Instr> before = ir.block().body();
        if (barrierFlags != 0
                && !before.isEmpty()
                && before.getLast().op() == Op.FENCE
                && isGroupFence(before.getLast().ordering(), Order.RELEASE)
                && next < routine.body().size()
                && routine.body().get(next) instanceof Instruction after
                && after.opcode() == Opcode.MEMFENCE
                && isGroupFence(Orderings.of(after), Order.ACQUIRE)) {
            before.removeLast();
            next++;
        }
        ir.barrier(barrierFlags);
        barrierFlags = SideFact.DEFAULT_BARRIER_FLAGS;
    }

    private static boolean isGroupFence(Ordering ordering, Order order) {
        return ordering.order() == order && ordering.scope() == Ordering.Scope.WORK_GROUP;
    }

    @Override
    public void leave() {
        if (routine.outputs().isEmpty()) {
            ir.ret();
        } else {
            ir.ret(cells.read(Operand.Address.of(routine.outputs().getFirst()), function.result()));
        }
        cells.endBlock(false);
    }

    @Override
    public void trap() {
        ir.trap();
        cells.endBlock(false);
    }
}
