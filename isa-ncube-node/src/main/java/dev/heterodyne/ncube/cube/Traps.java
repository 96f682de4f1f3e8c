package dev.heterodyne.ncube.cube;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.interconnect.Topology;
import dev.heterodyne.interconnect.VirtualTime;
import dev.heterodyne.ncube.node.Node;
import dev.heterodyne.ncube.node.NodeFault;
import dev.heterodyne.ncube.node.SystemCalls;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One node's side of the message kernel: runs the node, and turns the traps of c/cube/kernel.h into calls. */
final class Traps {
    private static final int CONFIGURE = 64;
    private static final int CLOCK = 65;
    private static final int SEND = 66;
    private static final int POST = 67;
    private static final int AWAIT = 68;
    private static final int PROBE = 69;
    private static final int ANNOUNCE = 70;
    private static final int FAIL = 71;
    private static final int CANCEL = 72;

    private static final int EXIT_FAILED = 1;
    private static final int MAX_AWAITED = 1 << 20;

    /** A sender stops to let the network catch up after this many bytes. */
    private static final int BYTES_BETWEEN_DRAINS = 1 << 18;

    final Node node;

    private final CubeModel model;
    private int routineVariable;
    private int routineAddress;
    private String routine = "";
    private long sentSinceDrain;

    Traps(Node node, CubeModel model) {
        this.node = node;
        this.model = model;
    }

    Burst turn(Resume resume) {
        List<Call> calls = new ArrayList<>(4);
        node.cycles = resume.cycle();
        long limit = node.cycles + Scheduler.TURN;
        Call last;
        try {
            for (Resume.Write write : resume.writes()) {
                node.memory.write(write.address(), write.data());
            }
            Integer result = resume.result();
            if (result != null) {
                node.setResult(result.intValue());
            }
            last = runUntil(limit, calls);
        } catch (NodeFault fault) {
            last = failure(routine, String.valueOf(fault.getMessage()), EXIT_FAILED);
        }
        if (last != null) {
            calls.add(last);
        }
        return new Burst(node.id, calls, node.cycles, node.retired, last == null);
    }

    /** Returns the call that wants an answer, or null if the turn is over. */
    private @Nullable Call runUntil(long limit, List<Call> calls) {
        Call last = null;
        while (last == null && node.cycles < limit) {
            switch (node.run(limit)) {
                case TRAP -> last = trap(calls);
                case EXITED -> last = call(Call.Kind.EXIT, new int[] {node.exitStatus()}, Call.NO_DATA);
                case FAULT, PAGE_MISSING -> last = failure("", node.fault(), EXIT_FAILED);
                case LIMIT, INTERRUPTED -> {
                    return null;
                }
            }
        }
        return last;
    }

    private @Nullable Call trap(List<Call> calls) {
        switch (node.trap()) {
            case CONFIGURE -> configure();
            case CLOCK -> node.setResult(VirtualTime.toMicroseconds(model.timeOf(node.cycles)));
            case SEND -> {
                return send(calls);
            }
            case POST -> calls.add(call(Call.Kind.POST, arguments(6), Call.NO_DATA));
            case ANNOUNCE -> calls.add(call(Call.Kind.ANNOUNCE, arguments(7), Call.NO_DATA));
            case AWAIT -> {
                return call(Call.Kind.AWAIT, awaited(), Call.NO_DATA);
            }
            case PROBE -> {
                return call(Call.Kind.PROBE, arguments(5), Call.NO_DATA);
            }
            case CANCEL -> {
                return call(Call.Kind.CANCEL, arguments(1), Call.NO_DATA);
            }
            case FAIL -> {
                return failure(routine(), node.memory.readString(node.argument(0)), node.argument(1));
            }
            default -> {
                return node.trap() < SystemCalls.LIMIT
                        ? new Call(Call.Kind.SERVICE, node.cycles, Location.UNKNOWN, "", Call.NO_WORDS, Call.NO_DATA)
                        : failure("", "there is no trap " + node.trap(), EXIT_FAILED);
            }
        }
        return null;
    }

    private void configure() {
        int[] fields = {node.id, model.nodes(), model.topology() == Topology.HYPERCUBE ? 1 : 0, model.eagerBytes()};
        for (int i = 0; i < fields.length; i++) {
            node.memory.writeInt(node.argument(0) + i * Integer.BYTES, fields[i]);
        }
        routineVariable = node.argument(1);
    }

    private @Nullable Call send(List<Call> calls) {
        int[] words = arguments(7);
        routine();
        byte[] data = words[2] == 0 ? Call.NO_DATA : node.memory.read(words[1], words[2]);
        node.cycles += model.cycleAt(model.sendTime());
        calls.add(call(Call.Kind.SEND, words, data));
        sentSinceDrain += Message.footprint(data.length);
        if (sentSinceDrain < BYTES_BETWEEN_DRAINS) {
            return null;
        }
        sentSinceDrain = 0;
        return call(Call.Kind.DRAIN, Call.NO_WORDS, Call.NO_DATA);
    }

    private int[] awaited() {
        int[] words = new int[1 + Math.clamp(node.argument(1), 0, MAX_AWAITED)];
        words[0] = node.argument(2);
        for (int i = 1; i < words.length; i++) {
            words[i] = node.memory.readInt(node.argument(0) + (i - 1) * Integer.BYTES);
        }
        return words;
    }

    private int[] arguments(int count) {
        int[] words = new int[count];
        for (int i = 0; i < count; i++) {
            words[i] = node.argument(i);
        }
        return words;
    }

    private String routine() {
        int address = routineVariable == 0 ? 0 : node.memory.readInt(routineVariable);
        if (address != routineAddress) {
            routine = address == 0 ? "" : node.memory.readString(address);
            routineAddress = address;
        }
        return routine;
    }

    private Call call(Call.Kind kind, int[] words, byte[] data) {
        return new Call(kind, node.cycles, node.sourceLine(), routine(), words, data);
    }

    private Call failure(String within, String cause, int status) {
        byte[] text = cause.getBytes(StandardCharsets.UTF_8);
        return new Call(Call.Kind.FAIL, node.cycles, node.sourceLine(), within, new int[] {status}, text);
    }
}
