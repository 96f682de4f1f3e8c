package dev.heterodyne.pacdsp.chip;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.interconnect.Bus;
import dev.heterodyne.interconnect.LinkCost;
import dev.heterodyne.interconnect.VirtualTime;
import dev.heterodyne.pacdsp.run.CoreFault;
import dev.heterodyne.pacdsp.run.Surroundings.Refusal;
import dev.heterodyne.pacdsp.run.Surroundings.Span;
import org.jspecify.annotations.Nullable;

/** The semaphores, mailboxes and DMA channels behind the control registers. DSPs come here in order of modelled time. */
final class Peripherals {
    static final int MAILBOX_WORDS = 4;

    // The control registers, which docs/pacdsp-instructions.md describes.
    private static final int CORE_NUMBER = 0;
    private static final int CORE_COUNT = 1;
    private static final int CLOCK = 2;
    private static final int SEND = 3;
    private static final int RECEIVE = 4;
    private static final int SEMAPHORES = 8;
    private static final int FROM_MPU = 16;
    private static final int OUTGOING = 20;
    private static final int INCOMING = 24;
    private static final int DMA = 32;

    private static final int SEMAPHORE_COUNT = 8;
    private static final int CHANNELS = 4;

    // The registers of one channel.
    private static final int SOURCE = 0;
    private static final int DESTINATION = 1;
    private static final int START = 2;
    private static final int AWAIT = 3;
    private static final int CHANNEL_REGISTERS = 4;

    /** What each DSP has of its own. */
    private static final class Port {
        final int[] outgoing = new int[MAILBOX_WORDS];
        final int[] incoming = new int[MAILBOX_WORDS];
        final int[] channels = new int[CHANNELS * CHANNEL_REGISTERS];
        final long[] channelsDone = new long[CHANNELS];
        long arrival = VirtualTime.NEVER;
    }

    private final Timing timing;
    private final int megahertz;
    private final Bus bus;
    private final Port[] ports;
    private final boolean[] semaphores = new boolean[SEMAPHORE_COUNT];

    Peripherals(Timing timing, int dsps, int megahertz) {
        this.timing = timing;
        this.megahertz = megahertz;
        double cycle = (double) VirtualTime.MICROSECOND / megahertz;
        bus = new Bus(new LinkCost((long) (timing.dmaSetup() * cycle), cycle / timing.dmaBytesPerCycle()));
        ports = new Port[dsps];
        for (int i = 0; i < dsps; i++) {
            ports[i] = new Port();
        }
    }

    /** The cycle in which a transfer that is ready now has ended. */
    long transfer(long now, long bytes) {
        long end = bus.transfer(VirtualTime.ofCycles(now, megahertz), bytes);
        return Math.round((double) end * megahertz / VirtualTime.MICROSECOND);
    }

    long dmaBytes() {
        return bus.bytesCarried();
    }

    private static boolean isAmong(int register, int first, int count) {
        return register >= first && register < first + count;
    }

    private Port neighbourOf(Dsp dsp) {
        return ports[(dsp.number + 1) % ports.length];
    }

    int read(Dsp dsp, int register) {
        Port port = ports[dsp.number];
        if (isAmong(register, SEMAPHORES, SEMAPHORE_COUNT)) {
            boolean wasTaken = semaphores[register - SEMAPHORES];
            semaphores[register - SEMAPHORES] = true;
            return wasTaken ? 1 : 0;
        } else if (isAmong(register, FROM_MPU, MAILBOX_WORDS)) {
            return dsp.message[register - FROM_MPU];
        } else if (isAmong(register, INCOMING, MAILBOX_WORDS)) {
            return port.incoming[register - INCOMING];
        } else if (isAmong(register, DMA, port.channels.length)) {
            long done = port.channelsDone[(register - DMA) / CHANNEL_REGISTERS];
            int field = (register - DMA) % CHANNEL_REGISTERS;
            dsp.clock = field == AWAIT ? Math.max(dsp.clock, done) : dsp.clock;
            return field < START ? port.channels[register - DMA] : dsp.clock < done ? 1 : 0;
        }
        return switch (register) {
            case CORE_NUMBER -> dsp.number;
            case CORE_COUNT -> ports.length;
            case CLOCK -> (int) dsp.clock;
            case SEND -> neighbourOf(dsp).arrival == VirtualTime.NEVER ? 0 : 1;
            case RECEIVE -> port.arrival <= dsp.clock ? 1 : 0;
            default -> throw new CoreFault("read control register " + register + ", which cannot be read,");
        };
    }

    void write(Dsp dsp, int register, int value) {
        Port port = ports[dsp.number];
        if (isAmong(register, SEMAPHORES, SEMAPHORE_COUNT)) {
            semaphores[register - SEMAPHORES] = value != 0;
        } else if (isAmong(register, OUTGOING, MAILBOX_WORDS)) {
            port.outgoing[register - OUTGOING] = value;
        } else if (isAmong(register, DMA, port.channels.length) && (register - DMA) % CHANNEL_REGISTERS != AWAIT) {
            port.channels[register - DMA] = value;
            if ((register - DMA) % CHANNEL_REGISTERS == START) {
                copy(dsp, port, (register - DMA) / CHANNEL_REGISTERS);
            }
        } else if (register == SEND) {
            Port receiver = neighbourOf(dsp);
            if (receiver.arrival != VirtualTime.NEVER) {
                throw new CoreFault("sent to a mailbox that is full");
            }
            System.arraycopy(port.outgoing, 0, receiver.incoming, 0, MAILBOX_WORDS);
            receiver.arrival = dsp.clock + timing.mailbox();
        } else if (register == RECEIVE) {
            port.arrival = VirtualTime.NEVER;
        } else {
            throw new CoreFault("wrote control register " + register + ", which cannot be written,");
        }
    }

    /** The bytes move at once. Only the channel's end is modelled. */
    private void copy(Dsp dsp, Port port, int channel) {
        int from = port.channels[channel * CHANNEL_REGISTERS + SOURCE];
        int to = port.channels[channel * CHANNEL_REGISTERS + DESTINATION];
        int bytes = port.channels[channel * CHANNEL_REGISTERS + START];
        Span source = bytes == 0 ? null : reach(dsp, from, bytes, false);
        Span destination = source == null ? null : reach(dsp, to, bytes, true);
        if (source != null && destination != null) {
            UNSAFE.copyMemory(source.hostOf(from), destination.hostOf(to), Integer.toUnsignedLong(bytes));
            port.channelsDone[channel] = transfer(dsp.clock, Integer.toUnsignedLong(bytes));
        }
    }

    private static @Nullable Span reach(Dsp dsp, int address, int bytes, boolean write) {
        Span span = dsp.spanAt(address);
        if (span != null && span.holds(address, Integer.toUnsignedLong(bytes)) && (span.writable() || !write)) {
            return span;
        }
        Location location = dsp.core.location();
        dsp.refused(new Refusal(location, address, bytes, write, false, false));
        return null;
    }
}
