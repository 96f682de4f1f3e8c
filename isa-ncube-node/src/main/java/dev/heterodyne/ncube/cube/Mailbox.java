package dev.heterodyne.ncube.cube;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One node's messages that no receive has matched, and its receives that no message has. The oldest that fits is
 * always taken. Only a receive with a wildcard has to search.
 */
final class Mailbox {
    private final Set<Message> arrived = new LinkedHashSet<>();
    private final Map<Envelope, ArrayDeque<Message>> arrivedByEnvelope = new HashMap<>();
    private final Map<Envelope, ArrayDeque<Transfer>> posted = new HashMap<>();
    private int postedWithWildcard;
    private long postings;
    private long bufferedBytes;

    long bufferedBytes() {
        return bufferedBytes;
    }

    Collection<Message> messages() {
        return arrived;
    }

    void keep(Message message) {
        arrived.add(message);
        arrivedByEnvelope
                .computeIfAbsent(message.envelope, _ -> new ArrayDeque<>(1))
                .add(message);
        bufferedBytes += message.footprintAtReceiver();
    }

    @Nullable
    Message find(Envelope wanted) {
        if (!wanted.hasWildcard()) {
            return first(arrivedByEnvelope, wanted);
        }
        for (Message message : arrived) {
            if (wanted.accepts(message.envelope)) {
                return message;
            }
        }
        return null;
    }

    void remove(Message message) {
        arrived.remove(message);
        remove(arrivedByEnvelope, message.envelope, message);
        bufferedBytes -= message.footprintAtReceiver();
    }

    void post(Transfer receive) {
        Envelope wanted = Objects.requireNonNull(receive.wanted);
        receive.postedAs = postings++;
        posted.computeIfAbsent(wanted, _ -> new ArrayDeque<>(1)).add(receive);
        postedWithWildcard += wanted.hasWildcard() ? 1 : 0;
    }

    @Nullable
    Transfer receiveFor(Envelope sent) {
        Transfer oldest = first(posted, sent);
        if (postedWithWildcard > 0) {
            oldest = older(oldest, new Envelope(Envelope.ANY, sent.context(), sent.tag()));
            oldest = older(oldest, new Envelope(sent.source(), sent.context(), Envelope.ANY));
            oldest = older(oldest, new Envelope(Envelope.ANY, sent.context(), Envelope.ANY));
        }
        return oldest;
    }

    void withdraw(Transfer receive) {
        Envelope wanted = Objects.requireNonNull(receive.wanted);
        remove(posted, wanted, receive);
        postedWithWildcard -= wanted.hasWildcard() ? 1 : 0;
    }

    private @Nullable Transfer older(@Nullable Transfer found, Envelope pattern) {
        Transfer other = first(posted, pattern);
        return found == null || (other != null && other.postedAs < found.postedAs) ? other : found;
    }

    private static <T> @Nullable T first(Map<Envelope, ArrayDeque<T>> queues, Envelope envelope) {
        ArrayDeque<T> queue = queues.get(envelope);
        return queue == null ? null : queue.peek();
    }

    private static <T> void remove(Map<Envelope, ArrayDeque<T>> queues, Envelope envelope, T entry) {
        ArrayDeque<T> queue = Objects.requireNonNull(queues.get(envelope));
        queue.remove(entry);
        if (queue.isEmpty()) {
            queues.remove(envelope);
        }
    }
}
