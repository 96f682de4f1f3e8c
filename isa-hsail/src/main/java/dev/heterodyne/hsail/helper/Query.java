package dev.heterodyne.hsail.helper;

import dev.heterodyne.hsa.Clock;
import dev.heterodyne.hsa.PacketOrigin;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.real.Outcome;

/** The instructions that ask about the dispatch, and those on the flags of detected exceptions. */
public final class Query extends Helper {
    private final Opcode opcode;

    public Query(Opcode opcode) {
        this.opcode = opcode;
    }

    @Override
    long run(Group group, long mask, long unused) {
        PacketOrigin packet =
                group.worker.launch().origin instanceof PacketOrigin origin ? origin : new PacketOrigin(0, 0);
        return switch (opcode) {
            case CLOCK -> Clock.now();
            case PACKETID -> packet.id();
            case PACKETCOMPLETIONSIG -> packet.completionSignal();
            case KERNARGBASEPTR -> group.worker.launch().kernargAddress;
            case GETDETECTEXCEPT -> group.exceptions;
            case SETDETECTEXCEPT -> group.exceptions |= (int) mask & Outcome.ALL;
            case CLEARDETECTEXCEPT -> group.exceptions &= ~(int) mask;
            default -> throw new IllegalArgumentException(opcode + " is no query");
        };
    }
}
