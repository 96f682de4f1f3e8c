package dev.heterodyne.analysis.compare;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostAccess;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.Region;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Turns a packet that is about to run into a {@link Replay}, and remembers where its buffers are. */
final class Capture {
    /** A buffer is one Java array, and several copies of it are alive at once. */
    private static final long MOST_BYTES = 256L << 20;

    final KernelSignature signature;
    final Replay replay;
    private final AddressSpace memory;
    private final List<Region> regions = new ArrayList<>();

    Capture(AddressSpace memory, KnownKernel kernel, KernelDispatch packet) throws NotRepeatable {
        this.memory = memory;
        signature = kernel.signature();
        Region kernarg = memory.find(packet.kernargAddress());
        if (kernarg == null || kernarg.end() - packet.kernargAddress() < kernel.kernargBytes()) {
            throw new NotRepeatable("its arguments lie outside every allocation");
        }
        ByteBuffer block = ByteBuffer.wrap(bytesOf(new Region(packet.kernargAddress(), kernel.kernargBytes(), false)))
                .order(ByteOrder.LITTLE_ENDIAN);
        List<Replay.Argument> arguments = new ArrayList<>();
        for (KernelSignature.Argument argument : signature.arguments()) {
            arguments.add(read(argument, block, packet));
        }
        if (regions.stream().mapToLong(Region::size).sum() > MOST_BYTES) {
            throw new NotRepeatable("its buffers take more than " + (MOST_BYTES >> 20) + " MiB");
        }
        long[] offset = {block.getLong(0), block.getLong(Long.BYTES), block.getLong(2 * Long.BYTES)};
        long[] global = {
            Integer.toUnsignedLong(packet.gridX()),
            Integer.toUnsignedLong(packet.gridY()),
            Integer.toUnsignedLong(packet.gridZ())
        };
        long[] local = {packet.groupX(), packet.groupY(), packet.groupZ()};
        replay = new Replay(
                kernel.binary(),
                kernel.recipe(),
                signature.name(),
                packet.dimensions(),
                offset,
                global,
                local,
                arguments,
                contents());
        if (packet.hostAccess() != HostAccess.NONE) {
            requireNoPointers(new MemoryView(memory, packet.hostAccess()));
        }
    }

    private static byte[] bytesOf(Region region) {
        return region.segment().toArray(ValueLayout.JAVA_BYTE);
    }

    /** What the buffers hold now. */
    List<byte[]> contents() {
        return regions.stream().map(Capture::bytesOf).toList();
    }

    private Replay.Argument read(KernelSignature.Argument argument, ByteBuffer block, KernelDispatch packet)
            throws NotRepeatable {
        int at = argument.offset();
        return switch (argument.kind()) {
            case VALUE -> {
                byte[] value = new byte[argument.size()];
                block.get(at, value);
                yield new Replay.Value(value, false);
            }
            case LOCAL -> new Replay.Local(endOfLocal(block.getInt(at), block, packet) - block.getInt(at));
            case GLOBAL, CONSTANT ->
                block.getLong(at) == 0 ? new Replay.Value(new byte[Long.BYTES], true) : pointer(block.getLong(at));
            case PIPE, IMAGE, SAMPLER, QUEUE ->
                throw new NotRepeatable("it takes a pipe, an image, a sampler or a queue");
        };
    }

    private int endOfLocal(int start, ByteBuffer block, KernelDispatch packet) {
        return signature.arguments().stream()
                .filter(other -> other.kind() == KernelSignature.Kind.LOCAL)
                .mapToInt(other -> block.getInt(other.offset()))
                .filter(offset -> offset > start)
                .min()
                .orElse(packet.groupBytes());
    }

    private Replay.Pointer pointer(long address) throws NotRepeatable {
        Region region = memory.find(address);
        if (region == null) {
            throw new NotRepeatable("it is given the host's own memory, whose extent is not known");
        }
        if (!regions.contains(region)) {
            if (regions.stream().anyMatch(other -> other.base() < region.end() && region.base() < other.end())) {
                throw new NotRepeatable("two of its buffers overlap");
            }
            regions.add(region);
        }
        return new Replay.Pointer(regions.indexOf(region), (int) (address - region.base()));
    }

    /** A copy of a pointer would lead nowhere in the other executor. */
    private void requireNoPointers(MemoryView reachable) throws NotRepeatable {
        for (byte[] buffer : replay.buffers()) {
            ByteBuffer words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
            while (words.remaining() >= Long.BYTES) {
                long word = words.getLong();
                if (word >> Integer.SIZE != 0 && word >>> 47 == 0 && reachable.find(word) != null) {
                    throw new NotRepeatable("a buffer holds what looks like a shared pointer");
                }
            }
        }
    }
}
