package dev.heterodyne.core.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Statements that run in order, and the way out of them. */
public final class Node {
    /** An upper bound on the bytecode of any way out. */
    static final int EXIT_BYTES = 28;

    /** How a node ends. */
    enum Exit {
        JUMP,
        BRANCH,
        /** Lets the other strands run before going on to the next node. See {@link Strands}. */
        YIELD,
        RETURN
    }

    final int id;
    List<Statement> statements = new ArrayList<>();
    Exit exit = Exit.RETURN;
    /** For a branch, where it goes when the condition holds and then where it goes when not. */
    List<Node> successors = List.of();

    @Nullable
    Condition condition;
    /** What a return gives: the next entry to run, or {@link Piece#FINISHED}. */
    int continuation = Piece.FINISHED;

    boolean unexpected;
    int loopDepth;

    Node(int id) {
        this.id = id;
    }

    Condition condition() {
        return Objects.requireNonNull(condition);
    }

    /** The values that the way out reads. */
    Value[] exitOperands() {
        return exit == Exit.BRANCH
                ? new Value[] {condition().left(), condition().right()}
                : new Value[0];
    }

    void jumpTo(Node target) {
        exit = Exit.JUMP;
        successors = List.of(target);
    }

    void takeExitFrom(Node other) {
        exit = other.exit;
        successors = other.successors;
        condition = other.condition;
        continuation = other.continuation;
    }

    int size() {
        int size = EXIT_BYTES;
        for (Statement statement : statements) {
            size += statement.size();
        }
        return size;
    }
}
