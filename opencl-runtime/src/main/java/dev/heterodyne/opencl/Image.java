package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.image.ImageLayout;
import dev.heterodyne.compiler.image.ImageShape;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An image. Its pixels lie in rows and slices, in its own memory or in that of the object that it was made from. */
final class Image extends Buffer {
    private final ImageLayout layout;

    /** Made when the image is first given to a kernel. */
    private @Nullable Region descriptor;

    Image(Context context, long flags, Region region, ImageLayout layout) {
        super(context, flags, region);
        this.layout = layout;
    }

    Image(Buffer parent, long flags, ImageLayout layout) {
        super(parent, flags, 0, layout.bytes());
        this.layout = layout;
    }

    static Image named(long handle) throws ClException {
        return Handles.find(handle, Image.class, Status.INVALID_MEM_OBJECT);
    }

    @Override
    int type() {
        return layout.shape().code();
    }

    ImageLayout layout() {
        return layout;
    }

    /** The bytes of a region, at their addresses. The origin and the region are in pixels, as a call gives them. */
    Box boxAt(long[] origin, long[] region) throws ClException {
        long[] first = withLayersLast(origin);
        long[] count = withLayersLast(region);
        long[] sizes = {layout.width(), layout.height(), layout.slices()};
        for (int i = 0; i < sizes.length; i++) {
            ClException.require(first[i] >= 0 && count[i] > 0 && count[i] <= sizes[i] - first[i], Status.INVALID_VALUE);
        }
        int pixel = layout.format().pixelBytes();
        long start = address() + first[0] * pixel + first[1] * layout.rowPitch() + first[2] * layout.slicePitch();
        return new Box(start, count[0] * pixel, count[1], count[2], layout.rowPitch(), layout.slicePitch());
    }

    private long[] withLayersLast(long[] triple) {
        return layout.shape() == ImageShape.IMAGE1D_ARRAY ? new long[] {triple[0], triple[2], triple[1]} : triple;
    }

    /** The slice pitch as the API tells it. */
    long reportedSlicePitch() {
        return layout.shape().hasSlices() ? layout.slicePitch() : 0;
    }

    /** Writes the image into a kernarg block, if it suits the argument. */
    synchronized void passAs(KernelSignature.Argument argument, ByteBuffer kernarg) throws ClException {
        List<String> declared = List.of(argument.qualifiers().split(" ", -1));
        long forbidden = (declared.contains("write_only") ? 0 : MemoryFlags.WRITE_ONLY)
                | (declared.contains("read_only") ? 0 : MemoryFlags.READ_ONLY);
        ClException.require(
                (flags() & forbidden) == 0 && ImageShape.named(declared.getLast()) == layout.shape(),
                Status.INVALID_ARG_VALUE);
        byte[] fields = layout.describe(address());
        if (descriptor == null) {
            try {
                descriptor = context().platform().memory().allocateReadOnly(fields.length, Long.BYTES);
            } catch (OutOfGuestMemoryException _) {
                throw new ClException(Status.OUT_OF_RESOURCES);
            }
            Host.putOwnBytes(descriptor.base(), fields);
        }
        kernarg.putLong(argument.offset(), descriptor.base()).put(argument.offset() + Long.BYTES, fields);
    }

    @Override
    synchronized void dispose() {
        if (descriptor != null) {
            context().platform().memory().release(descriptor);
        }
        super.dispose();
    }
}
