package dev.heterodyne.analysis.compare;

import dev.heterodyne.compiler.KernelSignature;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first element in which one launch's two results differ.
 *
 * @param launch counts the launches of a process from one
 * @param element counts from where the argument points, in the type that it points to
 * @param lane within a vector
 * @param count how many scalars of the buffer differ
 */
public record Difference(
        long launch,
        String kernel,
        int argument,
        String name,
        long element,
        int lane,
        String ours,
        String theirs,
        long count)
        implements Serializable {
    /** Null if the results agree. */
    static @Nullable Difference find(long launch, Capture capture, List<byte[]> theirs, Tolerance tolerance) {
        List<byte[]> ours = capture.contents();
        List<Replay.Argument> arguments = capture.replay.arguments();
        for (int i = 0; i < arguments.size(); i++) {
            KernelSignature.Argument declared = capture.signature.arguments().get(i);
            if (!(arguments.get(i) instanceof Replay.Pointer pointer)) {
                continue;
            }
            ByteBuffer here = ByteBuffer.wrap(ours.get(pointer.buffer())).order(ByteOrder.LITTLE_ENDIAN);
            ByteBuffer there = ByteBuffer.wrap(theirs.get(pointer.buffer())).order(ByteOrder.LITTLE_ENDIAN);
            Elements type = Elements.of(declared.typeName());
            int end = here.equals(there) ? 0 : endOf(pointer, arguments, here.capacity());
            double bound = tolerance.absoluteFor(type, there, pointer.offset(), Math.max(end, pointer.offset()));
            int first = -1;
            long count = 0;
            for (int at = pointer.offset(); at <= end - type.bytes(); at += type.bytes()) {
                boolean agrees = type.isPadding((at - pointer.offset()) / type.bytes())
                        || tolerance.accepts(type, type.bitsAt(here, at), type.bitsAt(there, at), bound);
                if (!agrees && count++ == 0) {
                    first = at;
                }
            }
            if (count > 0) {
                int scalar = (first - pointer.offset()) / type.bytes();
                return new Difference(
                        launch,
                        capture.signature.name(),
                        i,
                        declared.name(),
                        scalar / type.room(),
                        scalar % type.room(),
                        type.format(type.bitsAt(here, first)),
                        type.format(type.bitsAt(there, first)),
                        count);
            }
        }
        return null;
    }

    /** Where the next argument that points into the same allocation takes over. */
    private static int endOf(Replay.Pointer pointer, List<Replay.Argument> arguments, int size) {
        int end = size;
        for (Replay.Argument argument : arguments) {
            if (argument instanceof Replay.Pointer other
                    && other.buffer() == pointer.buffer()
                    && other.offset() > pointer.offset()) {
                end = Math.min(end, other.offset());
            }
        }
        return end;
    }

    public String message() {
        return "launch " + launch + ", kernel " + kernel + ": argument " + argument + " (" + name
                + ") differs at element " + element
                + (lane > 0 ? ", lane " + lane : "") + ": " + ours + " here, " + theirs + " there"
                + (count > 1 ? " (and " + (count - 1) + " more)" : "");
    }
}
