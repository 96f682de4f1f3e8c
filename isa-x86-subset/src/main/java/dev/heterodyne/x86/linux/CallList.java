package dev.heterodyne.x86.linux;

import java.util.HexFormat;
import java.util.List;

/** The lines of --strace. */
final class CallList {
    private static final int SHOWN_BYTES = 32;

    private CallList() {}

    /** Gives the start of a call's line, which is printed at once if the call may never return. */
    static String begin(Call call) {
        var line = new StringBuilder("[" + call.task.id() + "] " + call.name() + "(");
        List<SystemCall.Parameter> parameters = call.row.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            line.append(i == 0 ? "" : ", ").append(argument(call, parameters.get(i), i));
        }
        line.append(')');
        if (call.name().startsWith("exit") || call.name().startsWith("exec")) {
            Messages.line(line.toString());
        }
        return line.toString();
    }

    static void end(Call call, String start, long result) {
        if (call.task.hasEnded()) {
            return;
        }
        boolean isAddress = call.row.topic() == SystemCall.Topic.MEMORY && result > 0;
        if (result == -Errno.EINTR || result == -Errno.RESTARTABLE || result == -Errno.NOT_MADE) {
            Messages.line(start + " is interrupted");
        } else {
            Messages.line(start + " = "
                    + (Errno.isError(result)
                            ? "-1 " + Errno.name((int) -result)
                            : isAddress ? Raw.hex(result) : Long.toString(result)));
        }
    }

    static void unnamed(Task task, int number) {
        Messages.line("[" + task.id() + "] system call " + number + " = " + task.cpu().rax);
    }

    static void signal(Task task, int signal) {
        Messages.line("[" + task.id() + "] " + Signal.name(signal));
    }

    private static String argument(Call call, SystemCall.Parameter parameter, int index) {
        long word = call.word(index);
        try {
            return switch (parameter.kind()) {
                case INT, FD, THREAD, CLOCK -> Integer.toString((int) word);
                case AT -> (int) word == Call.CURRENT_DIRECTORY ? "AT_FDCWD" : Integer.toString((int) word);
                case LONG -> Long.toString(word);
                case PATH, LINK, TEXT -> quote(Raw.bytes(call.path(index)));
                case IN -> {
                    long size = parameter.other() < 0 ? -1 : call.word(parameter.other());
                    yield size < 0
                            ? Raw.hex(word)
                            : quote(call.bytes(word, (int) Math.min(size, SHOWN_BYTES)))
                                    + (size > SHOWN_BYTES ? "..." : "");
                }
                case HEX, OUT, SIZED, GATHER, SCATTER, MASK -> word == 0 ? "0" : Raw.hex(word);
            };
        } catch (Errno e) {
            return Raw.hex(word);
        }
    }

    private static String quote(byte[] bytes) {
        var text = new StringBuilder("\"");
        for (byte each : bytes) {
            switch (each) {
                case '"', '\\' -> text.append('\\').append((char) each);
                case '\n' -> text.append("\\n");
                default ->
                    text.append(
                            each >= ' ' && each <= '~'
                                    ? String.valueOf((char) each)
                                    : "\\x" + HexFormat.of().toHexDigits(each));
            }
        }
        return text.append('"').toString();
    }
}
