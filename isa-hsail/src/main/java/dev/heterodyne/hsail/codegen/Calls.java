package dev.heterodyne.hsail.codegen;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.List;

/** Passes values through the arg segment, on both sides of a call. An I1 travels as a u32. */
final class Calls {
    private final Code code;

    Calls(Code code) {
        this.code = code;
    }

    static Symbol argument(String name, Type type) {
        return Symbol.scalar("%" + name, Segment.ARG, DataType.carrying(type == Type.I1 ? Type.I32 : type));
    }

    /** Names in an arg block hide those of the routine, which the block has no use for apart from spill variables. */
    void call(Instr call, Routine callee) {
        List<Symbol> outputs = call.type() == Type.VOID ? List.of() : List.of(argument("__result", call.type()));
        List<Symbol> inputs = new ArrayList<>();
        for (int i = 0; i < call.argCount(); i++) {
            inputs.add(argument("__input" + i, call.arg(i).type()));
        }
        code.add(Statement.ArgBlock.START);
        for (Symbol output : outputs) {
            code.add(output);
        }
        for (Symbol input : inputs) {
            code.add(input);
        }
        for (int i = 0; i < inputs.size(); i++) {
            send(call.arg(i), inputs.get(i));
        }
        code.emit(
                Opcode.CALL,
                new Operand.Arguments(outputs),
                new Operand.Reference(callee),
                new Operand.Arguments(inputs));
        for (Symbol output : outputs) {
            receive(call, output);
        }
        code.add(Statement.ArgBlock.END);
    }

    void send(Instr value, Symbol argument) {
        Operand source = code.use(value);
        if (value.type() == Type.I1) {
            Operand.Register word = code.scratch(Type.I32);
            code.emitInto(word, Selection.opcode(Opcode.CVT, Type.I32, Type.I1), source);
            source = word;
        }
        code.emit(Selection.access(Opcode.ST, Segment.ARG, argument.type()), source, Operand.Address.of(argument));
        code.releaseScratch();
    }

    void receive(Instr value, Symbol argument) {
        Instruction load = Selection.access(Opcode.LD, Segment.ARG, argument.type());
        if (value.type() == Type.I1) {
            Operand.Register word = code.scratch(Type.I32);
            code.emitInto(word, load, Operand.Address.of(argument));
            code.define(value, Selection.opcode(Opcode.CVT, Type.I1, Type.I32), word);
        } else {
            code.define(value, load, Operand.Address.of(argument));
        }
        code.releaseScratch();
    }
}
