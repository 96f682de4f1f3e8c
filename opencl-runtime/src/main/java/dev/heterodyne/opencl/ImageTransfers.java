package dev.heterodyne.opencl;

import dev.heterodyne.compiler.image.ChannelOrder;
import dev.heterodyne.compiler.image.ImageShape;

/** The commands that read, write, copy, fill and map a region of an image. */
final class ImageTransfers {
    private static final int COLOR_COMPONENTS = 4;

    private ImageTransfers() {}

    static void readOrWrite(CommandType type, Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Image image = image(in, queue);
        boolean blocking = in.flag();
        Box inImage = image.boxAt(in.triple(), in.triple());
        long rowPitch = in.word();
        long slicePitch = in.word();
        long hostPointer = in.word();
        ClException.require(hostPointer != 0, Status.INVALID_VALUE);
        // Slices have no meaning for the other shapes, and programs pass all kinds of pitches for them.
        ImageShape shape = image.layout().shape();
        Box inHost =
                alike(inImage, 0, rowPitch, shape.hasSlices() ? slicePitch : 0).movedBy(hostPointer);
        Command command;
        if (type == CommandType.READ_IMAGE) {
            image.requireHostMayRead();
            command = new RectangleCalls.Copy(type, queue, inHost.checked(true), inImage);
        } else {
            image.requireHostMayWrite();
            command = new RectangleCalls.Copy(type, queue, inImage, inHost.checked(false));
        }
        command.uses(image);
        queue.enqueue(command, WaitList.read(in, queue), blocking);
    }

    static void copy(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Image source = image(in, queue);
        Image target = image(in, queue);
        ClException.require(source.layout().format().equals(target.layout().format()), Status.IMAGE_FORMAT_MISMATCH);
        long[] sourceOrigin = in.triple();
        long[] targetOrigin = in.triple();
        long[] region = in.triple();
        enqueueCopy(
                CommandType.COPY_IMAGE,
                in,
                queue,
                new Side(target, target.boxAt(targetOrigin, region)),
                new Side(source, source.boxAt(sourceOrigin, region)));
    }

    static void copyToBuffer(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Image image = image(in, queue);
        Buffer buffer = otherThanSourceOf(image, in.buffer(queue));
        Box from = image.boxAt(in.triple(), in.triple());
        Box to = RectangleCalls.placeIn(buffer, alike(from, in.word(), 0, 0));
        enqueueCopy(CommandType.COPY_IMAGE_TO_BUFFER, in, queue, new Side(buffer, to), new Side(image, from));
    }

    static void copyFromBuffer(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer buffer = in.buffer(queue);
        Image image = image(in, queue);
        otherThanSourceOf(image, buffer);
        long offset = in.word();
        Box to = image.boxAt(in.triple(), in.triple());
        Box from = RectangleCalls.placeIn(buffer, alike(to, offset, 0, 0));
        enqueueCopy(CommandType.COPY_BUFFER_TO_IMAGE, in, queue, new Side(image, to), new Side(buffer, from));
    }

    private static Buffer otherThanSourceOf(Image image, Buffer buffer) throws ClException {
        ClException.require(
                image.layout().shape() != ImageShape.IMAGE1D_BUFFER || image.parent() != buffer,
                Status.INVALID_MEM_OBJECT);
        return buffer;
    }

    private record Side(Buffer object, Box box) {}

    private static void enqueueCopy(CommandType type, Arguments in, CommandQueue queue, Side to, Side from)
            throws ClException {
        WaitList waitList = WaitList.read(in, queue);
        ClException.require(
                !from.object.sharesStorageWith(to.object) || !from.box.overlaps(to.box), Status.MEM_COPY_OVERLAP);
        Command command = new RectangleCalls.Copy(type, queue, to.box, from.box);
        command.uses(from.object);
        command.uses(to.object);
        queue.enqueue(command, waitList, false);
    }

    static void fill(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Image image = image(in, queue);
        long pointer = in.word();
        ClException.require(pointer != 0, Status.INVALID_VALUE);
        Box box = image.boxAt(in.triple(), in.triple());
        int[] color = new int[COLOR_COMPONENTS];
        // The colour of a depth image is one float.
        int given = image.layout().format().order() == ChannelOrder.DEPTH ? 1 : color.length;
        for (int i = 0; i < given; i++) {
            color[i] = Host.integer(pointer, i);
        }
        Command command = new Fill(queue, box, image.layout().format().pixelOf(color));
        command.uses(image);
        queue.enqueue(command, WaitList.read(in, queue), false);
    }

    static void map(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Image image = image(in, queue);
        boolean blocking = in.flag();
        long flags = in.word();
        Box box = image.boxAt(in.triple(), in.triple());
        long rowPitchPointer = in.word();
        long slicePitchPointer = in.word();
        ClException.require(
                rowPitchPointer != 0 && (slicePitchPointer != 0 || image.reportedSlicePitch() == 0),
                Status.INVALID_VALUE);
        TransferCalls.map(new Command(CommandType.MAP_IMAGE, queue), image, flags, box.start(), blocking, in);
        Host.putWord(rowPitchPointer, 0, box.rowPitch());
        if (slicePitchPointer != 0) {
            Host.putWord(slicePitchPointer, 0, image.reportedSlicePitch());
        }
    }

    private static Image image(Arguments in, CommandQueue queue) throws ClException {
        if (in.memoryObject(queue) instanceof Image image) {
            return image;
        }
        throw new ClException(Status.INVALID_MEM_OBJECT);
    }

    /** As many rows, of the same length, at an offset and with other pitches. */
    private static Box alike(Box box, long offset, long rowPitch, long slicePitch) throws ClException {
        return Box.of(
                new long[] {offset, 0, 0}, new long[] {box.width(), box.rows(), box.slices()}, rowPitch, slicePitch);
    }

    private static final class Fill extends Command {
        private final Box box;
        private final byte[] pixel;

        Fill(CommandQueue queue, Box box, byte[] pixel) {
            super(CommandType.FILL_IMAGE, queue);
            this.box = box;
            this.pixel = pixel;
        }

        @Override
        void perform() {
            TransferCalls.repeat(pixel, box.start(), box.width());
            for (long row = 1; row < box.rowCount(); row++) {
                Host.move(box.rowStart(row), box.start(), box.width());
            }
        }
    }
}
