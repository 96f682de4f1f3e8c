package dev.heterodyne.platform;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.dec.Decoder;
import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.CpuCode;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.memory.Region;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.linux.CodePlace;
import dev.heterodyne.x86.linux.GuestProcess;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds and names the instructions of an x86 program that answer for its accesses. */
final class GuestCode implements CpuCode {
    /** Further than this, the C library does not load ahead of its comparisons. */
    private static final int SCAN_BYTES = 64;

    private enum Role {
        PROGRAM,
        C_LIBRARY,
        /** Such as strlen, which reads whole vectors and so goes past the bytes that it was asked about. */
        BYTE_SCAN
    }

    private final GuestProcess process;
    private final PageRights rights;
    private final Map<Long, Role> roles = new HashMap<>();

    /** By their starts, whether runs of code are the C library's. Asking the process means reading a file. */
    private final Map<Long, Boolean> runsOfLibrary = new HashMap<>();

    private GuestCode(GuestProcess process) {
        this.process = process;
        rights = process.machine().rights;
    }

    /** The type keeps the verifier from loading this class for a program that never calls OpenCL. */
    static CpuCode of(GuestProcess process) {
        return new GuestCode(process);
    }

    @Override
    public long blame(Processor processor, boolean write) {
        Role role = roles.computeIfAbsent(processor.pc, this::roleOf);
        if (role == Role.BYTE_SCAN && !write) {
            return BLAMELESS;
        }
        long stack = ((Cpu) processor).rsp;
        if (role != Role.PROGRAM && rights.reads.admits(stack, Long.BYTES)) {
            // Functions such as memcpy have no frame, and no symbol either.
            long inCall = UNSAFE.getLong(stack) - 1;
            if (rights.extent(inCall, 1, PageRights.EXECUTE) != 0) {
                return inCall;
            }
        }
        return processor.pc;
    }

    private Role roleOf(long pc) {
        if (!runsOfLibrary.computeIfAbsent(rights.runAt(pc).start(), _ -> isInCLibrary(pc))) {
            return Role.PROGRAM;
        }
        var code = new Region(pc, rights.extent(pc, SCAN_BYTES, PageRights.EXECUTE), false);
        var decoder = new Decoder(Long.SIZE, code.segment().toArray(ValueLayout.JAVA_BYTE));
        Instruction next;
        do {
            next = decoder.decode();
            if (next.getMnemonic() == Mnemonic.PCMPEQB || next.getMnemonic() == Mnemonic.PMINUB) {
                return Role.BYTE_SCAN;
            }
        } while (next.getFlowControl() == FlowControl.NEXT);
        return Role.C_LIBRARY;
    }

    private boolean isInCLibrary(long pc) {
        CodePlace place = process.placeOf(pc);
        return place != null
                && (place.file().contains("/libc.so") || place.file().contains("/ld-linux"));
    }

    @Override
    public Name nameOf(long address) {
        CodePlace place = process.placeOf(address);
        return place == null
                ? new Name("", process.symbolAt(address), Location.UNKNOWN)
                : new Name(
                        Objects.requireNonNullElse(place.function(), ""),
                        place.toString(),
                        lineAt(place.file(), place.address()));
    }

    /** Asks binutils. Without that, or without debugging information, the line is unknown. */
    private static Location lineAt(String file, long address) {
        try {
            Process tool = new ProcessBuilder("addr2line", "-e", file, Long.toHexString(address))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (var answer = tool.getInputStream()) {
                tool.getOutputStream().close();
                Matcher parts =
                        Pattern.compile("(.*):([1-9]\\d{0,8})\\b").matcher(new String(answer.readAllBytes(), UTF_8));
                return parts.lookingAt()
                        ? new Location(parts.group(1), Integer.parseInt(parts.group(2)))
                        : Location.UNKNOWN;
            }
        } catch (IOException _) {
            return Location.UNKNOWN;
        }
    }
}
