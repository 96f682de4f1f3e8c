package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.DirectiveMismatch;
import dev.heterodyne.hsa.Finalizer;
import dev.heterodyne.hsa.UserFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The finalizer extension. */
final class ProgramCalls {
    private static final byte[] MAGIC = Value.text("HSA BRIG").bytes();
    private static final int SIZE_AT = 16;
    private static final int DIRECTIVES_BYTES = 144;

    /** Modules that are to be finalized together. Its lists are guarded by itself. */
    record Program(
            int model,
            int profile,
            int rounding,
            List<Long> addresses,
            List<byte[]> brigs,
            List<Finalizer.Module> modules) {}

    private final Session session;

    ProgramCalls(Session session) {
        this.session = session;
    }

    static Program program(Words in) throws Failure {
        return in.object(Program.class, Status.INVALID_PROGRAM);
    }

    void create(Words in) throws Failure {
        var program = new Program(
                in.choice(AgentCalls.LARGE_MODEL + 1),
                in.choice(AgentCalls.PROFILES),
                in.choice(AgentCalls.ROUNDINGS),
                new CopyOnWriteArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        in.word();
        in.put(in.pointer(), session.open(program));
    }

    static void info(Words in) throws Failure {
        Program program = program(in);
        in.answer(Value.u32(
                List.of(program.model(), program.profile(), program.rounding()).get(in.choice(3))));
    }

    void addModule(Words in) throws Failure {
        Program program = program(in);
        long address = in.word();
        Status.INVALID_MODULE.unless(address != 0);
        Finalizer finalizer = Objects.requireNonNull(session.kernelAgent().finalizer);
        byte[] brig = brigAt(in, address);
        Finalizer.Module module;
        try {
            module = finalizer.read(brig);
        } catch (BadCodeException e) {
            throw Status.INVALID_MODULE.because(e.getMessage());
        }
        if (module.isLarge() != (program.model() == AgentCalls.LARGE_MODEL)
                || module.hasFullProfile() != (program.profile() == 1)) {
            throw Status.INCOMPATIBLE_MODULE.because(
                    "the module is for the " + (module.isLarge() ? "large" : "small") + " machine model and the "
                            + (module.hasFullProfile() ? "full" : "base") + " profile, and the program is not");
        }
        synchronized (program) {
            Status.MODULE_ALREADY_INCLUDED.unless(!program.addresses().contains(address));
            try {
                finalizer.requireConsistent(Stream.concat(program.modules().stream(), Stream.of(module))
                        .toList());
            } catch (BadCodeException e) {
                throw Status.SYMBOL_MISMATCH.because(e.getMessage());
            }
            program.addresses().add(address);
            program.brigs().add(brig);
            program.modules().add(module);
        }
    }

    /** A module is only a pointer, so its own header has to say how long it is. */
    private byte[] brigAt(Words in, long address) throws Failure {
        if (!session.host.isReadable(address, SIZE_AT + Long.BYTES)
                || !Arrays.equals(in.bytes(address, MAGIC.length), MAGIC)) {
            throw Status.INVALID_MODULE.because("BRIG offset 0: it does not start with \"HSA BRIG\"");
        }
        long size = in.read(address + SIZE_AT, Long.BYTES).getLong();
        if (size < 0 || size > UserFiles.MAX_PROGRAM_BYTES || !session.host.isReadable(address, size)) {
            throw Status.INVALID_MODULE.because(
                    "BRIG offset " + SIZE_AT + ": the module cannot have " + Long.toUnsignedString(size) + " bytes");
        }
        return in.bytes(address, size);
    }

    void finalizeProgram(Words in) throws Failure {
        Program program = program(in);
        Device agent = AgentCalls.isa(in);
        int convention = in.integer();
        Map<Integer, List<Long>> controls = controls(in.read(in.word(), DIRECTIVES_BYTES));
        in.word();
        in.choice(1);
        long result = in.pointer();
        Status.INVALID_ISA.unless(agent.finalizer != null);
        Status.INVALID_ARGUMENT.unless(convention == 0 || convention == -1);
        try {
            synchronized (program) {
                var recipe = new CodeObject.Recipe(
                        program.profile(), program.rounding(), controls, List.copyOf(program.brigs()));
                in.put(
                        result,
                        new CodeObject(session.host, agent, recipe, List.copyOf(program.modules())).open(session));
            }
        } catch (BadCodeException e) {
            throw (e instanceof DirectiveMismatch ? Status.DIRECTIVE_MISMATCH : Status.FINALIZATION_FAILED)
                    .because(e.getMessage());
        }
    }

    /** An {@code hsa_ext_control_directives_t}, whose mask has a bit for each directive's number in BRIG. */
    private static Map<Integer, List<Long>> controls(ByteBuffer fields) {
        List<List<Long>> values = List.of(
                List.of((long) fields.getChar(8)),
                List.of((long) fields.getChar(10)),
                List.of(u32(fields, 12)),
                List.of(fields.getLong(16)),
                List.of(u32(fields, 24)),
                List.of((long) fields.get(68)),
                List.of(fields.getLong(32), fields.getLong(40), fields.getLong(48)),
                List.of(u32(fields, 56), u32(fields, 60), u32(fields, 64)),
                List.of());
        Map<Integer, List<Long>> controls = new TreeMap<>();
        for (int number = 1; number <= values.size(); number++) {
            if ((fields.getLong(0) >> number & 1) != 0) {
                controls.put(number, values.get(number - 1));
            }
        }
        return controls;
    }

    private static long u32(ByteBuffer fields, int at) {
        return Integer.toUnsignedLong(fields.getInt(at));
    }
}
