package dev.heterodyne.compiler.llvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one function, from just after its {@code define}. */
final class BodyReader {
    private final Cursor in;
    private final LlvmModule module;
    private final TypeReader types;
    private final OperandReader operands;
    private final Map<String, Integer> labels = new HashMap<>();
    private final List<List<Instruction>> blocks = new ArrayList<>();
    private int unnamedParameters;

    BodyReader(Cursor in, LlvmModule module) {
        this.in = in;
        this.module = module;
        types = module.types();
        operands = new OperandReader(in, types);
    }

    Body read() {
        TypeReader.skipToType(in);
        LlvmType result = types.read(in);
        in.expect('@');
        in.name();
        List<Body.Parameter> parameters = parameters();
        Map<String, Integer> attachments = new HashMap<>();
        while (in.skipPast("!")) {
            String name = in.word();
            in.expect('!');
            attachments.put(name, in.count());
        }
        readBlocks();
        return new Body(result, parameters, blocks, attachments, operands.slotCount());
    }

    private List<Body.Parameter> parameters() {
        List<Body.Parameter> parameters = new ArrayList<>();
        in.expect('(');
        while (!in.accept(')')) {
            if (types.plain && in.accept("...")) {
                continue;
            } else if (in.peek() == '.') {
                throw new Refusal("functions with a variable number of arguments are not supported");
            }
            parameters.add(parameter());
            in.accept(',');
        }
        return parameters;
    }

    private Body.Parameter parameter() {
        LlvmType type = types.read(in);
        LlvmType byValue = LlvmType.VOID;
        int alignment = 0;
        while (!in.accept('%')) {
            if (in.accept("byval")) {
                in.expect('(');
                byValue = types.read(in);
                in.expect(')');
            } else if (in.accept("align")) {
                alignment = in.count();
            } else {
                in.name();
                in.skipParentheses();
            }
        }
        if (in.atDigit()) {
            unnamedParameters++;
        }
        Value.Local value = new Value.Local(type, operands.slot(in.name()));
        return new Body.Parameter(value, byValue, alignment == 0 ? byValue.alignment() : alignment);
    }

    private void readBlocks() {
        List<Instruction> block = List.of();
        for (in.nextLine(); !in.accept('}'); in.nextLine()) {
            int start = in.position();
            int first = in.peek();
            if (in.atEnd()) {
                throw in.error("a function is not closed");
            } else if (first == '\n' || first == ';' || first == '#') {
                continue; // A blank line, a comment or a debug record.
            }
            if (module.startsLine(start)) {
                int number = label(in.name());
                block = blocks.get(number);
            } else {
                if (blocks.isEmpty()) {
                    // An entry block without a label takes the first number that the parameters left.
                    label(Integer.toString(unnamedParameters));
                    block = blocks.getFirst();
                }
                block.add(instruction());
            }
        }
        for (List<Instruction> each : blocks) {
            if (each.isEmpty() || each.getLast().opcode.form() != Opcode.Form.TERMINATOR) {
                throw in.error("a block has no end");
            }
        }
    }

    private int label(String name) {
        Integer number = labels.get(name);
        if (number == null) {
            number = blocks.size();
            labels.put(name, number);
            blocks.add(new ArrayList<>());
        }
        return number;
    }

    private Instruction instruction() {
        int slot = Instruction.NONE;
        String name = "";
        if (in.accept('%')) {
            name = in.name();
            slot = operands.slot(name);
            in.expect('=');
        }
        String word = in.word();
        if (word.endsWith("tail")) {
            word = in.word();
        }
        Opcode opcode = Opcode.named(word);
        if (opcode == null) {
            throw new Refusal("the LLVM instruction " + word + " is not supported");
        }
        Instruction instruction = new Instruction(opcode);
        instruction.slot = slot;
        operands.readFlags(instruction);
        if (opcode == Opcode.ALLOCA) {
            instruction.detail = name;
        }
        readOperands(instruction);
        if (in.skipPast("!dbg !")) {
            instruction.location = in.count();
        }
        return instruction;
    }

    private void readOperands(Instruction instruction) {
        switch (instruction.opcode) {
            case ALLOCA -> alloca(instruction);
            case LOAD -> {
                instruction.type = types.read(in);
                in.expect(',');
                access(instruction, 1);
            }
            case STORE -> access(instruction, 2);
            case ATOMICRMW -> {
                typedOperands(instruction, 2);
                instruction.type = instruction.operand(1).type();
            }
            case CMPXCHG -> {
                typedOperands(instruction, 3);
                instruction.type =
                        LlvmType.struct(List.of(instruction.operand(1).type(), LlvmType.BOOLEAN), false);
            }
            case CALL -> call(instruction);
            case PHI -> phi(instruction);
            case BR -> branch(instruction);
            case SWITCH -> cases(instruction);
            case RET -> {
                if (!in.accept("void")) {
                    typedOperands(instruction, 1);
                }
            }
            case FENCE, UNREACHABLE -> {}
            default -> operands.readOperation(instruction, false);
        }
    }

    private void typedOperands(Instruction instruction, int count) {
        for (int i = 0; i < count; i++) {
            instruction.operands.add(operands.typedValue());
            in.accept(',');
        }
    }

    private void access(Instruction instruction, int operandCount) {
        typedOperands(instruction, operandCount);
        if (in.accept("align")) {
            instruction.alignment = in.count();
        }
    }

    private void alloca(Instruction instruction) {
        instruction.type = LlvmType.PRIVATE_POINTER;
        instruction.subject = types.read(in);
        instruction.alignment = instruction.subject.alignment();
        while (operands.nextOperand()) {
            if (in.accept("align")) {
                instruction.alignment = in.count();
            } else {
                instruction.operands.add(operands.typedValue());
            }
        }
    }

    private void call(Instruction instruction) {
        TypeReader.skipToType(in);
        instruction.type = types.read(in);
        if (in.accept("asm")) {
            return;
        }
        Value callee = operands.value(LlvmType.PRIVATE_POINTER);
        while (callee instanceof Value.Expression cast) {
            callee = cast.operation().operand(0);
        }
        // The name stays empty for what cannot be called, so that the refusal can give the line.
        if (callee instanceof Value.Global function) {
            instruction.detail = function.name();
        }
        instruction.callee = callee;
        in.expect('(');
        while (!in.accept(')') && !in.accept("metadata")) {
            if (types.plain) {
                noteByValue(instruction);
            }
            typedOperands(instruction, 1);
        }
    }

    /** Looks ahead through the next argument's attributes. */
    private void noteByValue(Instruction call) {
        int start = in.position();
        for (types.read(in); in.atLetter(); in.skipParentheses()) {
            if (in.word().equals("byval") && in.accept('(')) {
                call.byValue = new HashMap<>(call.byValue);
                call.byValue.put(call.operands.size(), types.read(in));
            }
        }
        in.moveTo(start);
    }

    private void phi(Instruction instruction) {
        instruction.type = types.read(in);
        instruction.numbers = new ArrayList<>();
        do {
            in.expect('[');
            instruction.operands.add(operands.value(instruction.type));
            in.expect(',');
            in.expect('%');
            instruction.numbers.add(label(in.name()));
            in.expect(']');
        } while (operands.nextOperand());
    }

    private void branch(Instruction instruction) {
        if (in.peek() == 'l') {
            instruction.numbers = List.of(target());
        } else {
            typedOperands(instruction, 1);
            int ifTrue = target();
            in.expect(',');
            instruction.numbers = List.of(ifTrue, target());
        }
    }

    /** The default pairs with the value switched on, and each other block with its case. */
    private void cases(Instruction instruction) {
        instruction.numbers = new ArrayList<>();
        do {
            typedOperands(instruction, 1);
            instruction.numbers.add(target());
            in.nextLine();
        } while (!in.accept(']'));
    }

    private int target() {
        in.expect("label");
        in.expect('%');
        return label(in.name());
    }
}
