package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.cpu.GuestException;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.ncube.link.Image;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Nodes that see all 4 GiB through a page table, which the real ones did not have. An entry names the stretch of its
 * page that may be read and the stretch that may be written; any other access goes to the node's pager. Thread-safe.
 */
public final class PagedMachine implements AutoCloseable {
    public static final int PAGE_BYTES = 1 << 12;

    /** An entry is the address of the stretches, and their two 16-bit lengths, which start at these bits. */
    private static final int ENTRY_BYTES = 8;

    private static final int READABLE = 32;
    private static final int WRITABLE = 48;
    private static final long TABLE = 1L << Integer.SIZE;

    /** The host memory that a node needs: its addresses, and then its table. */
    public static final long HOST_BYTES = TABLE + TABLE / PAGE_BYTES * ENTRY_BYTES;

    /** Decides what an access that the table does not allow is to do. */
    public interface Pager {
        /** The node is to stop before the instruction, with {@link Stop#PAGE_MISSING}. */
        long MISSING = 0;

        /** The host address to use, or {@link #MISSING}. It may be asked again about the same access. */
        long reach(long address, int bytes, boolean writes, long pc);
    }

    static final class PageMissing extends GuestException {}

    private static final Probe STOP = new Probe() {
        @Override
        public long fire(Object node, long first, long second) {
            throw new PageMissing();
        }
    };

    private static final class Reach extends Probe {
        private final int bytes;
        private final boolean writes;

        Reach(int bytes, boolean writes) {
            this.bytes = bytes;
            this.writes = writes;
        }

        @Override
        public long fire(Object node, long address, long pc) {
            return Objects.requireNonNull(((Node) node).pager).reach(address, bytes, writes, pc);
        }
    }

    private final Image image;
    private final int ownBytes;
    private final Machine machine;

    /** @param ownBytes where the stack and the image's data end at the latest */
    public PagedMachine(Image image, int ownBytes, Consumer<String> complaints) {
        this.image = image;
        this.ownBytes = ownBytes;
        machine =
                new Machine(new NodeInstructions(new Text(image), ownBytes, true), Machine.Policy.WHEN_HOT, complaints);
    }

    public int dataEnd() {
        return image.dataEnd();
    }

    /** Takes the address of {@link #HOST_BYTES} zeros. The caller sets the stack pointer and the pc. */
    public Node newNode(int id, long base, Pager pager) {
        Node node = new Node(machine, image, id, base, ownBytes);
        node.pager = pager;
        node.memory.write(Image.DATA_START, image.data());
        return node;
    }

    /** Sets the entry of the page in which two stretches start. They end in it too. */
    public static void allow(Node node, long start, int readable, int writable) {
        RawMemory.UNSAFE.putLong(
                node.base + TABLE + start / PAGE_BYTES * ENTRY_BYTES,
                start | ((long) readable << READABLE) | ((long) writable << WRITABLE));
    }

    /** Checks an access, and gives its host address. */
    static Instr reach(Emitter out, long pc, Instr word, int bytes, boolean writes) {
        Instr base = out.get(NodeInstructions.BASE);
        Instr address = out.convert(Op.ZEXT, Type.I64, word);
        Instr page = out.op(Op.SHR_U, address, Integer.numberOfTrailingZeros(PAGE_BYTES));
        Instr entry = out.loadReached(
                Cell.I64, out.op(Op.ADD, out.op(Op.ADD, base, TABLE), out.op(Op.MUL, page, ENTRY_BYTES)));
        Instr offset = out.convert(Op.ZEXT, Type.I64, out.op(Op.SUB, word, out.convert(Op.NARROW, Type.I32, entry)));
        Instr length = out.op(Op.AND, out.op(Op.SHR_U, entry, writes ? WRITABLE : READABLE), 0xffff);
        Instr allowed = out.op(Op.LE_S, out.op(Op.ADD, offset, bytes), length);
        Instr host =
                out.quickOr(allowed, out.op(Op.ADD, base, address), new Reach(bytes, writes), address, out.i64(pc));
        out.require(out.op(Op.NE, host, Pager.MISSING), STOP);
        return host;
    }

    /** No node may be running. */
    @Override
    public void close() {
        machine.close();
    }
}
