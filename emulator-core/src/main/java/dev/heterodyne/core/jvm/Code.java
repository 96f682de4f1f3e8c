package dev.heterodyne.core.jvm;

import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.List;

/** A routine under construction: its variables, its nodes in the order of their layout, and where writing goes on. */
public final class Code {
    /** Rows of integer operations, with the opcode for each width. */
    @SuppressWarnings("ImmutableEnumChecker") // No action has state.
    public enum Integral {
        ADD(Opcode.IADD, Opcode.LADD),
        SUB(Opcode.ISUB, Opcode.LSUB),
        MUL(Opcode.IMUL, Opcode.LMUL),
        AND(Opcode.IAND, Opcode.LAND),
        OR(Opcode.IOR, Opcode.LOR),
        XOR(Opcode.IXOR, Opcode.LXOR),
        SHL(Opcode.ISHL, Opcode.LSHL),
        SHR(Opcode.ISHR, Opcode.LSHR),
        USHR(Opcode.IUSHR, Opcode.LUSHR);

        private final Action narrow;
        private final Action wide;

        Integral(Opcode narrow, Opcode wide) {
            this.narrow = Action.of(narrow);
            this.wide = Action.of(wide);
        }
    }

    /** Why code is not expected to run. */
    public enum Surprise {
        FAULT("()V"),
        RARE_CALL("()I");

        /** Any method type that nothing else in a class names. */
        final String constant;

        Surprise(String constant) {
            this.constant = constant;
        }
    }

    private static final Action TRAILING_ZEROS = Action.function("java/lang/Long", "numberOfTrailingZeros", "(J)I");
    private static final Action WIDEN = Action.of(Opcode.I2L);
    private static final Action NARROW = Action.of(Opcode.L2I);

    final List<Value> variables = new ArrayList<>();
    List<Node> nodes = new ArrayList<>();
    private int nodeLimit;
    private int loopDepth;
    private int surprises;
    private long frameBytes;
    private Node current;

    /** Starts a routine whose frame begins with so many bytes of the caller's own. */
    public Code(int reservedBytes) {
        frameBytes = reservedBytes;
        current = new Node(nodeLimit++);
        nodes.add(current);
    }

    /** Takes room in the frame, and returns its offset. */
    public long reserve(long bytes, int alignment) {
        long offset = (frameBytes + alignment - 1) & -alignment;
        frameBytes = offset + bytes;
        return offset;
    }

    public long frameBytes() {
        return frameBytes;
    }

    public Value inFrame(long offset) {
        return add(Value.FRAME, Value.of(offset));
    }

    public Value variable(Form form) {
        Value variable = Value.variable(form, variables.size());
        variables.add(variable);
        return variable;
    }

    /** A new variable, set to a value. */
    public Value copyOf(Value value) {
        return compute(value.form(), Action.COPY, value);
    }

    /** A node that has no place in the layout until it is begun. */
    public Node node() {
        return new Node(nodeLimit++);
    }

    int nodeLimit() {
        return nodeLimit;
    }

    public Node current() {
        return current;
    }

    /** Places a node next in the layout, and writes there. */
    public void begin(Node node) {
        node.loopDepth = loopDepth;
        node.unexpected = surprises > 0;
        nodes.add(node);
        current = node;
    }

    /** Begins a node that is not expected to run, nor any that follow until {@link #endUnexpected}. */
    public void beginUnexpected(Node node, Surprise reason) {
        surprises++;
        begin(node);
        perform(Action.unexpected(reason));
    }

    public void endUnexpected() {
        surprises--;
    }

    /** Goes back to a node, to add statements before its way out. */
    public void resume(Node node) {
        current = node;
    }

    /** Tells how deep in loops the nodes that follow are, so that a routine is not cut there. */
    public void setLoopDepth(int depth) {
        loopDepth = depth;
    }

    public void set(Value variable, Value value) {
        if (variable != value) {
            current.statements.add(new Statement(Action.COPY, variable, value));
        }
    }

    public Value compute(Form form, Action action, Value... operands) {
        Value result = variable(form);
        current.statements.add(new Statement(action, result, operands));
        return result;
    }

    public void perform(Action action, Value... operands) {
        current.statements.add(new Statement(action, null, operands));
    }

    public Value choose(Condition condition, Value ifTrue, Value ifFalse) {
        if (condition.isFixed()) {
            return condition.holds() ? ifTrue : ifFalse;
        }
        return compute(
                ifTrue.form(), Action.choice(condition.test()), condition.left(), condition.right(), ifTrue, ifFalse);
    }

    public void jump(Node target) {
        current.jumpTo(target);
    }

    public void branch(Condition condition, Node ifTrue, Node ifFalse) {
        if (condition.isFixed()) {
            jump(condition.holds() ? ifTrue : ifFalse);
        } else {
            current.exit = Node.Exit.BRANCH;
            current.condition = condition;
            current.successors = List.of(ifTrue, ifFalse);
        }
    }

    /** Goes on in a new node if the condition holds, and to another if not. */
    public void require(Condition condition, Node otherwise) {
        if (!condition.isFixed() || !condition.holds()) {
            Node next = node();
            branch(condition, next, otherwise);
            begin(next);
        }
    }

    /** Jumps to the one of a range of targets that a number picks, by halving. */
    void select(Value number, List<Node> targets, int from, int to) {
        if (to - from == 1) {
            jump(targets.get(from));
            return;
        }
        int middle = (from + to) / 2;
        Node upper = node();
        require(new Condition(Test.LT, number, Value.of(middle)), upper);
        select(number, targets, from, middle);
        begin(upper);
        select(number, targets, middle, to);
    }

    /**
     * The condition that a long is zero, where that is the usual case. With no profile to go on, C2 takes it that an
     * inequality nearly always holds, so this is put as one.
     */
    public Condition usuallyZero(Value bits) {
        return Condition.nonZero(apply(Integral.AND, trailingZeros(bits), Long.SIZE));
    }

    public Value trailingZeros(Value bits) {
        return bits.isLiteral()
                ? Value.of(Long.numberOfTrailingZeros(bits.bits()))
                : compute(Scalar.INT, TRAILING_ZEROS, bits);
    }

    /** Ends the current node with a jump to another, and begins that. */
    public void fallInto(Node next) {
        jump(next);
        begin(next);
    }

    /** Lets the other strands catch up, and goes on in a new node. */
    public void yieldToOthers() {
        Node next = node();
        current.exit = Node.Exit.YIELD;
        current.successors = List.of(next);
        begin(next);
    }

    /** Ends a routine of one piece with a result of its own. */
    public void finishWith(int result) {
        finish();
        current.continuation = result;
    }

    public void finish() {
        current.exit = Node.Exit.RETURN;
        current.successors = List.of();
    }

    /** An integer operation in the form of the left operand, folded where that is easy. */
    public Value apply(Integral op, Value left, Value right) {
        Scalar form = (Scalar) left.form();
        if (left.isLiteral() && right.isLiteral()) {
            return form.constant(fold(op, form == Scalar.INT, left.bits(), right.bits()));
        }
        boolean commutes = op == Integral.ADD || op == Integral.MUL || op == Integral.AND || op == Integral.OR;
        if (commutes && left.isLiteral()) {
            return apply(op, right, left);
        }
        if (right.is(op == Integral.MUL ? 1 : op == Integral.AND ? -1 : 0)) {
            return left;
        }
        if (right.is(0)) {
            return right;
        }
        return compute(form, form == Scalar.INT ? op.narrow : op.wide, left, right);
    }

    private static long fold(Integral op, boolean narrow, long left, long right) {
        return switch (op) {
            case ADD -> left + right;
            case SUB -> left - right;
            case MUL -> left * right;
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case SHL -> narrow ? (int) left << right : left << right;
            case SHR -> narrow ? (int) left >> right : left >> right;
            case USHR -> narrow ? (int) left >>> right : left >>> right;
        };
    }

    /** An operation with a constant, which for a shift is the count. */
    public Value apply(Integral op, Value left, long right) {
        boolean shift = op == Integral.SHL || op == Integral.SHR || op == Integral.USHR;
        return apply(op, left, shift ? Value.of((int) right) : ((Scalar) left.form()).constant(right));
    }

    public Value add(Value left, Value right) {
        return apply(Integral.ADD, left, right);
    }

    public Value add(Value left, long right) {
        return apply(Integral.ADD, left, right);
    }

    public Value subtract(Value left, Value right) {
        return apply(Integral.SUB, left, right);
    }

    public Value multiply(Value left, long right) {
        return apply(Integral.MUL, left, right);
    }

    public Value signExtend(Value value) {
        if (value.form() == Scalar.LONG) {
            return value;
        }
        return value.isLiteral() ? Value.of(value.bits()) : compute(Scalar.LONG, WIDEN, value);
    }

    public Value zeroExtend(Value value) {
        return value.form() == Scalar.LONG ? value : apply(Integral.AND, signExtend(value), 0xffff_ffffL);
    }

    public Value narrow(Value value) {
        if (value.form() == Scalar.INT) {
            return value;
        }
        return value.isLiteral() ? Value.of((int) value.bits()) : compute(Scalar.INT, NARROW, value);
    }
}
