package dev.heterodyne.x86.gdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.gdb.Debuggee.Action;
import dev.heterodyne.x86.gdb.RegisterFile.Register;
import dev.heterodyne.x86.gdb.TracedThread.Mode;
import dev.heterodyne.x86.linux.GuestThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Answers one debugger's packets. An empty reply means that a packet is not supported. */
final class Commands {
    static final String OK = "OK";

    /** These are EINVAL and EFAULT. */
    private static final String MALFORMED = "E16";

    private static final String NO_MEMORY = "E0e";

    private static final String FEATURES = "PacketSize=" + Integer.toHexString(Connection.PACKET_BYTES)
            + ";qXfer:features:read+;qXfer:auxv:read+;qXfer:exec-file:read+;qXfer:threads:read+"
            + ";QPassSignals+;QProgramSignals+;swbreak+;hwbreak+;no-resumed+;vContSupported+";

    /** Hexadecimal, and escaping at its worst, double the size. */
    private static final int MOST_REPLY_BYTES = Connection.PACKET_BYTES / 2 - 1;

    private static final HexFormat HEX = HexFormat.of();

    private final Debuggee debuggee;
    private final Machine machine;
    private Stop stop;

    /** The thread whose registers are meant. */
    private int selected;

    private BitSet programSignals = new BitSet();

    Commands(Debuggee debuggee) throws InterruptedException {
        this.debuggee = debuggee;
        machine = debuggee.process.machine();
        stop = debuggee.attach();
    }

    Stop lastStop() {
        return stop;
    }

    /** The signals that the program is to get, should the debugger leave it stopped at one. */
    BitSet programSignals() {
        return programSignals;
    }

    String answer(String packet) throws InterruptedException {
        try {
            return packet.isEmpty() ? "" : perform(packet.charAt(0), packet.substring(1));
        } catch (IllegalArgumentException _) {
            return MALFORMED;
        } catch (IOException _) {
            return NO_MEMORY;
        }
    }

    private String perform(char letter, String rest) throws IOException, InterruptedException {
        return switch (letter) {
            case '?' -> stopReply();
            case 'c', 'C' -> resume(letter + rest + (letter == 'C' ? ":" + selectedId() + ";c" : ""));
            case 's', 'S' -> resume(letter + rest + ":" + selectedId());
            case 'g' -> RegisterFile.ALL.stream().map(this::read).collect(Collectors.joining());
            case 'G' -> write(RegisterFile.ALL, rest);
            case 'p' -> read(register(rest));
            case 'P' ->
                write(
                        List.of(register(fields(rest, "=").getFirst())),
                        fields(rest, "=").getLast());
            case 'H' -> select(rest);
            case 'T' -> {
                thread(threadId(rest));
                yield OK;
            }
            case 'm' -> readMemory(fields(rest, ","));
            case 'M' -> writeMemory(fields(rest, ",:"));
            case 'z', 'Z' -> setPoint(fields(rest, ",,"), letter == 'Z');
            case 'q', 'Q', 'v' -> performNamed(letter + rest);
            case '$' -> MALFORMED;
            default -> "";
        };
    }

    private String performNamed(String packet) throws InterruptedException {
        String[] parts = packet.split("[:;]", 2);
        String rest = parts.length == 2 ? parts[1] : "";
        return switch (parts[0]) {
            case "qSupported" -> FEATURES;
            // The process was started for the debugger, which therefore kills it on quitting.
            case "qAttached" -> "0";
            case "qC" -> "QC" + selectedId();
            case "qXfer" -> transfer(fields(rest, ":::"));
            case "QPassSignals" -> {
                debuggee.pass(signals(rest));
                yield OK;
            }
            case "QProgramSignals" -> {
                programSignals = signals(rest);
                yield OK;
            }
            case "vCont?" -> "vCont;c;C;s;S";
            case "vCont" -> resume(rest);
            default -> "";
        };
    }

    /** Splits text at each of the separators in turn. */
    private static List<String> fields(String text, String separators) {
        List<String> fields = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < separators.length(); i++) {
            int end = text.indexOf(separators.charAt(i), start);
            require(end >= 0);
            fields.add(text.substring(start, end));
            start = end + 1;
        }
        fields.add(text.substring(start));
        return fields;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("malformed packet");
        }
    }

    private static long number(String hex) {
        return Long.parseUnsignedLong(hex, 16);
    }

    private static int numberBelow(String hex, int limit) {
        require(Long.compareUnsigned(number(hex), limit) < 0);
        return (int) number(hex);
    }

    private static int numberUpTo(String hex, int most) {
        return Long.compareUnsigned(number(hex), most) < 0 ? (int) number(hex) : most;
    }

    private static BitSet signals(String list) {
        BitSet signals = new BitSet();
        for (String item : list.split(";", -1)) {
            signals.set(item.isEmpty() ? 0 : Signals.fromGdb(number(item)));
        }
        return signals;
    }

    private static int threadId(String hex) {
        return Integer.parseInt(hex, 16);
    }

    /** An id of 0 or -1 stands for any thread. */
    private GuestThread thread(int id) {
        return debuggee.threads().stream()
                .filter(thread -> id <= 0 || thread.id() == id)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no such thread"));
    }

    private String selectedId() {
        return Integer.toHexString(thread(selected).id());
    }

    private String select(String operationAndId) {
        require(!operationAndId.isEmpty());
        int id = threadId(operationAndId.substring(1));
        int found = thread(id).id();
        if (id > 0 && operationAndId.startsWith("g")) {
            selected = found;
        }
        return OK;
    }

    private static Register register(String hex) {
        return RegisterFile.ALL.get(numberBelow(hex, RegisterFile.ALL.size()));
    }

    private String read(Register register) {
        return HEX.formatHex(register.get().apply(thread(selected).cpu()));
    }

    private String write(List<Register> registers, String hex) {
        // A call that is under way would return into the new state.
        require(!thread(selected).isInSystemCall());
        Cpu cpu = thread(selected).cpu();
        byte[] values = HEX.parseHex(hex);
        require(values.length == registers.stream().mapToInt(Register::bytes).sum());
        int at = 0;
        for (Register register : registers) {
            register.set().accept(cpu, Arrays.copyOfRange(values, at, at + register.bytes()));
            at += register.bytes();
        }
        return OK;
    }

    private String readMemory(List<String> range) throws IOException {
        return HEX.formatHex(
                DebugMemory.read(machine, number(range.get(0)), numberUpTo(range.get(1), MOST_REPLY_BYTES)));
    }

    private String writeMemory(List<String> rangeAndBytes) throws IOException {
        byte[] bytes = HEX.parseHex(rangeAndBytes.get(2));
        require(bytes.length == number(rangeAndBytes.get(1)));
        DebugMemory.write(machine, number(rangeAndBytes.get(0)), bytes);
        return OK;
    }

    private String setPoint(List<String> kindAndRange, boolean on) throws IOException {
        List<Point.Kind> kinds = List.of(Point.Kind.values());
        Point.Kind kind = kinds.get(numberBelow(kindAndRange.get(0), kinds.size()));
        Point point = new Point(kind, number(kindAndRange.get(1)), numberBelow(kindAndRange.get(2), Integer.MAX_VALUE));
        require(point.start() >= 0 && point.start() < PageRights.LIMIT && (point.watches() || point.bytes() == 1));
        if (on && kind == Point.Kind.SOFTWARE) {
            DebugMemory.require(machine, point.start(), 1);
        }
        debuggee.points.set(point, on);
        return OK;
    }

    /** Takes an object, "read", an annex and a range. */
    private String transfer(List<String> request) {
        String whole = switch (request.get(0) + ":" + request.get(1)) {
            case "features:read" -> {
                require(request.get(2).equals("target.xml"));
                yield TargetDescription.xml();
            }
            case "auxv:read" -> new String(debuggee.process.auxiliaryVector(), ISO_8859_1);
            case "exec-file:read" -> new String(debuggee.process.executable().getBytes(UTF_8), ISO_8859_1);
            case "threads:read" ->
                debuggee.threads().stream()
                        .map(thread -> "<thread id='" + Integer.toHexString(thread.id()) + "'/>")
                        .collect(Collectors.joining("", "<threads>", "</threads>"));
            default -> null;
        };
        if (whole == null) {
            return "";
        }
        List<String> range = fields(request.get(3), ",");
        int start = numberUpTo(range.get(0), whole.length());
        int end = Math.min(whole.length(), start + numberUpTo(range.get(1), MOST_REPLY_BYTES));
        return (end < whole.length() ? "m" : "l") + whole.substring(start, end);
    }

    /** Takes actions such as {@code s:1f;C0b}. */
    private String resume(String list) throws InterruptedException {
        List<Action> actions = new ArrayList<>();
        for (String item : list.split(";", -1)) {
            require(item.matches("([cs]|[CS]\\p{XDigit}{2})(:.*)?"));
            List<String> parts = fields(item.contains(":") ? item : item + ":-1", ":");
            String verb = parts.getFirst();
            int id = threadId(parts.getLast());
            actions.add(new Action(
                    id == Action.ALL ? id : thread(id).id(),
                    Character.toLowerCase(verb.charAt(0)) == 'c' ? Mode.CONTINUE : Mode.STEP,
                    verb.length() == 1 ? 0 : Signals.fromGdb(number(verb.substring(1)))));
        }
        stop = debuggee.resume(actions);
        return stopReply();
    }

    private String stopReply() {
        return switch (stop) {
            case Stop.Stepped(int thread) -> stopped(thread, Signals.SIGTRAP);
            case Stop.Signalled(int thread, int signal) -> stopped(thread, signal);
            case Stop.Hit(int thread, Point point) ->
                stopped(thread, Signals.SIGTRAP) + point.kind().reason + ":"
                        + (point.watches() ? Long.toHexString(point.start()) : "") + ";";
            case Stop.NoneRunning _ -> "N";
            case Stop.Ended(int status, int signal) ->
                signal == 0
                        ? "W" + HEX.toHexDigits((byte) status)
                        : "X" + HEX.toHexDigits((byte) Signals.toGdb(signal));
            case Stop.Replaced _ ->
                "O" + HEX.formatHex("The process becomes another program, which is not traced.\n".getBytes(UTF_8));
        };
    }

    /** GDB takes the thread that stopped to be selected. */
    private String stopped(int thread, int signal) {
        selected = thread;
        return "T" + HEX.toHexDigits((byte) Signals.toGdb(signal)) + "thread:" + Integer.toHexString(thread) + ";";
    }
}
