package dev.heterodyne.ncube.cube;

import dev.heterodyne.interconnect.EventQueue;
import dev.heterodyne.interconnect.Network;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The system software of all nodes: carries messages, matches them with receives, and wakes who waits. */
final class MessageKernel {
    private static final int RECEIPT_BYTES = 16;

    final List<Station> stations = new ArrayList<>();

    private final CubeModel model;
    private final Scheduler scheduler;
    private final EventQueue events;
    private final Network network;
    private final Accounts accounts;
    private long transfersDone;

    MessageKernel(CubeModel model, Scheduler scheduler, Accounts accounts) {
        this.model = model;
        this.scheduler = scheduler;
        this.events = scheduler.events;
        this.network = model.topology().connect(model.nodes(), model.link(), events);
        this.accounts = accounts;
        for (int node = 0; node < model.nodes(); node++) {
            stations.add(new Station(node));
        }
    }

    void send(Station sender, Call call) {
        var message = new Message(call, sender.node);
        requireNode(sender, call, message.destination, 0);
        if (message.sending != null) {
            sender.transfers.put(message.sending.receipt(), message.sending);
        }
        sender.outgoingBytes += message.footprintAtSender();
        accounts.sent(sender.node, events.now());
        carry(sender.node, message.destination, message.isHeld ? 0 : message.bytes(), () -> arrive(message));
    }

    void post(Station receiver, Call call) {
        int[] words = call.words();
        requireNode(receiver, call, words[3], Envelope.ANY);
        var wanted = new Envelope(words[3], words[4], words[5]);
        var receive = new Transfer(call, receiver.node, wanted);
        receiver.transfers.put(receive.receipt(), receive);
        Message message = receiver.mailbox.find(wanted);
        if (message == null) {
            receiver.mailbox.post(receive);
        } else {
            receiver.mailbox.remove(message);
            match(receive, message);
        }
    }

    void await(Station station, Call call) {
        int[] words = call.words();
        List<Transfer> awaited = new ArrayList<>(words.length);
        Transfer first = null;
        for (int i = 1; i < words.length; i++) {
            Transfer transfer = transferAt(station, call, words[i]);
            awaited.add(transfer);
            first = first == null || transfer.doneAs < first.doneAs ? transfer : first;
        }
        station.waitsIn = call;
        station.awaited = awaited;
        if (first != null && first.doneAs != Transfer.NOT_DONE) {
            handOver(station, first);
        } else if (first == null || words[0] == 0) {
            answer(station, model.pollTime(), -1, List.of());
        } else {
            awaited.forEach(transfer -> transfer.isAwaited = true);
        }
    }

    void probe(Station station, Call call) {
        requireNode(station, call, call.words()[1], Envelope.ANY);
        station.waitsIn = call;
        Message found = station.mailbox.find(Objects.requireNonNull(station.probed()));
        if (found != null) {
            answerProbe(station, found);
        } else if (call.words()[4] == 0) {
            answer(station, model.pollTime(), 0, List.of());
        }
    }

    void cancel(Station station, Call call) {
        Transfer receive = transferAt(station, call, call.words()[0]);
        boolean unmatched = receive.message == null;
        if (unmatched) {
            station.mailbox.withdraw(receive);
            station.transfers.remove(receive.receipt());
        }
        station.waitsIn = call;
        answer(station, model.pollTime(), unmatched ? 1 : 0, List.of());
    }

    void drain(Station station, Call call) {
        station.waitsIn = call;
        if (station.outgoingBytes <= model.bufferBytes()) {
            answer(station, 0, null, List.of());
        }
    }

    /** Resumes a node once its processor has spent some more time on the call that it waits in. */
    void answer(Station station, long cost, @Nullable Integer result, List<Resume.Write> writes) {
        long now = events.now();
        accounts.answered(
                station.node,
                model.timeOf(Objects.requireNonNull(station.waitsIn).cycle()),
                now,
                cost);
        station.awaited.forEach(transfer -> transfer.isAwaited = false);
        station.awaited = List.of();
        station.waitsIn = null;
        scheduler.resume(new Resume(station.node, model.cycleAt(now + cost), result, writes));
    }

    private void carry(int from, int to, long bytes, Runnable onArrival) {
        if (from == to) {
            onArrival.run();
        } else {
            network.send(from, to, bytes, onArrival);
        }
    }

    private void arrive(Message message) {
        if (!message.isHeld) {
            delivered(message);
        }
        Station receiver = stations.get(message.destination);
        Transfer receive = receiver.mailbox.receiveFor(message.envelope);
        if (receive != null) {
            receiver.mailbox.withdraw(receive);
            match(receive, message);
            return;
        }
        if (receiver.mailbox.bufferedBytes() + message.footprintAtReceiver() > model.bufferBytes()) {
            throw Reports.exhausted(receiver, message, model.bufferBytes());
        }
        receiver.mailbox.keep(message);
        Envelope probed = receiver.probed();
        if (probed != null && probed.accepts(message.envelope)) {
            answerProbe(receiver, message);
        }
    }

    private void match(Transfer receive, Message message) {
        if (message.bytes() > receive.room()) {
            throw Reports.truncated(receive, message);
        }
        receive.message = message;
        if (!message.isHeld) {
            finish(receive);
            return;
        }
        int source = message.source();
        // The request does not queue behind data, or two nodes that exchange long messages would have to take turns.
        long asking = model.topology().hops(model.nodes(), receive.node, source)
                * model.link().latency();
        Runnable onArrival = () -> {
            delivered(message);
            finish(receive);
        };
        events.at(events.now() + asking, () -> carry(source, receive.node, message.bytes(), onArrival));
    }

    private void delivered(Message message) {
        Station sender = stations.get(message.source());
        long sentAt = model.timeOf(message.call.cycle());
        accounts.delivered(
                message.call.site(), sender.node, message.destination, message.bytes(), sentAt, events.now());
        sender.outgoingBytes -= message.footprintAtSender();
        if (message.sending != null) {
            finish(message.sending);
        } else if (sender.waitsIn != null && sender.waitsIn.kind() == Call.Kind.DRAIN) {
            drain(sender, sender.waitsIn);
        }
    }

    private void finish(Transfer transfer) {
        transfer.doneAs = transfersDone++;
        if (transfer.isAwaited) {
            handOver(stations.get(transfer.node), transfer);
        }
    }

    private void handOver(Station station, Transfer transfer) {
        station.transfers.remove(transfer.receipt());
        int index = station.awaited.indexOf(transfer);
        if (transfer.wanted == null) {
            answer(station, 0, index, List.of());
            return;
        }
        Message message = Objects.requireNonNull(transfer.message);
        Resume.Write receipt = receipt(transfer.receipt(), message);
        var data = new Resume.Write(transfer.buffer(), message.call.data());
        answer(station, model.receiveTime(), index, message.bytes() == 0 ? List.of(receipt) : List.of(data, receipt));
    }

    private void answerProbe(Station station, Message found) {
        int address = Objects.requireNonNull(station.waitsIn).words()[0];
        answer(station, model.pollTime(), 1, List.of(receipt(address, found)));
    }

    private static Resume.Write receipt(int address, Message message) {
        ByteBuffer fields = ByteBuffer.allocate(RECEIPT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        fields.putInt(message.senderRank)
                .putInt(message.envelope.tag())
                .putInt(0)
                .putInt(message.bytes());
        return new Resume.Write(address, fields.array());
    }

    /** The libraries check their arguments, but a program can overwrite their state or trap by itself. */
    private void requireNode(Station station, Call call, int node, int least) {
        if (node < least || node >= model.nodes()) {
            throw Reports.failure(station.node, call, "there is no node " + node, RunFailure.USUAL_STATUS);
        }
    }

    private Transfer transferAt(Station station, Call call, int receipt) {
        Transfer transfer = station.transfers.get(receipt);
        if (transfer == null) {
            throw Reports.failure(station.node, call, "no such transfer is under way", RunFailure.USUAL_STATUS);
        }
        return transfer;
    }
}
