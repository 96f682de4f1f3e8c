package dev.heterodyne.core.interp;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Worker;
import java.lang.invoke.VarHandle;
import java.util.Objects;

/** Carries out steps for whichever work-item of a worker's group it has been made to stand for. */
final class WorkItem {
    /** No host memory that a guest may use is at address zero. */
    private static final long REFUSED = 0;

    private final Worker worker;
    private final Launch launch;
    private final long[] phiValues;
    private final int[] localId = new int[3];
    private final long privateMemory;
    private long privateBase;

    WorkItem(Worker worker, Code code) {
        this.worker = worker;
        launch = worker.launch();
        privateMemory = worker.workArea(launch.privateStride * launch.groupItems());
        phiValues = new long[code.phiValues()];
    }

    void become(int x, int y, int z, int flatId) {
        localId[0] = x;
        localId[1] = y;
        localId[2] = z;
        privateBase = privateMemory + flatId * launch.privateStride;
    }

    /** Runs from a step up to the next barrier or return, and gives the index of that. */
    int run(Step[] steps, long[] frame, int start) {
        int next = start;
        while (true) {
            Step step = steps[next++];
            switch (step.kind) {
                case Step.ARITHMETIC ->
                    frame[step.result] = Arithmetic.evaluate(
                            step.op, step.type, step.operandType, frame[step.a], frame[step.b], frame[step.c]);
                case Step.LOAD -> {
                    long host = locate(step, frame[step.a], false);
                    frame[step.result] = host == REFUSED ? 0 : GuestMemory.load(step.cell, host);
                }
                case Step.STORE -> {
                    long host = locate(step, frame[step.a], true);
                    if (host != REFUSED) {
                        GuestMemory.store(step.cell, host, frame[step.b]);
                    }
                }
                case Step.JUMP -> next = follow(step.taken, frame);
                case Step.BRANCH -> next = follow(frame[step.a] != 0 ? step.taken : step.notTaken, frame);
                case Step.BARRIER, Step.RETURN -> {
                    return next - 1;
                }
                default -> other(step, frame);
            }
        }
    }

    private int follow(Step.Edge edge, long[] frame) {
        if (edge.poll != null && worker.stop) {
            throw worker.stopped(edge.poll);
        }
        // A phi may read another phi of the same block, so all are read before any is written.
        for (int i = 0; i < edge.sources.length; i++) {
            phiValues[i] = frame[edge.sources[i]];
        }
        for (int i = 0; i < edge.sources.length; i++) {
            frame[edge.destinations[i]] = phiValues[i];
        }
        return edge.target;
    }

    /** The host address for an access, or {@link #REFUSED} after reporting it. */
    private long locate(Step step, long address, boolean write) {
        if (!worker.allows(step.extent, address, step.cell.bytes(), write)) {
            worker.fault(step.instr, step.extent, address);
            return REFUSED;
        }
        if (step.space == Space.GROUP) {
            return worker.groupBase + address;
        }
        return step.space == Space.PRIVATE ? privateBase + address : address;
    }

    private void other(Step step, long[] frame) {
        switch (step.op) {
            case ADDRESS_OF -> frame[step.result] = launch.start(step.extent);
            case ATOMIC -> frame[step.result] = atomic(step, frame);
            case FENCE -> VarHandle.fullFence();
            case CALL -> call(step, frame);
            case LIFETIME -> {}
            case COUNT -> {
                long counter = worker.counters + step.instr.immediate() * Long.BYTES;
                GuestMemory.store(Cell.I64, counter, GuestMemory.load(Cell.I64, counter) + 1);
            }
            case PROBE -> frame[step.result] = step.instr.probe().fire(worker, frame[step.a], frame[step.b]);
            case TRAP -> throw worker.trapped(step.instr.location());
            default -> frame[step.result] = query(step.op, (int) step.instr.immediate());
        }
    }

    private int query(Op op, int dimension) {
        return switch (op) {
            case GLOBAL_ID -> worker.groupId(dimension) * launch.groupSize[dimension] + localId[dimension];
            case LOCAL_ID -> localId[dimension];
            case GROUP_ID -> worker.groupId(dimension);
            case GROUP_SIZE -> launch.groupSize[dimension];
            case CURRENT_GROUP_SIZE -> {
                int size = launch.groupSize[dimension];
                int rest = launch.gridSize[dimension] - worker.groupId(dimension) * size;
                yield Integer.compareUnsigned(rest, size) < 0 ? rest : size;
            }
            case GROUP_COUNT -> launch.groupCount[dimension];
            case GRID_SIZE -> launch.gridSize[dimension];
            case DIMENSIONS -> launch.dimensions;
            default -> throw new IllegalStateException(op + " has no place in a prepared kernel");
        };
    }

    private long atomic(Step step, long[] frame) {
        long address = frame[step.a];
        if (address % step.cell.bytes() != 0) {
            worker.fault(step.instr, step.extent, address);
            return 0;
        }
        long host = locate(step, address, Worker.writes(step.instr));
        return host == REFUSED
                ? 0
                : GuestMemory.atomic(step.instr.atomic().kind(), step.type, host, frame[step.b], frame[step.c]);
    }

    private void call(Step step, long[] frame) {
        Code callee = Objects.requireNonNull(step.callee);
        long[] inner = callee.frame().clone();
        for (int i = 0; i < step.values.length; i++) {
            inner[i] = frame[step.values[i]];
        }
        Step exit = callee.steps()[run(callee.steps(), inner, 0)];
        if (step.type != Type.VOID) {
            frame[step.result] = inner[exit.a];
        }
    }
}
