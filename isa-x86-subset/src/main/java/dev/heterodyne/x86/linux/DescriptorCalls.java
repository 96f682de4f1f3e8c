package dev.heterodyne.x86.linux;

/** The calls that copy and close descriptors, or make two at once. */
final class DescriptorCalls {
    private static final int RANGE_UNSHARE = 2;
    private static final int RANGE_ON_EXEC = 4;

    private DescriptorCalls() {}

    static long perform(Call call) {
        Descriptors descriptors = call.process.descriptors;
        int first = call.integer(0);
        return switch (call.name()) {
            case "close" -> descriptors.close(first);
            case "close_range" -> closeRange(call, descriptors);
            case "dup" -> descriptors.add(call.file(first).duplicate(), 0, false);
            case "dup2" -> duplicateTo(call, false);
            case "dup3" -> {
                Errno.require(
                        first != call.integer(1) && (call.integer(2) & ~HostFile.CLOSE_ON_EXEC) == 0, Errno.EINVAL);
                yield duplicateTo(call, call.integer(2) != 0);
            }
            case "socketpair" -> makePair(call, 3);
            default -> makePair(call, 0);
        };
    }

    private static long duplicateTo(Call call, boolean closeOnExec) {
        HostFile file = call.file(call.integer(0));
        int target = call.integer(1);
        if (target != call.integer(0)) {
            Errno.require(call.process.descriptors.isInRange(target), Errno.EBADF);
            call.process.descriptors.put(target, file.duplicate(), closeOnExec);
        }
        return target;
    }

    private static long closeRange(Call call, Descriptors descriptors) {
        long first = Integer.toUnsignedLong(call.integer(0));
        long last = Integer.toUnsignedLong(call.integer(1));
        Errno.require(first <= last && (call.integer(2) & ~(RANGE_UNSHARE | RANGE_ON_EXEC)) == 0, Errno.EINVAL);
        for (int number : descriptors.numbers()) {
            if (number < first || number > last) {
                continue;
            }
            if ((call.integer(2) & RANGE_ON_EXEC) != 0) {
                descriptors.setClosedOnExec(number, true);
            } else {
                descriptors.close(number);
            }
        }
        return 0;
    }

    private static long makePair(Call call, int resultIndex) {
        Descriptors descriptors = call.process.descriptors;
        long result = call.reach(call.word(resultIndex), 2 * Integer.BYTES, true);
        var forwarding = new Forwarding(call);
        long pair = call.scratch.words(0);
        forwarding.arguments[resultIndex] = pair;
        Errno.check(forwarding.perform());
        int first = -1;
        try {
            first = descriptors.adopt(Raw.getInt(pair));
            Raw.putInt(result + Integer.BYTES, descriptors.adopt(Raw.getInt(pair + Integer.BYTES)));
            Raw.putInt(result, first);
            return 0;
        } catch (Errno e) {
            if (first < 0) {
                call.host.call(Sys.CLOSE, Raw.getInt(pair + Integer.BYTES));
            }
            descriptors.close(first);
            throw e;
        }
    }
}
