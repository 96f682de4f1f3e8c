package dev.heterodyne.core.jvm;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the bytecode of one piece. */
final class MethodWriter implements Consumer<CodeBuilder> {

    private final List<Node> layout = new ArrayList<>();
    private final List<Statement> onEntry;
    private final boolean knockable;
    private final ObjectFields fields;
    private final Slots slots;
    private final Label[] labels;

    /**
     * @param onEntry statements with no variables, which run even when there is no work
     * @param knockable whether it takes {@link Piece#NO_WORK}
     */
    MethodWriter(Code code, List<Node> nodes, List<Statement> onEntry, boolean knockable, ObjectFields fields) {
        this.knockable = knockable;
        this.onEntry = onEntry;
        this.fields = fields;
        Flow flow = new Flow(code, nodes, true);
        if (flow.liveIn(nodes.getFirst()).length != 0) {
            throw new IllegalStateException("generated code reads a variable before setting it");
        }

        slots = new Slots(code, nodes, flow);
        labels = new Label[code.nodeLimit()];
        List<Node> rare = new ArrayList<>();
        for (Node node : nodes) {
            (node.unexpected ? rare : layout).add(node);
        }
        layout.addAll(rare);
    }

    @Override
    public void accept(CodeBuilder out) {
        for (Node node : layout) {
            labels[node.id] = out.newLabel();
        }
        if (knockable) {
            write(out, onEntry);
            out.iload(Value.ENTRY.id()).loadConstant(Piece.NO_WORK).if_icmpne(labels[layout.getFirst().id]);
            out.loadConstant(Piece.FINISHED).ireturn();
        }
        for (int i = 0; i < layout.size(); i++) {
            Node node = layout.get(i);
            out.labelBinding(labels[node.id]);
            write(out, node.statements);
            leave(out, node, i + 1 < layout.size() ? layout.get(i + 1) : null);
        }
    }

    private void write(CodeBuilder out, List<Statement> statements) {
        for (Statement statement : statements) {
            statement.action.emit(this, out, statement.operands);
            if (statement.result != null) {
                out.storeLocal(statement.result.kind(), slots.of(statement.result));
            }
        }
    }

    private void leave(CodeBuilder out, Node node, @Nullable Node next) {
        if (node.exit == Node.Exit.RETURN) {
            out.loadConstant(node.continuation).ireturn();
            return;
        }
        Node remaining = node.successors.getFirst();
        if (node.exit == Node.Exit.BRANCH) {
            boolean sense = remaining != next;
            jumpIf(out, node.condition(), sense, labels[node.successors.get(sense ? 0 : 1).id]);
            remaining = node.successors.get(sense ? 1 : 0);
        }
        if (remaining != next) {
            out.goto_(labels[remaining.id]);
        }
    }

    /** Jumps if the condition's truth equals the sense. */
    void jumpIf(CodeBuilder out, Condition condition, boolean sense, Label target) {
        Test test = condition.test();
        TypeKind kind = condition.left().kind();
        pushSide(out, condition.left(), test.isUnsigned());
        pushSide(out, condition.right(), test.isUnsigned());
        if (kind == TypeKind.LONG) {
            out.lcmp();
        } else if (kind == TypeKind.FLOAT) {
            out.fcmpg();
        } else if (kind == TypeKind.DOUBLE) {
            out.dcmpg();
        }
        out.branch(opcode(test, sense, kind == TypeKind.INT), target);
    }

    /** Adding the least value turns the unsigned order into the signed one. C2 knows the idiom, and C1 needs no call. */
    private void pushSide(CodeBuilder out, Value side, boolean unsigned) {
        boolean wide = side.kind() == TypeKind.LONG;
        if (unsigned && side.isLiteral()) {
            pushLiteral(out, (Scalar) side.form(), side.bits() + (wide ? Long.MIN_VALUE : Integer.MIN_VALUE));
            return;
        }
        push(out, side);
        if (unsigned && wide) {
            out.loadConstant(Long.MIN_VALUE).ladd();
        } else if (unsigned) {
            out.loadConstant(Integer.MIN_VALUE).iadd();
        }
    }

    private static Opcode opcode(Test test, boolean sense, boolean pair) {
        return switch (test) {
            case EQ, NE ->
                sense == (test == Test.EQ)
                        ? (pair ? Opcode.IF_ICMPEQ : Opcode.IFEQ)
                        : (pair ? Opcode.IF_ICMPNE : Opcode.IFNE);
            case LT, BELOW -> sense ? (pair ? Opcode.IF_ICMPLT : Opcode.IFLT) : (pair ? Opcode.IF_ICMPGE : Opcode.IFGE);
            case LE, BELOW_OR_EQUAL ->
                sense ? (pair ? Opcode.IF_ICMPLE : Opcode.IFLE) : (pair ? Opcode.IF_ICMPGT : Opcode.IFGT);
        };
    }

    void push(CodeBuilder out, Value... values) {
        for (Value value : values) {
            push(out, value);
        }
    }

    void push(CodeBuilder out, Value value) {
        switch (value.source) {
            case VARIABLE -> out.loadLocal(value.kind(), slots.of(value));
            case PARAMETER -> out.loadLocal(value.kind(), value.id());
            case OBJECT -> fields.push(out, value);
            case LITERAL -> pushLiteral(out, (Scalar) value.form(), value.bits());
        }
    }

    private static void pushLiteral(CodeBuilder out, Scalar form, long bits) {
        switch (form) {
            case INT -> out.loadConstant((int) bits);
            case LONG -> out.loadConstant(bits);
            case FLOAT -> out.loadConstant(Float.intBitsToFloat((int) bits));
            case DOUBLE -> out.loadConstant(Double.longBitsToDouble(bits));
        }
    }
}
