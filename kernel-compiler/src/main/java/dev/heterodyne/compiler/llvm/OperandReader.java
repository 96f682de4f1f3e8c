package dev.heterodyne.compiler.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads operands, and the operations that may stand both as instructions and as constant expressions. */
final class OperandReader {
    private final Cursor in;
    private final TypeReader types;
    private final Map<String, Integer> slots = new HashMap<>();
    private int depth;

    OperandReader(Cursor in, TypeReader types) {
        this.in = in;
        this.types = types;
    }

    /** The number of a local name, which may be used before the line that defines it. */
    int slot(String name) {
        Integer slot = slots.get(name);
        if (slot == null) {
            slot = slots.size();
            slots.put(name, slot);
        }
        return slot;
    }

    int slotCount() {
        return slots.size();
    }

    Value typedValue() {
        return value(types.read(in));
    }

    /** Reads a value, passing over the attributes that an argument has before it. */
    Value value(LlvmType type) {
        if (in.accept('%')) {
            return new Value.Local(type, slot(in.name()));
        } else if (in.accept('@')) {
            return new Value.Global(type, in.name());
        }
        TypeReader.checkNesting(++depth);
        Value constant = constant(type);
        depth--;
        return constant;
    }

    private Value constant(LlvmType type) {
        while (in.atLetter()) {
            int start = in.position();
            String word = in.word();
            switch (word) {
                case "true" -> {
                    return new Value.Literal(type, new long[] {-1});
                }
                case "false", "null", "none", "undef", "poison", "zeroinitializer" -> {
                    return new Value.Zero(type);
                }
                case "c" -> {
                    return new Value.Text(type, in.quoted());
                }
                case "splat" -> {
                    return splat(type);
                }
                case "align" -> {
                    if (in.peek() == '(') {
                        in.skipParentheses();
                    } else {
                        in.number();
                    }
                }
                default -> {
                    Opcode opcode = Opcode.named(word);
                    if (opcode != null) {
                        return expression(opcode);
                    } else if (word.startsWith("f0x")) {
                        in.moveTo(start);
                        return Literals.read(in, type);
                    }
                    in.skipParentheses();
                }
            }
        }
        return switch (in.peek()) {
            case '%', '@' -> value(type);
            case '[', '{', '<' -> composite(type);
            default -> Literals.read(in, type);
        };
    }

    private Value splat(LlvmType type) {
        in.expect('(');
        Value element = typedValue();
        in.expect(')');
        return new Value.Composite(type, Collections.nCopies(type.scalarCount(), element));
    }

    private Value composite(LlvmType type) {
        boolean angled = in.accept('<');
        char close = in.accept('{') ? '}' : !angled && in.accept('[') ? ']' : '>';
        List<Value> members = new ArrayList<>();
        while (!in.accept(close)) {
            members.add(typedValue());
            in.accept(',');
        }
        if (angled && close == '}') {
            in.expect('>');
        }
        if (!type.isComposite() || members.size() != type.count()) {
            throw in.error("a constant does not fit its type");
        }
        return new Value.Composite(type, members);
    }

    private Value expression(Opcode opcode) {
        Instruction operation = new Instruction(opcode);
        readFlags(operation);
        in.expect('(');
        readOperation(operation, true);
        in.expect(')');
        return new Value.Expression(operation.type, operation);
    }

    /** Reads the words between an opcode and its first type, among them a predicate. */
    void readFlags(Instruction instruction) {
        boolean compares = instruction.opcode == Opcode.ICMP || instruction.opcode == Opcode.FCMP;
        while (in.atLetter()) {
            int start = in.position();
            String word = in.word();
            switch (word) {
                case "disjoint" -> instruction.disjoint = true;
                case "fast", "contract" -> instruction.contractible = true;
                case "atomic" -> instruction.atomic = true;
                case "nsw" -> instruction.noSignedWrap = true;
                case "nuw", "volatile", "nusw", "exact", "nneg", "inbounds", "samesign", "weak" -> {}
                case "nnan", "ninf", "nsz", "arcp", "afn", "reassoc" -> {}
                default -> {
                    if (compares || instruction.opcode == Opcode.ATOMICRMW) {
                        instruction.detail = word;
                    } else {
                        in.moveTo(start);
                    }
                    return;
                }
            }
        }
    }

    /** Reads the operands of an operation without effects. In a constant expression each has its type before it. */
    void readOperation(Instruction operation, boolean inConstant) {
        Opcode opcode = operation.opcode;
        if (opcode == Opcode.GETELEMENTPTR) {
            operation.subject = types.read(in);
            in.expect(',');
        }
        Value first = typedValue();
        operation.operands.add(first);
        if (opcode.form() == Opcode.Form.CAST) {
            in.expect("to");
            operation.type = types.read(in);
            return;
        }
        boolean sharesType = opcode.form() != Opcode.Form.OTHER || opcode == Opcode.ICMP || opcode == Opcode.FCMP;
        while (nextOperand()) {
            if (!sharesType && in.atDigit()) {
                operation.numbers = new ArrayList<>(operation.numbers);
                operation.numbers.add(in.count());
            } else {
                operation.operands.add(sharesType && !inConstant ? value(first.type()) : typedValue());
            }
        }
        operation.type = resultType(operation, first.type());
    }

    /** Takes a comma, and tells whether an operand rather than metadata follows. */
    boolean nextOperand() {
        return in.accept(',') && in.peek() != '!';
    }

    private static LlvmType resultType(Instruction operation, LlvmType first) {
        return switch (operation.opcode) {
            case ICMP, FCMP -> first.withScalar(LlvmType.BOOLEAN);
            case SELECT -> operation.operand(1).type();
            case EXTRACTELEMENT -> first.scalar();
            case SHUFFLEVECTOR -> operation.operand(2).type().withScalar(first.scalar());
            case GETELEMENTPTR -> {
                LlvmType addresses = first;
                for (Value operand : operation.operands) {
                    addresses = operand.type().isVector() ? operand.type().withScalar(first.scalar()) : addresses;
                }
                yield addresses;
            }
            case EXTRACTVALUE -> {
                LlvmType member = first;
                for (int index : operation.numbers) {
                    member = member.member(index);
                }
                yield member;
            }
            default -> first;
        };
    }
}
