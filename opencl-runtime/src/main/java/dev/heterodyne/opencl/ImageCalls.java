package dev.heterodyne.opencl;

import dev.heterodyne.compiler.image.ImageFormat;
import dev.heterodyne.compiler.image.ImageLayout;
import dev.heterodyne.compiler.image.ImageShape;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.memory.Region;
import java.util.List;

/** Creating and querying images. */
final class ImageCalls {
    private static final int FORMAT = 0x1110;
    private static final int ELEMENT_SIZE = 0x1111;
    private static final int ROW_PITCH = 0x1112;
    private static final int SLICE_PITCH = 0x1113;
    private static final int WIDTH = 0x1114;
    private static final int HEIGHT = 0x1115;
    private static final int DEPTH = 0x1116;
    private static final int ARRAY_SIZE = 0x1117;
    private static final int BUFFER = 0x1118;
    private static final int NUM_MIP_LEVELS = 0x1119;
    private static final int NUM_SAMPLES = 0x111A;

    /** A flag that only the query of formats takes. Every format is good for every kind of access. */
    private static final long KERNEL_READ_AND_WRITE = 1 << 12;

    private ImageCalls() {}

    /** clCreateImage, clCreateImage2D and clCreateImage3D. */
    static void create(Call call, Arguments in) throws ClException {
        Context context = in.context();
        long flags = in.word();
        ClException.require(context.hasDeviceWith(AgentInfo.Feature.IMAGES), Status.INVALID_OPERATION);
        MemoryFlags.requireValid(flags);
        ImageFormat format = readFormat(in.word());
        ImageDescription description = switch (call) {
            case clCreateImage2D ->
                new ImageDescription(
                        ImageShape.IMAGE2D, in.word(), in.word(), 1, in.word(), 0, 0, Status.INVALID_IMAGE_SIZE);
            case clCreateImage3D ->
                new ImageDescription(
                        ImageShape.IMAGE3D,
                        in.word(),
                        in.word(),
                        in.word(),
                        in.word(),
                        in.word(),
                        0,
                        Status.INVALID_IMAGE_SIZE);
            default -> ImageDescription.read(in.word());
        };
        long hostPointer = in.word();
        ClException.require(call != Call.clCreateImage3D || description.slices() != 1, Status.INVALID_IMAGE_SIZE);
        ClException.require(format.isSupportedFor(description.shape()), Status.IMAGE_FORMAT_NOT_SUPPORTED);
        if (description.source() == 0 && description.shape() != ImageShape.IMAGE1D_BUFFER) {
            in.setResult(withOwnMemory(context, flags, format, description, hostPointer));
            return;
        }
        Buffer source = Handles.find(description.source(), Buffer.class, Status.INVALID_IMAGE_DESCRIPTOR);
        ClException.require(source.context() == context, Status.INVALID_IMAGE_DESCRIPTOR);
        long inherited = MemoryFlags.ofSubBuffer(flags, source.flags());
        ClException.require(hostPointer == 0, Status.INVALID_HOST_PTR);
        ImageLayout layout = description.layOut(format, true);
        in.setResult(new Image(
                source,
                inherited,
                source instanceof Image image
                        ? overImage(image.layout(), layout, description)
                        : overBuffer(source, layout)));
    }

    private static ImageFormat readFormat(long pointer) throws ClException {
        ClException.require(pointer != 0, Status.INVALID_IMAGE_FORMAT_DESCRIPTOR);
        long codes = Host.word(pointer, 0);
        ImageFormat format = ImageFormat.of((int) codes, (int) (codes >>> Integer.SIZE));
        if (format == null) {
            throw new ClException(Status.INVALID_IMAGE_FORMAT_DESCRIPTOR);
        }
        return format;
    }

    /** The two fields of a {@code cl_image_format}. */
    private static long wordOf(ImageFormat format) {
        return format.order().code() | (long) format.type().code() << Integer.SIZE;
    }

    private static Image withOwnMemory(
            Context context, long flags, ImageFormat format, ImageDescription description, long hostPointer)
            throws ClException {
        boolean uses = (flags & MemoryFlags.USE_HOST_PTR) != 0;
        boolean copies = (flags & MemoryFlags.COPY_HOST_PTR) != 0;
        ClException.require((uses || copies) == (hostPointer != 0), Status.INVALID_HOST_PTR);
        ImageLayout inHost = description.layOut(format, hostPointer != 0);
        ImageLayout layout = uses ? inHost : inHost.packed();
        ClException.require(
                inHost.packed().bytes() <= BufferCalls.largestIn(context), Status.MEM_OBJECT_ALLOCATION_FAILURE);
        if (uses) {
            Host.checked(hostPointer, layout.bytes(), false);
        } else if (copies) {
            whole(inHost, hostPointer).checked(false);
        }
        Region region = uses
                ? context.platform().memory().adopt(hostPointer, layout.bytes())
                : BufferCalls.allocate(context, layout.bytes());
        if (copies) {
            whole(layout, region.base()).copyFrom(whole(inHost, hostPointer));
        }
        return new Image(context, flags == 0 ? MemoryFlags.READ_WRITE : flags, region, layout);
    }

    private static Box whole(ImageLayout layout, long address) {
        long row = layout.packed().rowPitch();
        return new Box(address, row, layout.height(), layout.slices(), layout.rowPitch(), layout.slicePitch());
    }

    private static ImageLayout overBuffer(Buffer buffer, ImageLayout layout) throws ClException {
        boolean isRow = layout.shape() == ImageShape.IMAGE1D_BUFFER;
        ClException.require(
                buffer.type() == Buffer.TYPE && (isRow || layout.shape() == ImageShape.IMAGE2D),
                Status.INVALID_IMAGE_DESCRIPTOR);
        ImageLayout result = isRow ? layout.packed() : layout;
        ClException.require(result.bytes() <= buffer.size(), Status.INVALID_IMAGE_SIZE);
        ClException.require(
                isRow || buffer.address() % layout.format().pixelBytes() == 0, Status.INVALID_IMAGE_FORMAT_DESCRIPTOR);
        return result;
    }

    private static ImageLayout overImage(ImageLayout old, ImageLayout layout, ImageDescription description)
            throws ClException {
        ClException.require(
                old.shape() == ImageShape.IMAGE2D && layout.shape() == ImageShape.IMAGE2D,
                Status.INVALID_IMAGE_DESCRIPTOR);
        ClException.require(
                layout.format().mayView(old.format())
                        && layout.width() == old.width()
                        && layout.height() == old.height()
                        && (description.rowPitch() == 0 || description.rowPitch() == old.rowPitch()),
                Status.INVALID_IMAGE_FORMAT_DESCRIPTOR);
        return new ImageLayout(
                old.shape(), layout.format(), old.width(), old.height(), 1, old.rowPitch(), old.slicePitch());
    }

    static void getSupportedFormats(Arguments in) throws ClException {
        boolean supported = in.context().hasDeviceWith(AgentInfo.Feature.IMAGES);
        MemoryFlags.requireValid(in.word() & ~KERNEL_READ_AND_WRITE);
        ImageShape shape = ImageShape.of(in.integer());
        long capacity = in.count();
        long array = in.word();
        long countPointer = in.word();
        if (shape == null || (array != 0 && capacity == 0)) {
            throw new ClException(Status.INVALID_VALUE);
        }
        List<ImageFormat> formats = supported ? ImageFormat.supportedFor(shape) : List.of();
        for (int i = 0; array != 0 && i < Math.min(capacity, formats.size()); i++) {
            Host.putWord(array, i, wordOf(formats.get(i)));
        }
        if (countPointer != 0) {
            Host.putInt(countPointer, 0, formats.size());
        }
    }

    static void getInfo(Arguments in) throws ClException {
        Image image = Image.named(in.word());
        int name = in.integer();
        Answer answer = in.answer();
        ImageLayout layout = image.layout();
        ImageShape shape = layout.shape();
        switch (name) {
            case FORMAT -> answer.words(wordOf(layout.format()));
            case ELEMENT_SIZE -> answer.words(layout.format().pixelBytes());
            case ROW_PITCH -> answer.words(layout.rowPitch());
            case SLICE_PITCH -> answer.words(image.reportedSlicePitch());
            case WIDTH -> answer.words(layout.width());
            case HEIGHT -> answer.words(shape.axes() > 1 ? layout.height() : 0);
            case DEPTH -> answer.words(shape == ImageShape.IMAGE3D ? layout.slices() : 0);
            case ARRAY_SIZE -> answer.words(shape.isArray() ? layout.slices() : 0);
            case BUFFER -> answer.object(image.parent() instanceof Image ? null : image.parent());
            case NUM_MIP_LEVELS, NUM_SAMPLES -> answer.integer(0);
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }
}
