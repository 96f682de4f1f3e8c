package dev.heterodyne.pacdsp.run;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.jvm.Host;
import dev.heterodyne.core.jvm.Piece;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.pacdsp.isa.Family;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Slot;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One PACDSP. It interprets cold blocks and runs translations of hot ones. Both count the same and stop at the same
 * packets, so nothing that is modelled depends on which ran.
 */
public final class Core extends Host implements AutoCloseable {
    /** Why {@link #run} has returned. */
    public enum Stop {
        /** The next packet has a system or atomic operation, for {@link #step} to perform. */
        SYNCHRONISING,
        /** It has had its turn. */
        YIELDED,
        INTERRUPTED
    }

    /** What {@link #step} returns for a packet without a trap. */
    public static final int NO_TRAP = -1;

    /** A block or a region returns twice the next packet's number, plus one if the turn is over; or this. */
    static final int THROUGH_REGISTER = -2;

    /** In place of a host address. */
    static final long REFUSED = 0;

    /** The packets in a turn. The cost of as many fits the words of {@link State#COST}. */
    private static final int TURN = 1 << 19;

    final Code code;
    final Surroundings surroundings;
    final long state;

    private final Translations translations;
    private final @Nullable LaunchProfile profile;
    private final Interpreter interpreter;
    private final BitSet filledSites = new BitSet();
    private int pc;
    private int left = TURN;
    private long packets;
    private long waits;
    private long busCycles;

    /** There is a profile exactly if the translations count. It is complete once the core is closed. */
    public Core(Translations translations, Surroundings surroundings, @Nullable LaunchProfile profile) {
        this.profile = profile;
        this.translations = translations;
        this.surroundings = surroundings;
        code = translations.code;
        long bytes = State.visits(code, translations.counting ? code.size() : 0);
        state = UNSAFE.allocateMemory(bytes);
        UNSAFE.setMemory(state, bytes, (byte) 0);
        UNSAFE.putInt(state + State.LEFT, left);
        interpreter = new Interpreter(this);
    }

    boolean isCounting() {
        return translations.counting;
    }

    /** Stands again at the packet that {@link #step} has performed, so that a message can name it. */
    public void backUp() {
        pc--;
    }

    /** Clears the registers, since translated code may have left those that were dead in any state. */
    public void startAt(int packet) {
        for (int i = 0; i < Register.COUNT; i += 2) {
            UNSAFE.putLong(state + State.register(i), 0);
        }
        pc = packet;
    }

    public Stop run() {
        while (!stop) {
            if (pc == code.size()) {
                throw new CoreFault("ran past the end of its code");
            } else if (code.synchronises(pc)) {
                return Stop.SYNCHRONISING;
            }
            Piece region = translations.visit(pc);
            if (arrive(region != null ? region.run(this, 0, 0) : interpreter.block(pc))) {
                left = TURN;
                UNSAFE.putInt(state + State.LEFT, left);
                // A miss now and then keeps HotSpot from pruning that path, and so from compiling again at the next
                // launch.
                forgetSites();
                return Stop.YIELDED;
            }
        }
        return Stop.INTERRUPTED;
    }

    /** Performs the packet at which the core is synchronising, and returns the service that it asks for. */
    public int step() {
        arrive(interpreter.block(pc));
        return interpreter.takeTrap();
    }

    /** Takes stock after a block or a region, and returns whether the turn is over. */
    private boolean arrive(int result) {
        int nowLeft = UNSAFE.getInt(state + State.LEFT);
        long cost = UNSAFE.getLong(state + State.COST);
        packets += left - nowLeft;
        waits += Integer.toUnsignedLong((int) cost);
        busCycles += cost >>> Integer.SIZE;
        left = Math.max(nowLeft, 0);
        UNSAFE.putInt(state + State.LEFT, left);
        UNSAFE.putLong(state + State.COST, 0);
        if (result != THROUGH_REGISTER) {
            pc = result >> 1;
            return (result & 1) != 0;
        }
        int address = UNSAFE.getInt(state + State.TARGET);
        int entry = code.entryAt(address);
        if (entry < 0) {
            throw new CoreFault("branched to 0x" + Integer.toHexString(address)
                    + ", which is neither a return point nor a label that is used as a value");
        }
        pc = entry;
        return false;
    }

    /** Performs a load whose site has missed. */
    long load(int number, int address) {
        Instruction access = code.accesses.get(number);
        long host = miss(access, address);
        if (host != REFUSED) {
            return GuestMemory.load(access.cell, host);
        }
        long value = 0;
        for (int i = 0; i < access.bytes; i++) {
            Surroundings.Span span = surroundings.spanAt(address + i);
            value |= span == null ? 0 : GuestMemory.load(Cell.U8, span.hostOf(address + i)) << (i * Byte.SIZE);
        }
        return access.cell == Cell.S16 ? (short) value : access.cell.type().canonical(value);
    }

    /** The bytes of a refused access that are in bounds still move, since a compiler merges accesses into wide ones. */
    void store(int number, int address, long value) {
        Instruction access = code.accesses.get(number);
        long host = miss(access, address);
        if (host != REFUSED) {
            GuestMemory.store(access.cell, host, value);
            return;
        }
        for (int i = 0; i < access.bytes; i++) {
            Surroundings.Span span = surroundings.spanAt(address + i);
            if (span != null && span.writable()) {
                GuestMemory.store(Cell.U8, span.hostOf(address + i), value >> (i * Byte.SIZE));
            }
        }
    }

    /** Fills an access's site and returns its host address, or else reports it. A refused access costs nothing. */
    long miss(Instruction access, int address) {
        boolean atomic = access.opcode.family() == Family.ATOMIC;
        Surroundings.Span span = surroundings.spanAt(address);
        long site = state + State.site(access.site);
        tally(access.site);
        if (span == null
                || !span.holds(address, access.bytes)
                || (access.writes && !span.writable())
                || (atomic && span.hostOf(address) % access.bytes != 0)) {
            Surroundings.Span any = span != null ? span : surroundings.spanAt(address + access.bytes - 1);
            boolean partly = !atomic && any != null && (any.writable() || !access.writes);
            surroundings.refused(new Surroundings.Refusal(
                    access.remark.location(), address, access.bytes, access.writes, atomic, partly));
            UNSAFE.putInt(site + State.SITE_ROOM, 0);
            UNSAFE.putLong(site + State.SITE_COST, 0);
            // The hit that is about to be counted is none.
            UNSAFE.putLong(site + State.SITE_HITS, -1);
            return REFUSED;
        }
        span = surroundings.enter(span, address, access.bytes, access.remark.location());
        boolean both = atomic && access.writes;
        long wait = both ? span.readWait() + span.writeWait() : access.writes ? span.writeWait() : span.readWait();
        UNSAFE.putInt(site + State.SITE_START, span.start());
        UNSAFE.putInt(site + State.SITE_ROOM, (int) (span.bytes() - access.bytes + 1));
        UNSAFE.putLong(site + State.SITE_HOST, span.host());
        UNSAFE.putLong(site + State.SITE_COST, wait | (((both ? 2L : 1L) * span.busCycles()) << Integer.SIZE));
        filledSites.set(access.site);
        return span.hostOf(address);
    }

    /** Makes each access ask for its span again. */
    public void forgetSites() {
        for (int site = filledSites.nextSetBit(0); site >= 0; site = filledSites.nextSetBit(site + 1)) {
            UNSAFE.putInt(state + State.site(site) + State.SITE_ROOM, 0);
        }
        filledSites.clear();
    }

    public void set(Register register, Slot slot, int value) {
        UNSAFE.putInt(state + State.register(register.index(slot)), value);
    }

    /** The registers and, last, the program counter. */
    public int[] saveContext() {
        int[] context = new int[Register.COUNT + 1];
        for (int i = 0; i < Register.COUNT; i++) {
            context[i] = UNSAFE.getInt(state + State.register(i));
        }
        context[Register.COUNT] = pc;
        return context;
    }

    public void restoreContext(int[] context) {
        for (int i = 0; i < Register.COUNT; i++) {
            UNSAFE.putInt(state + State.register(i), context[i]);
        }
        pc = context[Register.COUNT];
    }

    /** The source line of what it does next. */
    public Location location() {
        return code.locationOf(pc);
    }

    public long packets() {
        return packets;
    }

    /** The cycles for which it has waited for memory, were the bus its own. */
    public long waits() {
        return waits;
    }

    public long busCycles() {
        return busCycles;
    }

    /** Counts what an access has done in the span that its site holds. */
    private void tally(int number) {
        long site = state + State.site(number);
        long hits = UNSAFE.getLong(site + State.SITE_HITS);
        if (profile != null && hits > 0) {
            int wait = UNSAFE.getInt(site + State.SITE_COST);
            Tally.access(code.accesses.get(number), hits, UNSAFE.getInt(site + State.SITE_START), wait, profile);
        }
        UNSAFE.putLong(site + State.SITE_HITS, 0);
    }

    @Override
    public void close() {
        if (profile != null) {
            for (int site = 0; site < code.accesses.size(); site++) {
                tally(site);
            }
            for (int start = 0; start < code.size(); start = code.blockEnd(start)) {
                long times = UNSAFE.getLong(state + State.visits(code, start));
                if (times > 0) {
                    Tally.block(code, start, times, profile);
                }
            }
        }
        UNSAFE.freeMemory(state);
    }
}
