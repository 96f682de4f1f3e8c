package dev.heterodyne.ncube.cube;

import java.util.LinkedHashMap;
import java.util.Map;

/** Checks that the members of a group make the same collective calls. */
final class Collectives {
    private static final int MEMBERS = 3;
    private static final int ROOT = 4;
    private static final int BYTES = 5;
    private static final int OPERATION = 6;

    /** Groups that share no node may share a context. */
    private record Turn(int context, int firstNode, int sequence) {}

    private static final class Meeting {
        final int opener;
        final Call call;
        int present;

        Meeting(int opener, Call call) {
            this.opener = opener;
            this.call = call;
        }
    }

    private final Map<Turn, Meeting> open = new LinkedHashMap<>();

    void announce(int node, Call call) {
        int[] words = call.words();
        var turn = new Turn(words[0], words[1], words[2]);
        Meeting meeting = open.computeIfAbsent(turn, _ -> new Meeting(node, call));
        Call first = meeting.call;
        if (!first.routine().equals(call.routine())) {
            throw mismatch(meeting, "", node, call, "");
        }
        int[] agreed = first.words();
        if (agreed[ROOT] != words[ROOT]) {
            throw mismatch(meeting, " with root " + agreed[ROOT], node, call, " with root " + words[ROOT]);
        }
        if (agreed[BYTES] != words[BYTES]) {
            throw mismatch(
                    meeting, " with " + agreed[BYTES] + " bytes", node, call, " with " + words[BYTES] + " bytes");
        }
        if (agreed[OPERATION] != words[OPERATION]) {
            throw mismatch(meeting, "", node, call, " with another operation, datatype or argument");
        }
        if (++meeting.present == words[MEMBERS]) {
            open.remove(turn);
        }
    }

    /** At the end of a run, every collective must have had all its members. */
    void requireComplete() {
        if (!open.isEmpty()) {
            Meeting meeting = open.values().iterator().next();
            int members = meeting.call.words()[MEMBERS];
            throw new RunFailure(
                    Outcome.Ending.MISMATCHED_COLLECTIVE,
                    "mismatched collectives: " + calls(meeting.opener, meeting.call) + ", and "
                            + (members - meeting.present) + " of the " + members + " nodes of its group never do");
        }
    }

    private static RunFailure mismatch(Meeting meeting, String firstDetail, int node, Call call, String detail) {
        return new RunFailure(
                Outcome.Ending.MISMATCHED_COLLECTIVE,
                "mismatched collectives: " + calls(meeting.opener, meeting.call) + firstDetail + ", but "
                        + calls(node, call) + detail);
    }

    private static String calls(int node, Call call) {
        return "node " + node + " calls " + call.routine() + " at " + call.site();
    }
}
