package dev.heterodyne.ncube.cube;

import java.util.Collection;
import java.util.List;

/** The words for what a program did wrong with its messages. */
final class Reports {
    /** A report lists so many nodes or messages, and counts the rest. */
    static final int MOST_LISTED = 16;

    private Reports() {}

    /** Such as "in MPI_Send at ring.c:12". */
    static String place(Call call) {
        return (call.routine().isEmpty() ? "" : "in " + call.routine() + " ") + "at " + call.site();
    }

    /** Such as "8 bytes with tag 5 from node 1 to node 0, sent in MPI_Send at ring.c:12". */
    static String describe(Message message) {
        return message.bytes() + " bytes" + message.envelope.describeTag() + " from node " + message.source()
                + " to node " + message.destination + ", sent " + place(message.call);
    }

    static RunFailure failure(int node, Call call, String cause, int status) {
        return new RunFailure(Outcome.Ending.NODE_FAILED, "node " + node + " " + place(call) + ": " + cause, status);
    }

    static RunFailure truncated(Transfer receive, Message message) {
        return new RunFailure(
                Outcome.Ending.TRUNCATED_MESSAGE,
                "truncated message: node " + receive.node + " has room for " + receive.room() + " bytes "
                        + place(receive.call) + ", and gets " + describe(message));
    }

    static RunFailure exhausted(Station receiver, Message message, int bufferBytes) {
        Collection<Message> waiting = receiver.mailbox.messages();
        var text = new StringBuilder("message buffer exhausted: the " + bufferBytes + " bytes of node " + receiver.node
                + " have no room for " + describe(message));
        if (!waiting.isEmpty()) {
            text.append("\n  it holds " + counted(waiting.size(), "unreceived message") + "; the oldest is "
                    + describe(waiting.iterator().next()));
        }
        text.append("\n  post receives earlier, or raise \"bufferBytes\" in the platform file");
        return new RunFailure(Outcome.Ending.BUFFER_EXHAUSTED, text.toString());
    }

    static RunFailure unreceived(List<Message> messages) {
        var text = new StringBuilder(counted(messages.size(), "unreceived message") + " at the end of the run:");
        messages.stream().limit(MOST_LISTED).forEach(message -> text.append("\n  " + describe(message)));
        if (messages.size() > MOST_LISTED) {
            text.append("\n  and " + (messages.size() - MOST_LISTED) + " more");
        }
        return new RunFailure(Outcome.Ending.UNRECEIVED_MESSAGE, text.toString());
    }

    static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
