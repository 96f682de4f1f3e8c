package dev.heterodyne.opencl;

/** The commands that read, write and copy rectangular parts of a buffer. */
final class RectangleCalls {
    private RectangleCalls() {}

    static void readOrWrite(CommandType type, Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer buffer = in.buffer(queue);
        boolean blocking = in.flag();
        long[] bufferOrigin = in.triple();
        long[] hostOrigin = in.triple();
        long[] region = in.triple();
        Box inBuffer = placeIn(buffer, Box.of(bufferOrigin, region, in.word(), in.word()));
        Box inHost = Box.of(hostOrigin, region, in.word(), in.word());
        long hostPointer = in.word();
        ClException.require(hostPointer != 0, Status.INVALID_VALUE);
        Command command;
        if (type == CommandType.READ_BUFFER_RECT) {
            buffer.requireHostMayRead();
            command = new Copy(type, queue, inHost.movedBy(hostPointer).checked(true), inBuffer);
        } else {
            buffer.requireHostMayWrite();
            command =
                    new Copy(type, queue, inBuffer, inHost.movedBy(hostPointer).checked(false));
        }
        command.uses(buffer);
        queue.enqueue(command, WaitList.read(in, queue), blocking);
    }

    static void copy(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer source = in.buffer(queue);
        Buffer target = in.buffer(queue);
        long[] sourceOrigin = in.triple();
        long[] targetOrigin = in.triple();
        long[] region = in.triple();
        Box from = placeIn(source, Box.of(sourceOrigin, region, in.word(), in.word()));
        Box to = placeIn(target, Box.of(targetOrigin, region, in.word(), in.word()));
        WaitList waitList = WaitList.read(in, queue);
        ClException.require(
                source != target || from.rowPitch() == to.rowPitch() || from.slicePitch() == to.slicePitch(),
                Status.INVALID_VALUE);
        ClException.require(!source.sharesStorageWith(target) || !from.overlaps(to), Status.MEM_COPY_OVERLAP);
        Command command = new Copy(CommandType.COPY_BUFFER_RECT, queue, to, from);
        command.uses(source);
        command.uses(target);
        queue.enqueue(command, waitList, false);
    }

    static Box placeIn(Buffer buffer, Box box) throws ClException {
        ClException.require(buffer.contains(box.start(), box.span()), Status.INVALID_VALUE);
        return box.movedBy(buffer.address());
    }

    static final class Copy extends Command {
        private final Box to;
        private final Box from;

        Copy(CommandType type, CommandQueue queue, Box to, Box from) {
            super(type, queue);
            this.to = to;
            this.from = from;
        }

        @Override
        void perform() {
            to.copyFrom(from);
        }

        @Override
        long bytesMoved() {
            return to.rowCount() * to.width();
        }

        @Override
        void trace(Tracing tracing) {
            for (long row = 0; row < to.rowCount(); row++) {
                tracing.moving(this, to.rowStart(row), from.rowStart(row), to.width());
            }
        }
    }
}
