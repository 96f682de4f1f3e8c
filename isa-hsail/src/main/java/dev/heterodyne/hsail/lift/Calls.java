package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Entering, calling and leaving a routine. */
final class Calls {
    private final Machine m;
    private final Builder ir;

    /** The slot that holds the stack's top as the routine found it, if the kernel has alloca. */
    private int entryTop = -1;

    Calls(Machine machine) {
        m = machine;
        ir = machine.ir;
    }

    void enter() {
        List<Symbol> formals = Lifter.parameters(m.routine);
        for (int i = 0; i < formals.size(); i++) {
            m.write(Operand.Address.of(formals.get(i)), ir.function().params().get(i));
        }
        Stack stack = m.lifter.stack;
        if (stack != null && m.routine.isKernel()) {
            stack.setTop(m, ir.i32(0));
        } else if (stack != null
                && m.routine.body().stream()
                        .anyMatch(statement -> statement instanceof Instruction instruction
                                && instruction.opcode() == Opcode.ALLOCA)) {
            entryTop = ir.function().newSlot(Type.I32);
            ir.set(entryTop, stack.top(m));
        }
    }

    void leave() {
        if (entryTop >= 0) {
            stack().setTop(m, ir.get(entryTop));
        }
        Symbol result = Lifter.result(m.routine);
        if (result == null) {
            ir.ret();
        } else {
            ir.ret(m.read(Operand.Address.of(result), ir.function().result()));
        }
        m.cells.endBlock(false);
    }

    private Stack stack() {
        return Objects.requireNonNull(m.lifter.stack);
    }

    void allocate(Instruction alloca) {
        m.result(alloca, stack().address(m, stack().push(m, m.source(alloca, 1), 1 << (alloca.get(Field.ALIGN) - 1))));
    }

    void call(Instruction call) {
        if (call.opcode() == Opcode.CALL) {
            invoke(call, ((Operand.Reference) call.operand(1)).target());
            return;
        }
        Instr index = m.source(call, 1);
        List<? extends Named> callees;
        if (call.operand(3) instanceof Operand.Targets list) {
            callees = list.targets();
        } else {
            List<Routine> candidates =
                    m.lifter.linkage.matching((Routine) ((Operand.Reference) call.operand(3)).target());
            index = indexOf(index, candidates);
            callees = candidates;
        }
        Map<Named, Block> arms = new LinkedHashMap<>();
        List<Block> targets = callees.stream()
                .map(callee -> arms.computeIfAbsent(callee, _ -> m.newBlock()))
                .toList();
        Block join = m.newBlock();
        m.cells.endBlock(true);
        m.choose(index, targets.isEmpty() ? List.of(join) : targets);
        arms.forEach((callee, arm) -> {
            ir.moveTo(arm);
            invoke(call, callee);
            m.jump(join);
        });
        ir.moveTo(join);
    }

    private Instr indexOf(Instr handle, List<Routine> candidates) {
        Instr index = ir.i32(-1);
        for (int i = 0; i < candidates.size(); i++) {
            index = m.select(m.op(Op.EQ, handle, m.lifter.addresses.handle(candidates.get(i))), ir.i32(i), index);
        }
        m.require(
                m.op(Op.NE, index, -1),
                "made an icall to what is no indirect function of its program with that signature");
        return index;
    }

    private void invoke(Instruction call, Named named) {
        Function callee = m.lifter.function((Routine) m.lifter.linkage.meaning((Routine) named));
        if (!m.lifter.footprint.recursive().isEmpty()) {
            // Only what is in a slot can be saved while the same code runs again.
            m.cells.endBlock(true);
        }
        List<Symbol> outputs = ((Operand.Arguments) call.operand(0)).symbols();
        List<Symbol> actuals = Lifter.parameters(outputs, ((Operand.Arguments) call.operand(2)).symbols());
        Instr[] args = new Instr[actuals.size()];
        for (int i = 0; i < args.length; i++) {
            Symbol actual = actuals.get(i);
            args[i] = Linkage.isCell(actual)
                    ? m.read(Operand.Address.of(actual), callee.params().get(i).type())
                    : m.addressOf(actual);
        }
        Instr result = ir.call(callee, args);
        if (callee.result() != Type.VOID) {
            m.write(Operand.Address.of(outputs.getFirst()), result);
        }
    }
}
