package dev.heterodyne.x86.linux;

import java.util.List;

/** Hands a call to the host. The host gets no address that has not been checked, and no number of the guest's own. */
final class Forwarding {
    private static final int NO_FOLLOW_AT = 0x100;
    private static final int MOST_BUFFERS = 1024;
    private static final int BUFFER_BYTES = 16;
    private static final int CLOCK_OF_THREAD = 4;
    private static final int CLOCK_ID_SHIFT = 3;
    private static final int CLOCK_KIND_MASK = 7;
    private static final int CLOCK_OF_DESCRIPTOR = 3;

    /** A topic may change these before {@link #perform}. */
    final long[] arguments = new long[Host.ARGUMENTS];

    private final Call call;
    private int sizeIndex = -1;

    Forwarding(Call call) {
        this.call = call;
        List<SystemCall.Parameter> parameters = call.row.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            arguments[i] = parameters.get(i).kind() == SystemCall.Kind.INT ? call.integer(i) : call.word(i);
        }
        for (int i = 0; i < parameters.size(); i++) {
            arguments[i] = translate(parameters.get(i), i);
        }
    }

    private long translate(SystemCall.Parameter parameter, int index) {
        long word = arguments[index];
        int number = (int) word;
        return switch (parameter.kind()) {
            case INT, LONG, HEX -> word;
            case FD -> call.file(number).number;
            // An absolute path needs no directory, so the host is to judge a bad one.
            case AT -> number == Call.CURRENT_DIRECTORY ? number : call.hostNumber(number, -1);
            case PATH -> path(index, parameter.other() < 0 || (call.word(parameter.other()) & NO_FOLLOW_AT) == 0);
            case LINK -> path(index, false);
            case TEXT -> word == 0 ? 0 : call.scratch.of(call.path(index));
            case IN, OUT -> word == 0 ? 0 : buffer(parameter, word);
            case SIZED -> sized(index);
            case GATHER, SCATTER ->
                buffers(call, word, arguments[index + 1], parameter.kind() == SystemCall.Kind.SCATTER);
            case MASK -> {
                SignalCalls.maskDuring(call, word, call.word(index + 1));
                yield 0;
            }
            case THREAD -> call.process.hostThread(number);
            case CLOCK -> clock(number);
        };
    }

    /** Translates a path anew. */
    long path(int index, boolean follows) {
        if (call.word(index) == 0) {
            return 0;
        }
        String path = call.path(index);
        boolean hasDirectory = index > 0 && call.row.parameters().get(index - 1).kind() == SystemCall.Kind.AT;
        HostFile directory = hasDirectory ? call.process.descriptors.find(call.integer(index - 1)) : null;
        Names names = call.process.names;
        return call.scratch.of(names.onHost(
                directory != null && directory.listsDescriptors ? names.withHostNumber(path) : path, follows));
    }

    private long buffer(SystemCall.Parameter parameter, long address) {
        boolean write = parameter.kind() == SystemCall.Kind.OUT;
        int other = parameter.other();
        if (other >= 0 && parameter.bytes() == 1) {
            arguments[other] = call.reachSome(address, arguments[other], write);
            return address;
        }
        Errno.require(other < 0 || arguments[other] >= 0, Errno.EINVAL);
        return call.reach(address, parameter.bytes() * (other < 0 ? 1 : arguments[other]), write);
    }

    private long sized(int index) {
        long address = arguments[index];
        if (arguments[index + 1] != 0) {
            int size = call.getInt(arguments[index + 1]);
            Errno.require(size >= 0, Errno.EINVAL);
            sizeIndex = index + 1;
            arguments[sizeIndex] = call.scratch.words(address == 0 ? size : call.reachSome(address, size, true));
        }
        return address;
    }

    /** A checked copy of an iovec array. */
    static long buffers(Call call, long vector, long count, boolean write) {
        Errno.require(count >= 0 && count <= MOST_BUFFERS, Errno.EINVAL);
        long copy = call.scratch.of(call.bytes(vector, (int) count * BUFFER_BYTES));
        for (long at = copy; at < copy + count * BUFFER_BYTES; at += BUFFER_BYTES) {
            long length = Raw.getLong(at + Long.BYTES);
            Errno.require(length >= 0, Errno.EINVAL);
            call.reach(Raw.getLong(at), length, write);
        }
        return copy;
    }

    /** A negative id holds the complement of a process, a thread or a descriptor. */
    private int clock(int id) {
        int owner = ~(id >> CLOCK_ID_SHIFT);
        int kind = id & CLOCK_KIND_MASK;
        if (id >= 0 || kind < CLOCK_OF_DESCRIPTOR) {
            return id;
        }
        return ~(kind >= CLOCK_OF_THREAD ? call.process.hostThread(owner) : call.file(owner).number) << CLOCK_ID_SHIFT
                | kind;
    }

    long perform() {
        long result = call.blocking(call.row.number(), arguments);
        if (Errno.isError(result)) {
            return result;
        }
        result = call.row.opens() ? call.process.descriptors.adopt(result) : result;
        if (sizeIndex >= 0) {
            call.putInt(call.word(sizeIndex), Raw.getInt(arguments[sizeIndex]));
        }
        return result;
    }
}
