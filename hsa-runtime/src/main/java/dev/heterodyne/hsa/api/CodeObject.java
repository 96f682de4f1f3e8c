package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Finalizer;
import dev.heterodyne.hsa.Handles;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A finalized program. The agent runs BRIG, so it is its modules and the way in which they were finalized. */
final class CodeObject {
    private static final long MAGIC = 0x4153_484e_5944_4800L;
    private static final int VERSION = 1;
    private static final List<Integer> OPERANDS = List.of(0, 1, 1, 1, 1, 1, 1, 3, 3, 0);

    /** What is stored of it. */
    record Recipe(int profile, int rounding, Map<Integer, List<Long>> controls, List<byte[]> brigs) {}

    final Device agent;
    final Recipe recipe;
    final Finalizer.Code code;

    /** The handles of its symbols, once it has been opened. */
    final List<Long> symbols = new ArrayList<>();

    CodeObject(HostProgram host, Device agent, Recipe recipe, List<Finalizer.Module> modules) throws BadCodeException {
        this.agent = agent;
        this.recipe = recipe;
        code = Objects.requireNonNull(agent.finalizer)
                .link(modules, recipe.rounding(), recipe.controls(), host.sharingAlignment());
    }

    long open(Session session) {
        code.symbols().forEach(symbol -> symbols.add(Handles.add(symbol)));
        return session.open(this, () -> symbols.forEach(Handles::remove));
    }

    /** All but the modules is words of 64 bits. docs/hsa-runtime.md describes it. */
    byte[] serialize() {
        var out = new ByteArrayOutputStream();
        out.writeBytes(Value.u64(
                        MAGIC,
                        VERSION,
                        recipe.profile(),
                        recipe.rounding(),
                        recipe.controls().size())
                .bytes());
        recipe.controls()
                .forEach((number, operands) -> out.writeBytes(Value.u64(LongStream.concat(
                                        LongStream.of(number), operands.stream().mapToLong(Long::longValue))
                                .toArray())
                        .bytes()));
        out.writeBytes(Value.u64(recipe.brigs().size()).bytes());
        for (byte[] brig : recipe.brigs()) {
            out.writeBytes(Value.u64(brig.length).bytes());
            out.writeBytes(brig);
        }
        return out.toByteArray();
    }

    /** Takes what {@link #serialize} gave, or one BRIG module. */
    static CodeObject read(HostProgram host, Device agent, byte[] file) throws Failure {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        Finalizer finalizer = Status.INCOMPATIBLE_ARGUMENTS.unlessPresent(agent.finalizer);
        try {
            if (bytes.remaining() < Long.BYTES || bytes.getLong() != MAGIC) {
                Finalizer.Module module = finalizer.read(file);
                return new CodeObject(
                        host,
                        agent,
                        new Recipe(module.hasFullProfile() ? 1 : 0, module.rounding(), Map.of(), List.of(file)),
                        List.of(module));
            }
            Recipe recipe = recipe(bytes);
            List<Finalizer.Module> modules = new ArrayList<>();
            for (byte[] brig : recipe.brigs()) {
                modules.add(finalizer.read(brig));
            }
            return new CodeObject(host, agent, recipe, modules);
        } catch (BadCodeException e) {
            throw Status.INVALID_CODE_OBJECT.because(e.getMessage());
        } catch (BufferUnderflowException _) {
            throw Status.INVALID_CODE_OBJECT.because("the code object is cut off at offset " + bytes.position());
        }
    }

    private static Recipe recipe(ByteBuffer bytes) throws BadCodeException {
        long version = bytes.getLong();
        if (version != VERSION) {
            throw new BadCodeException(
                    "the code object has version " + version + ", and this release reads version " + VERSION);
        }
        var recipe = new Recipe(
                below(AgentCalls.PROFILES, bytes),
                below(AgentCalls.ROUNDINGS, bytes),
                new TreeMap<>(),
                new ArrayList<>());
        for (int left = below(OPERANDS.size(), bytes); left > 0; left--) {
            int number = below(OPERANDS.size(), bytes);
            recipe.controls()
                    .put(
                            number,
                            Stream.generate(bytes::getLong)
                                    .limit(OPERANDS.get(number))
                                    .toList());
        }
        for (int left = below(bytes.remaining(), bytes); left > 0; left--) {
            recipe.brigs().add(new byte[below(bytes.remaining(), bytes)]);
            bytes.get(recipe.brigs().getLast());
        }
        return recipe;
    }

    private static int below(int limit, ByteBuffer bytes) throws BadCodeException {
        long value = bytes.getLong();
        if (value < 0 || value >= limit) {
            throw new BadCodeException("the code object is damaged at offset " + (bytes.position() - Long.BYTES));
        }
        return (int) value;
    }
}
