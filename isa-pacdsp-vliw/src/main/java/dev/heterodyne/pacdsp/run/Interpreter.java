package dev.heterodyne.pacdsp.run;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.pacdsp.isa.Slot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Performs one packet at a time. It is the oracle for translated code. The latency rule lets it land every result at the
 * end of its own packet, since no program can tell.
 */
final class Interpreter implements Datapath {
    /** A comparison or a pair with a stepped base writes three registers. */
    private static final int MOST_WRITES = 3 * Slot.ALL.size();

    private final Core core;
    private final long state;
    private final Semantics semantics = new Semantics(this);

    // The log of the packet's effects.
    private final int[] writtenRegisters = new int[MOST_WRITES];
    private final int[] writtenValues = new int[MOST_WRITES];
    private final Instruction[] stores = new Instruction[Slot.ALL.size()];
    private final int[] storeAddresses = new int[stores.length];
    private final long[] storeValues = new long[stores.length];
    private int writeCount;
    private int storeCount;

    private @Nullable Instruction current;
    private boolean taken;
    private int trap = Core.NO_TRAP;

    Interpreter(Core core) {
        this.core = core;
        state = core.state;
    }

    /** Returns what a region would. */
    int block(int start) {
        Code code = core.code;
        int end = code.blockEnd(start);
        taken = false;
        if (core.isCounting()) {
            add(State.visits(code, start), 1);
        }
        for (int pc = start; pc < end; pc++) {
            packet(code.packets[pc]);
        }
        int left = UNSAFE.getInt(state + State.LEFT) - (end - start);
        UNSAFE.putInt(state + State.LEFT, left);
        Instruction branch = taken ? code.branchOf(start) : null;
        if (branch == null) {
            return end << 1;
        }
        return branch.target == Instruction.NONE
                ? Core.THROUGH_REGISTER
                : branch.target << 1 | (left <= 0 && code.closesLoop(start, branch) ? 1 : 0);
    }

    private void packet(Instruction[] packet) {
        for (Instruction instruction : packet) {
            boolean guard = instruction.guard == Instruction.NONE || register(instruction.guard) != 0;
            if (guard != instruction.negated) {
                current = instruction;
                semantics.perform(instruction);
            }
        }
        for (int i = 0; i < storeCount; i++) {
            commit(stores[i], storeAddresses[i], storeValues[i]);
        }
        for (int i = 0; i < writeCount; i++) {
            UNSAFE.putInt(state + State.register(writtenRegisters[i]), writtenValues[i]);
        }
        storeCount = 0;
        writeCount = 0;
    }

    int takeTrap() {
        int service = trap;
        trap = Core.NO_TRAP;
        return service;
    }

    private Instruction current() {
        return Objects.requireNonNull(current);
    }

    private int register(int index) {
        return UNSAFE.getInt(state + State.register(index));
    }

    private void add(long counter, long amount) {
        UNSAFE.putLong(state + counter, UNSAFE.getLong(state + counter) + amount);
    }

    /** The host address that an access's site gives, or {@link Core#REFUSED} for a miss. */
    private long cached(Instruction access, int address) {
        long site = state + State.site(access.site);
        int distance = address - UNSAFE.getInt(site + State.SITE_START);
        return Integer.compareUnsigned(distance, UNSAFE.getInt(site + State.SITE_ROOM)) < 0
                ? UNSAFE.getLong(site + State.SITE_HOST) + Integer.toUnsignedLong(distance)
                : Core.REFUSED;
    }

    private void charge(Instruction access) {
        long site = State.site(access.site);
        add(State.COST, UNSAFE.getLong(state + site + State.SITE_COST));
        add(site + State.SITE_HITS, 1);
    }

    private long fetch(Instruction access, int address) {
        long host = cached(access, address);
        long value = host == Core.REFUSED ? core.load(access.site, address) : GuestMemory.load(access.cell, host);
        charge(access);
        return value;
    }

    private void commit(Instruction access, int address, long value) {
        long host = cached(access, address);
        if (host == Core.REFUSED) {
            core.store(access.site, address, value);
        } else {
            GuestMemory.store(access.cell, host, value);
        }
        charge(access);
    }

    @Override
    public int constant(int value) {
        return value;
    }

    @Override
    public int truth(boolean value) {
        return value ? 1 : 0;
    }

    @Override
    public int op(Op op, int left, int right) {
        return (int) Arithmetic.evaluate(op, Type.I32, Type.I32, left, right, 0);
    }

    @Override
    public int select(int condition, int ifTrue, int ifFalse) {
        return condition != 0 ? ifTrue : ifFalse;
    }

    @Override
    public int read(int operand) {
        int index = current().registers[operand];
        return index == Instruction.NONE ? current().constants[operand] : register(index);
    }

    private long readPair(int operand) {
        int index = current().registers[operand];
        return index == Instruction.NONE ? 0 : UNSAFE.getLongUnaligned(null, state + State.register(index));
    }

    @Override
    public void write(int operand, int value) {
        log(operand, 0, value);
    }

    private void writePair(int operand, long value) {
        log(operand, 0, (int) value);
        log(operand, 1, (int) (value >> Integer.SIZE));
    }

    private void log(int operand, int half, int value) {
        int index = current().registers[operand];
        if (index != Instruction.NONE) {
            writtenRegisters[writeCount] = index + half;
            writtenValues[writeCount++] = value;
        }
    }

    @Override
    public int load(Cell cell, int address) {
        return (int) fetch(current(), address);
    }

    @Override
    public void loadPair(int operand, int address) {
        writePair(operand, fetch(current(), address));
    }

    @Override
    public void store(Cell cell, int address, int value) {
        logStore(address, value);
    }

    @Override
    public void storePair(int address, int operand) {
        logStore(address, readPair(operand));
    }

    private void logStore(int address, long value) {
        stores[storeCount] = current();
        storeAddresses[storeCount] = address;
        storeValues[storeCount++] = value;
    }

    @Override
    public void atomic(Atomic.Kind kind, boolean pair) {
        long first = kind.operands() < 1 ? 0 : pair ? readPair(2) : read(2);
        long second = kind.operands() < 2 ? 0 : pair ? readPair(3) : read(3);
        Instruction access = current();
        long host = cached(access, read(1));
        if (host == Core.REFUSED || (host & (access.bytes - 1)) != 0) {
            host = core.miss(access, read(1));
        }
        charge(access);
        long old = host == Core.REFUSED ? 0 : GuestMemory.atomic(kind, access.cell.type(), host, first, second);
        if (pair) {
            writePair(0, old);
        } else {
            write(0, (int) old);
        }
    }

    @Override
    public void fence() {
        UNSAFE.fullFence();
    }

    @Override
    public void branchIf(int condition) {
        taken = condition != 0;
    }

    @Override
    public void branchTo(int address) {
        taken = true;
        UNSAFE.putInt(state + State.TARGET, address);
    }

    @Override
    public void trap(int service) {
        trap = service;
    }

    @Override
    public int readControl(int register) {
        return core.surroundings.readControl(register);
    }

    @Override
    public void writeControl(int register, int value) {
        core.surroundings.writeControl(register, value);
    }
}
