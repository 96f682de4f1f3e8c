package dev.heterodyne.ncube.node;

import dev.heterodyne.ncube.isa.Encoding;
import dev.heterodyne.ncube.isa.Flag;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Operation;
import dev.heterodyne.ncube.link.Image;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An image's instructions, each decoded when first needed. Threads race to fill the caches with equal values. */
final class Text {
    /** An instruction, and the address after it. */
    record Decoded(Instruction instruction, long next) {}

    /** How many instructions ahead a flag is followed, on all paths together. */
    private static final int LOOKAHEAD = 48;

    private static final int KNOWN = Flag.ALL + 1;

    private final Image image;
    private final @Nullable Decoded[] decoded;
    private final byte[] liveFlags;

    Text(Image image) {
        this.image = image;
        decoded = new Decoded[image.text().length];
        liveFlags = new byte[decoded.length];
    }

    Decoded at(long address) throws NodeFault {
        Decoded found = find(address);
        if (found == null) {
            throw new NodeFault(
                    image.isInText(address)
                            ? "reserved opcode or addressing mode at 0x" + Long.toHexString(address)
                            : "jump to address 0x" + Long.toHexString(address) + ", where there is no code");
        }
        return found;
    }

    private @Nullable Decoded find(long address) {
        if (!image.isInText(address)) {
            return null;
        }
        int offset = (int) (address - Image.TEXT_START);
        if (decoded[offset] == null) {
            ByteBuffer in = ByteBuffer.wrap(image.text()).position(offset);
            Instruction instruction = Encoding.read(in);
            if (instruction != null) {
                decoded[offset] = new Decoded(instruction, Image.TEXT_START + in.position());
            }
        }
        return decoded[offset];
    }

    /** The flags that the code from an address on may read before it sets them. */
    int liveFlags(long address) {
        if (!image.isInText(address)) {
            return Flag.ALL;
        }
        int offset = (int) (address - Image.TEXT_START);
        if (liveFlags[offset] == 0) {
            liveFlags[offset] = (byte) (KNOWN | follow(address, Flag.ALL, LOOKAHEAD));
        }
        return liveFlags[offset] & Flag.ALL;
    }

    private int follow(long address, int flags, int steps) {
        Decoded here = steps == 0 || flags == 0 ? null : find(address);
        if (here == null) {
            return flags;
        }
        Operation operation = here.instruction.operation();
        int open = flags & ~operation.flagsSet;
        return (flags & operation.flagsRead)
                | switch (operation) {
                    case RET, RETP, REP, REPZ, REPNZ -> open;
                    case JMP, CALL -> follow(here.instruction.fixedTarget(address), open, steps - 1);
                    default ->
                        operation.isConditionalBranch()
                                ? follow(here.instruction.fixedTarget(address), open, steps / 2)
                                        | follow(here.next, open, steps / 2)
                                : follow(here.next, open, steps - 1);
                };
    }
}
