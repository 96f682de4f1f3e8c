package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.SparseMemory;
import dev.heterodyne.ncube.link.Disassembler;
import dev.heterodyne.ncube.link.Image;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** The nodes that run one image. They share its translation. Thread-safe. */
public final class NodeMachine implements AutoCloseable {
    public static final long MAX_MEMORY_BYTES = Image.TEXT_START;

    /** Addresses past each node's memory. An access that starts inside, or near the stack pointer, may end in them. */
    static final int SLACK_BYTES = 1 << 16;

    private static final int MAX_ARGUMENT_BYTES = 1 << 21;
    private static final int STACK_ALIGNMENT = 16;

    private final Image image;
    private final int nodeCount;
    private final long memoryBytes;
    private final long stride;
    private final SparseMemory memories;
    private final Machine machine;
    private final Tally tally;
    private volatile boolean counting;

    /**
     * Throws an {@link IllegalArgumentException}, whose message is for the user, if the image does not fit.
     *
     * @param complaints hears of code that could not be compiled, and stays interpreted
     */
    public NodeMachine(Image image, int nodeCount, long memoryBytes, Consumer<String> complaints) {
        this(image, nodeCount, memoryBytes, complaints, Machine.Policy.WHEN_HOT);
    }

    public NodeMachine(
            Image image, int nodeCount, long memoryBytes, Consumer<String> complaints, Machine.Policy policy) {
        if (memoryBytes > MAX_MEMORY_BYTES) {
            throw new IllegalArgumentException("a node has at most " + (MAX_MEMORY_BYTES >> 20) + " MiB of memory");
        } else if (image.dataEnd() > memoryBytes) {
            throw new IllegalArgumentException("the program's stack and variables take "
                    + Math.ceilDiv(image.dataEnd(), 1 << 20) + " MiB, and a node has " + (memoryBytes >> 20) + " MiB");
        }
        this.image = image;
        tally = new Tally(image);
        this.nodeCount = nodeCount;
        this.memoryBytes = memoryBytes;
        stride = (Math.ceilDiv(memoryBytes, SLACK_BYTES) + 1) * SLACK_BYTES;
        memories = new SparseMemory(stride * nodeCount);
        machine = new Machine(new NodeInstructions(new Text(image), memoryBytes, false), policy, complaints);
    }

    /** Makes a node, once for each id. Its entry point is called with argc, argv and the end of memory. */
    public Node newNode(int id, List<String> arguments) {
        long base = memories.address + stride * Objects.checkIndex(id, nodeCount);
        Node node = new Node(machine, image, id, base, memoryBytes);
        node.tally = counting ? tally : null;
        node.memory.write(Image.DATA_START, image.data());
        int argv = Image.DATA_START - Integer.BYTES * (arguments.size() + 1);
        int top = argv;
        for (int i = 0; i < arguments.size(); i++) {
            byte[] text = (arguments.get(i) + "\0").getBytes(StandardCharsets.UTF_8);
            top -= text.length;
            if (Image.DATA_START - top > MAX_ARGUMENT_BYTES) {
                throw new IllegalArgumentException("the arguments take more than " + MAX_ARGUMENT_BYTES + " bytes");
            }
            node.memory.write(top, text);
            node.memory.writeInt(argv + Integer.BYTES * i, top);
        }
        int[] words = {arguments.size(), argv, (int) memoryBytes};
        top = (top - Integer.BYTES * words.length) & -STACK_ALIGNMENT;
        for (int i = 0; i < words.length; i++) {
            node.memory.writeInt(top + Integer.BYTES * i, words[i]);
        }
        node.sp = (long) top - Integer.BYTES;
        return node;
    }

    /** Has every instruction counted. It is called before the first node is made. */
    public void count() {
        counting = true;
        machine.count();
    }

    /** Adds what has been counted, and the listing, to a profile that has those instructions under no line. */
    public void explain(LaunchProfile profile) {
        long explained = tally.addTo(profile);
        profile.at(Location.UNKNOWN).add(dev.heterodyne.hsa.profile.Counter.INSTRUCTIONS, -explained);
        profile.listing = Disassembler.entriesOf(image).stream()
                .filter(row -> row.location().isKnown())
                .map(row -> new LaunchProfile.Row(row.location(), row.instruction()))
                .toList();
    }

    /** The line of a {@link Node#callSite}. */
    public Location sourceLine(int callSite) {
        return image.rowAt(Integer.toUnsignedLong(callSite)).location();
    }

    /** The memory that a node has used so far, in whole pages. */
    public long touchedBytes(int id) {
        return memories.touched(stride * id, stride);
    }

    /** No node may be running, or be used afterwards. */
    @Override
    public void close() {
        machine.close();
        memories.close();
        tally.close();
    }
}
