package dev.heterodyne.pacdsp.chip;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.PageModel;
import dev.heterodyne.memory.Window;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Slot;
import dev.heterodyne.pacdsp.run.Core;
import dev.heterodyne.pacdsp.run.CoreFault;
import dev.heterodyne.pacdsp.run.Surroundings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A core with its local memory, and the firmware that turns the MPU's messages into runs of a kernel. */
final class Dsp implements Surroundings, AutoCloseable {
    /** A work-item that waits at a barrier. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Parked(int item, int[] context) {}

    final int number;
    final Core core;

    /** Modelled cycles since the launch began. The {@link Mpu} keeps it. */
    long clock;

    /** When it was given its latest message. */
    long startedAt;

    /** How often it has gone from one parked work-item to another. */
    long switches;

    /** The mailbox from the MPU: a group's id, and the number of a work-item in it. */
    int[] message = new int[Peripherals.MAILBOX_WORDS];

    private final Launch launch;
    private final @Nullable Peripherals peripherals;
    private @Nullable Mmu mmu;
    private final long memory;
    private final Span dispatch;
    private final List<Span> local;
    private final int[] size = new int[3];
    private final Deque<Parked> parked = new ArrayDeque<>();
    private int item;
    private int unstarted;
    private boolean running;
    private boolean synchronising;

    /** A kernel that does not interact needs no peripherals. */
    Dsp(int number, Launch launch, @Nullable Peripherals peripherals, @Nullable LaunchProfile profile) {
        this.number = number;
        this.launch = launch;
        this.peripherals = peripherals;
        Routine routine = launch.routine;
        long privateBytes = routine.stackTop(launch.groupItems(), launch.groupItems() - 1);
        long groupRoom = Routine.aligned(launch.groupBytes);
        memory = Launch.zeroed(privateBytes + groupRoom + routine.dispatchBytes());
        dispatch = new Span(
                Convention.DISPATCH_BASE, routine.dispatchBytes(), memory + privateBytes + groupRoom, false, 0, 0, 0);
        local = List.of(
                new Span(Convention.PRIVATE_BASE, privateBytes, memory, true, 0, 0, 0),
                new Span(Convention.GROUP_BASE, launch.groupBytes, memory + privateBytes, true, 0, 0, 0),
                dispatch);
        for (int i = 0; i < launch.arguments.length; i++) {
            UNSAFE.putByte(dispatch.hostOf(Convention.KERNARG_BASE + i), launch.arguments[i]);
        }
        for (int d = 0; d < size.length; d++) {
            answer(Op.GROUP_SIZE, d, launch.groupSize[d]);
            answer(Op.GROUP_COUNT, d, launch.groupCount[d]);
            answer(Op.GRID_SIZE, d, launch.gridSize[d]);
        }
        answer(Op.DIMENSIONS, 0, launch.dimensions);
        UNSAFE.putInt(dispatch.hostOf(Convention.WINDOW_WORD), launch.iommu.upperHalf());
        core = new Core(routine.translations, this, profile);
        launch.enlist(core);
    }

    /** From now on, its accesses to the window go through a TLB. */
    void translateBy(PageModel table, LaunchProfile profile) {
        mmu = new Mmu(table, launch, profile, core::forgetSites);
    }

    long pagingCycles() {
        return mmu == null ? 0 : mmu.cycles;
    }

    private void answer(Op query, int dimension, int value) {
        UNSAFE.putInt(dispatch.hostOf(Convention.addressOf(query, dimension)), value);
    }

    /** False while it waits for a message. */
    boolean isRunning() {
        return running;
    }

    /** What the MPU sends it next: the rest of its group, or else a new one. Null if the launch has no more. */
    int @Nullable [] nextMessage() {
        return unstarted > 0 ? new int[] {message[0], message[1], message[2], message[3] + 1} : launch.nextGroup();
    }

    void receive(int[] words) {
        message = words;
        Routine routine = launch.routine;
        if (unstarted == 0) {
            for (int d = 0; d < size.length; d++) {
                size[d] = Arithmetic.minU(launch.groupSize[d], launch.gridSize[d] - words[d] * launch.groupSize[d]);
                answer(Op.GROUP_ID, d, words[d]);
                answer(Op.CURRENT_GROUP_SIZE, d, size[d]);
            }
            unstarted = routine.isSerialized() ? 1 : size[0] * size[1] * size[2];
        }
        unstarted--;
        become(words[3]);
        int top = Convention.PRIVATE_BASE + (int) routine.stackTop(launch.groupItems(), item);
        core.startAt(routine.entry);
        core.set(Convention.SCALAR_STACK, Slot.SCALAR, top);
        core.set(Convention.CLUSTER_STACK, Slot.LS1, top);
        core.set(Convention.CLUSTER_STACK, Slot.LS2, top);
        running = true;
    }

    private void become(int next) {
        item = next;
        int rest = next;
        for (int d = 0; d < size.length; d++) {
            answer(Op.LOCAL_ID, d, rest % size[d]);
            answer(Op.GLOBAL_ID, d, message[d] * launch.groupSize[d] + rest % size[d]);
            rest /= size[d];
        }
    }

    /** Performs the packet at which it had to wait its turn, or else runs up to the next such. */
    void advance() {
        try {
            if (synchronising) {
                synchronising = false;
                serve(core.step());
                return;
            }
            Core.Stop stop = core.run();
            if (stop == Core.Stop.INTERRUPTED) {
                throw new CoreFault("was interrupted");
            }
            synchronising = stop == Core.Stop.SYNCHRONISING;
        } catch (CoreFault fault) {
            Location location = core.location();
            throw new CoreFault(fault.getMessage() + (location.isKnown() ? " at " + location : "") + " in work-group ("
                    + Integer.toUnsignedString(message[0]) + ", " + Integer.toUnsignedString(message[1]) + ", "
                    + Integer.toUnsignedString(message[2]) + ")");
        }
    }

    private void serve(int service) {
        switch (service) {
            case Core.NO_TRAP, Convention.TRAP_SCOPE_ENDS, Convention.TRAP_SCOPE_STARTS -> {}
            case Convention.TRAP_DONE -> goOn();
            case Convention.TRAP_UNREACHABLE -> throw trapped("reached a trap or unreachable code");
            default -> {
                if (service > Convention.TRAP_LAST_BARRIER) {
                    throw trapped("asked for service " + service + ", which the firmware lacks,");
                }
                parked.add(new Parked(item, core.saveContext()));
                goOn();
            }
        }
    }

    private CoreFault trapped(String what) {
        core.backUp();
        return new CoreFault(what);
    }

    /** Work-items take turns, so a barrier that not all of them reach cannot hang. */
    private void goOn() {
        running = unstarted == 0 && !parked.isEmpty();
        if (running) {
            Parked next = parked.removeFirst();
            become(next.item());
            core.restoreContext(next.context());
            switches++;
        }
    }

    @Override
    public @Nullable Span spanAt(int address) {
        for (Span span : local) {
            if (span.holds(address, 1)) {
                return span;
            }
        }
        return launch.spanAt(address);
    }

    @Override
    public Span enter(Span span, int address, int bytes, Location line) {
        return mmu == null || Integer.toUnsignedLong(address) < Window.FIRST_OFFSET
                ? span
                : mmu.enter(span, address, bytes, line);
    }

    /** The listener is given the span that the access is in or, in local memory, the one that it is nearest to. */
    @Override
    public void refused(Refusal access) {
        Span nearest = spanAt(access.address());
        for (Span span : local) {
            if (Math.abs((long) access.address() - span.start())
                    < (Convention.PRIVATE_BASE - Convention.GROUP_BASE) / 2) {
                nearest = nearest == null ? span : nearest;
            }
        }
        launch.refusals.refused(launch, access, nearest);
    }

    @Override
    public int readControl(int register) {
        return Objects.requireNonNull(peripherals).read(this, register);
    }

    @Override
    public void writeControl(int register, int value) {
        Objects.requireNonNull(peripherals).write(this, register, value);
    }

    @Override
    public void close() {
        core.close();
        UNSAFE.freeMemory(memory);
    }
}
