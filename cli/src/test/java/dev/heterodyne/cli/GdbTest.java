package dev.heterodyne.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GdbTest extends Sandbox {
    private static final String WAITING = "heterodyne: waiting for gdb: target remote 127.0.0.1:";

    private Process emulator;
    private BufferedReader messages;
    private BufferedReader output;
    private int port;

    @BeforeEach
    void compile() throws Exception {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "needs a C compiler for x86-64");
        try (InputStream source = GdbTest.class.getResourceAsStream("debugged.c")) {
            Files.copy(source, directory.resolve("debugged.c"));
        }
        assertThat(execute("cc", "-g", "-Wall", "-Werror", "-pie", "-fPIE", "-pthread", "-o", "debugged", "debugged.c"))
                .isEqualTo(Result.printing(""));
    }

    @AfterEach
    void stopEmulator() {
        if (emulator != null) {
            emulator.destroyForcibly();
        }
    }

    private void start(String... arguments) throws IOException {
        var command =
                new ArrayList<>(List.of(launcher.toString(), "run", "--cpu", "x86", "--gdb", "0", "--", "./debugged"));
        command.addAll(List.of(arguments));
        emulator = new ProcessBuilder(command).directory(directory.toFile()).start();
        messages = emulator.errorReader(UTF_8);
        output = emulator.inputReader(UTF_8);
        String message = messages.readLine();
        assertThat(message).startsWith(WAITING);
        port = Integer.parseInt(message.substring(WAITING.length()));
    }

    /** GDB is not told the program's name. An error ends the script. */
    private String gdb(String script) throws Exception {
        requireTool("gdb");
        write("script", "target remote 127.0.0.1:" + port + "\n" + script);
        Result result = shell("LC_ALL=C gdb -nx -batch -iex 'set debuginfod enabled off' -x script 2>&1");
        assertThat(result.status()).as(result.out()).isZero();
        return result.out();
    }

    @Test
    void gdbDebugsAProgramFromItsFirstInstructionToItsExit() throws Exception {
        start();
        String transcript = gdb("""
                break scale
                continue
                print answer
                print $xmm0.v2_double[0]
                next
                print scaled
                backtrace
                delete
                print scale(0.25, 3)
                set var status = 5
                set $st1 = 2.5
                printf "%g %#x %#x %d\\n", (double) $st1, $fctrl, $mxcsr, *(long *) $fs_base == $fs_base
                watch watched
                continue
                rwatch peeked
                continue
                hbreak station
                continue
                info threads
                thread 2
                backtrace
                break arrive
                ignore $bpnum 100
                continue
                info breakpoints
                """);
        assertThat(transcript)
                .containsSubsequence(
                        "Breakpoint 1, scale (value=1.5, times=42)",
                        "$1 = 42",
                        "$2 = 1.5",
                        "return scaled;",
                        "$3 = 63",
                        "in go_through_stations ()",
                        "in main (argc=1",
                        "$4 = 0.75",
                        "2.5 0x37f 0x1f80 1",
                        "Hardware watchpoint 2: watched",
                        "Old value = 0\nNew value = 299999",
                        "Value = 7",
                        "Breakpoint 4, station ()",
                        "* 1    Thread " + emulator.pid(),
                        "  2    Thread ",
                        "in wait_for_byte (",
                        "exited with code 05",
                        "breakpoint already hit 12 times")
                .containsOnlyOnce("New value");
        assertThat(output.lines()).containsExactly("63", "12 arrivals");
        assertThat(emulator.waitFor()).isEqualTo(5);
    }

    @Test
    void gdbDecidesWhichSignalsArrive() throws Exception {
        start("misbehave");
        String transcript = gdb("""
                continue
                signal 0
                stepi
                info symbol $pc
                break station
                continue
                delete
                signal SIGUSR2
                x/i $pc
                continue
                """);
        assertThat(transcript)
                .containsSubsequence(
                        "received signal SIGUSR1",
                        "received signal SIGUSR1",
                        "handle in section .text",
                        "Breakpoint 1, station ()",
                        "received signal SIGSEGV",
                        "*(volatile int *)16 = 1;",
                        "movl   $0x1,(%rax)",
                        "terminated with signal SIGSEGV");
        assertThat(output.lines()).containsExactly("handled 10", "handled 12");
        assertThat(emulator.waitFor()).isEqualTo(128 + 11);
    }

    @Test
    void aSpinningProgramIsInterruptedLeftForAnotherDebuggerAndLetGo() throws Exception {
        start("spin");
        try (var peer = new Peer(port)) {
            peer.send("c");
            assertThat(output.readLine()).isEqualTo("spinning");
            peer.sendRaw("\u0003");
            assertThat(peer.receive()).startsWith("T02thread:");
            peer.send("c");
        }
        assertThat(messages.readLine()).isEqualTo(WAITING + port);
        assertThat(gdb("set var spinning = 0\nset var status = 6\ndetach\n")).contains("detached");
        assertThat(emulator.waitFor()).isEqualTo(6);
    }

    @Test
    void badPacketsGetErrorsAndTheStubGoesOn() throws Exception {
        start();
        try (var peer = new Peer(port)) {
            String registers = peer.ask("g");
            for (String packet : List.of(
                    "m",
                    "m10",
                    "mzz,1",
                    "m0,4",
                    "mffffffffffffffff,10",
                    "m800000000000,1",
                    "m10000000000000000,1",
                    "M0,1:00",
                    "M10,2:0",
                    "p",
                    "p1000",
                    "P0=12",
                    "P0",
                    "G00",
                    "H",
                    "Hg7fffffff",
                    "T7fffffff",
                    "Z9,0,1",
                    "Z0,10,1",
                    "Z2,ffffffffffffffff,8",
                    "Z2,10,ffffffffffffffff",
                    "vCont",
                    "vCont;x",
                    "vCont;s:7fffffff",
                    "Czz",
                    "qXfer:features:read:other.xml:0,10",
                    "qXfer:auxv:read::-1,1",
                    "QPassSignals:x",
                    "m" + "0".repeat(1_000_000))) {
                assertThat(peer.ask(packet)).as("%.40s", packet).matches("E\\p{XDigit}{2}");
            }
            assertThat(peer.ask("qUnheardOf")).isEmpty();
            assertThat(peer.ask("")).isEmpty();
            assertThat(peer.ask("qXfer:auxv:read::ffffffffffffffff,10")).isEqualTo("l");
            peer.sendRaw("noise$g#00");
            assertThat(peer.in.read()).isEqualTo('-');
            assertThat(peer.ask("g")).isEqualTo(registers);
            peer.sendRaw("-");
            assertThat(peer.receive()).isEqualTo(registers);
            assertThat(peer.ask("vKill;1")).isEqualTo("OK");
        }
        assertThat(emulator.waitFor()).isEqualTo(128 + 9);
        assertThat(output.lines()).isEmpty();
        assertThat(messages.lines()).isEmpty();
    }

    @Test
    void anUnusablePortIsRefused() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            String number = Integer.toString(taken.getLocalPort());
            assertFails(heterodyne("run", "--cpu", "x86", "--gdb", number, "--", "./debugged"), 1, number, "in use");
        }
        assertFails(heterodyne("run", "--cpu", "x86", "--gdb", "65536", "--", "./debugged"), 2, "--gdb", "65535");
        assertFails(heterodyne("run", "--gdb", "0", "--", "./debugged"), 2, "--gdb", "--cpu x86");
    }

    /** Speaks the protocol directly, to say what GDB would not. */
    private static final class Peer implements AutoCloseable {
        private final Socket socket;
        final InputStream in;

        Peer(int port) throws IOException {
            socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), port);
            in = socket.getInputStream();
        }

        void sendRaw(String text) throws IOException {
            socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        }

        void send(String packet) throws IOException {
            sendRaw("$%s#%02x".formatted(packet, packet.chars().sum() & 0xff));
            assertThat(in.read()).isEqualTo('+');
        }

        String receive() throws IOException {
            assertThat(in.read()).isEqualTo('$');
            var reply = new StringBuilder();
            for (int next = in.read(); next != '#'; next = in.read()) {
                assertThat(next).isNotNegative();
                reply.append((char) next);
            }
            assertThat(new String(in.readNBytes(2), ISO_8859_1))
                    .isEqualTo("%02x", reply.chars().sum() & 0xff);
            return reply.toString();
        }

        String ask(String packet) throws IOException {
            send(packet);
            return receive();
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
