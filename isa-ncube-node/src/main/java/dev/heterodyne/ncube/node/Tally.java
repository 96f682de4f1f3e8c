package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.SparseMemory;
import dev.heterodyne.ncube.isa.Encoding;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operation;
import dev.heterodyne.ncube.link.Image;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** How often each instruction has run, on all nodes together. Each host thread counts in a table of its own. */
final class Tally implements AutoCloseable {
    private static final Set<Operation> ARITHMETIC = java.util.EnumSet.of(
            Operation.ADD, Operation.SUB, Operation.SBR, Operation.MUL, Operation.DIV, Operation.DVR, Operation.SQT);

    private final Image image;
    private final Map<Thread, SparseMemory> tables = new ConcurrentHashMap<>();

    Tally(Image image) {
        this.image = image;
    }

    long tableOfThisThread() {
        return tables.computeIfAbsent(
                        Thread.currentThread(), _ -> new SparseMemory((image.text().length + 1L) * Long.BYTES))
                .address;
    }

    /** Comes last in an instruction, which may be started again until then. */
    static void count(Emitter out, long pc) {
        Instr counter = out.op(Op.ADD, out.get(NodeInstructions.COUNTS), (pc - Image.TEXT_START) * Long.BYTES);
        out.storeReached(Cell.I64, counter, out.op(Op.ADD, out.loadReached(Cell.I64, counter), 1));
    }

    /** Adds the counts by line, and a library's by function. Returns how many instructions that is. */
    long addTo(LaunchProfile profile) {
        NavigableMap<Long, String> names = new TreeMap<>();
        image.symbols().forEach(symbol -> names.put(Integer.toUnsignedLong(symbol.address()), symbol.name()));
        long total = 0;
        for (int offset = 0; offset < image.text().length; offset++) {
            long count = 0;
            for (SparseMemory table : tables.values()) {
                count += RawMemory.UNSAFE.getLong(table.address + (long) offset * Long.BYTES);
            }
            if (count > 0) {
                long pc = Image.TEXT_START + offset;
                Location line = image.rowAt(pc).location();
                Map.Entry<Long, String> function = names.floorEntry(pc);
                Instruction instruction =
                        Encoding.read(ByteBuffer.wrap(image.text()).position(offset));
                add(
                        Objects.requireNonNull(instruction),
                        count,
                        profile.at(line.isKnown() || function == null ? line : new Location(function.getValue(), 0)));
                total += count;
            }
        }
        return total;
    }

    private static void add(Instruction instruction, long count, Counts counts) {
        Opcode opcode = instruction.opcode();
        boolean real = false;
        for (int i = 0; i < opcode.operandCount(); i++) {
            real |= opcode.type(i).isReal();
        }
        Operation operation = opcode.operation;
        Counter kind = operation.isControl()
                ? Counter.CONTROL_INSTRUCTIONS
                : operation == Operation.MOV && instruction.bytesMoved() > 0
                        ? Counter.MEMORY_INSTRUCTIONS
                        : real ? Counter.FLOAT_INSTRUCTIONS : Counter.INTEGER_INSTRUCTIONS;
        counts.add(Counter.INSTRUCTIONS, count)
                .add(kind, count)
                .add(Counter.CYCLES, count * instruction.cycles())
                .add(Counter.FLOAT_OPERATIONS, real && ARITHMETIC.contains(operation) ? count : 0)
                .add(Counter.PRIVATE_BYTES, count * instruction.bytesMoved());
    }

    @Override
    public void close() {
        tables.values().forEach(SparseMemory::close);
    }
}
