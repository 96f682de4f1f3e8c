package dev.heterodyne.x86.linux;

/** Messages, which hold pointers and may carry descriptors, and the options of sockets. */
final class SocketCalls {
    private static final int SEND = 46;
    private static final int RECEIVE = 47;

    // struct msghdr, and what struct mmsghdr adds.
    private static final int NAME = 0;
    private static final int NAME_LENGTH = 8;
    private static final int BUFFERS = 16;
    private static final int BUFFER_COUNT = 24;
    private static final int CONTROL = 32;
    private static final int CONTROL_LENGTH = 40;
    private static final int FLAGS = 48;
    private static final int HEADER_BYTES = 56;
    private static final int ONE_OF_MANY_BYTES = 64;

    private static final int PART_HEADER_BYTES = 16;
    private static final int MOST_CONTROL_BYTES = 1 << 17;
    private static final int MOST_MESSAGES = 1024;
    private static final int SOCKET_LEVEL = 1;
    private static final int TCP_LEVEL = 6;
    private static final int RIGHTS = 1;
    private static final int DO_NOT_WAIT = 0x40;
    private static final int WAIT_FOR_ONE = 0x1_0000;

    private SocketCalls() {}

    static long perform(Call call) {
        return switch (call.name()) {
            case "sendmsg" -> transfer(call, call.word(1), call.integer(2), false);
            case "recvmsg" -> transfer(call, call.word(1), call.integer(2), true);
            case "sendmmsg" -> transferMany(call, false);
            case "recvmmsg" ->
                call.word(4) == 0
                        ? transferMany(call, true)
                        : Messages.unsupported("recvmmsg with a timeout", Errno.ENOSYS);
            default ->
                isPlainData(call.integer(1), call.integer(2))
                        ? call.forward()
                        : Messages.unsupported(
                                "socket option " + call.integer(2) + " of level " + call.integer(1), Errno.ENOPROTOOPT);
        };
    }

    /** The others hold pointers or descriptors: filters, the peer's pidfd, receiving without a copy, and firewalls. */
    private static boolean isPlainData(int level, int option) {
        return switch (level) {
            case SOCKET_LEVEL -> option != 26 && (option < 50 || option > 52) && option < 76;
            case TCP_LEVEL -> option != 35;
            case 0, 41 -> option != 64 && option != 96 && option < 128;
            default -> true;
        };
    }

    private static long transferMany(Call call, boolean receiving) {
        int flags = call.integer(3);
        int done = 0;
        for (; done < Math.min(Integer.toUnsignedLong(call.integer(2)), MOST_MESSAGES); done++) {
            long header = call.word(1) + (long) done * ONE_OF_MANY_BYTES;
            boolean hurries = done > 0 && (flags & WAIT_FOR_ONE) != 0;
            long result = transfer(call, header, (flags & ~WAIT_FOR_ONE) | (hurries ? DO_NOT_WAIT : 0), receiving);
            if (result < 0) {
                return done > 0 ? done : result;
            }
            call.putInt(header + HEADER_BYTES, (int) result);
        }
        return done;
    }

    private static long transfer(Call call, long header, int flags, boolean receiving) {
        int socket = call.file(call.integer(0)).number;
        long copy = call.scratch.of(call.bytes(header, HEADER_BYTES));
        if (Raw.getLong(copy + NAME) != 0) {
            call.reach(Raw.getLong(copy + NAME), Raw.getInt(copy + NAME_LENGTH), receiving);
        }
        Raw.putLong(
                copy + BUFFERS,
                Forwarding.buffers(call, Raw.getLong(copy + BUFFERS), Raw.getLong(copy + BUFFER_COUNT), receiving));
        long control = Raw.getLong(copy + CONTROL);
        long controlLength = control == 0 ? 0 : Raw.getLong(copy + CONTROL_LENGTH);
        Errno.require(controlLength >= 0 && (receiving || controlLength <= MOST_CONTROL_BYTES), Errno.ENOBUFS);
        controlLength = Math.min(controlLength, MOST_CONTROL_BYTES);
        long controlCopy = call.scratch.of(Raw.get(call.reach(control, controlLength, receiving), (int) controlLength));
        Raw.putLong(copy + CONTROL, controlCopy);
        Raw.putLong(copy + CONTROL_LENGTH, controlLength);
        if (!receiving) {
            translateRights(call, controlCopy, controlLength, false);
        }
        long result = call.blocking(receiving ? RECEIVE : SEND, new long[] {socket, copy, flags, 0, 0, 0});
        if (receiving && result >= 0) {
            long received = Raw.getLong(copy + CONTROL_LENGTH);
            translateRights(call, controlCopy, received, true);
            call.put(control, Raw.get(controlCopy, (int) received));
            call.putInt(header + NAME_LENGTH, Raw.getInt(copy + NAME_LENGTH));
            call.putLong(header + CONTROL_LENGTH, received);
            call.putInt(header + FLAGS, Raw.getInt(copy + FLAGS));
        }
        return result;
    }

    private static void translateRights(Call call, long control, long length, boolean received) {
        for (long part = control; part + PART_HEADER_BYTES <= control + length; ) {
            long size = Raw.getLong(part);
            Errno.require(size >= PART_HEADER_BYTES && size <= control + length - part, Errno.EINVAL);
            boolean isRights = Raw.getInt(part + 8) == SOCKET_LEVEL && Raw.getInt(part + 12) == RIGHTS;
            for (long at = part + PART_HEADER_BYTES;
                    isRights && at + Integer.BYTES <= part + size;
                    at += Integer.BYTES) {
                int number = Raw.getInt(at);
                Raw.putInt(at, received ? call.process.descriptors.adopt(number) : call.file(number).number);
            }
            part += (size + Long.BYTES - 1) & -Long.BYTES;
        }
    }
}
