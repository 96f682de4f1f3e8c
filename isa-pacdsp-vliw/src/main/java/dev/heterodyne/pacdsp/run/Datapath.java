package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Op;

/**
 * What {@link Semantics} computes with. An {@code int} stands for a word or a truth value: to the interpreter it is the
 * value itself, and to a lifter the number of an IR instruction. Operands are named by their position. Writes and stores
 * take effect when the packet ends.
 */
interface Datapath {
    int constant(int value);

    int truth(boolean value);

    /** An IR operation on words or truth values. A unary one ignores its second operand. */
    int op(Op op, int left, int right);

    int select(int condition, int ifTrue, int ifFalse);

    int read(int operand);

    void write(int operand, int value);

    int load(Cell cell, int address);

    void loadPair(int operand, int address);

    void store(Cell cell, int address, int value);

    void storePair(int address, int operand);

    /** The destination is operand 0, the address operand 1, and the rest follow. */
    void atomic(Atomic.Kind kind, boolean pair);

    void fence();

    /** After the delay slots, control goes to the operation's label. */
    void branchIf(int condition);

    void branchTo(int address);

    void trap(int service);

    int readControl(int register);

    void writeControl(int register, int value);
}
