package dev.heterodyne.opencl;

import java.util.List;

/** The commands that read, write, copy, fill, map and migrate whole ranges of a buffer. */
final class TransferCalls {
    private static final long MAP_READ = 1;
    private static final long MAP_WRITE = 1 << 1;
    private static final long MAP_WRITE_INVALIDATE_REGION = 1 << 2;

    /** CL_MIGRATE_MEM_OBJECT_HOST and CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED. */
    static final long MIGRATION_FLAGS = 0b11;

    /** The filled part doubles up to this size, and is then copied while it stays in the cache. */
    private static final long LARGEST_STEP = 64 << 10;

    private TransferCalls() {}

    static void readOrWrite(CommandType type, Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer buffer = in.buffer(queue);
        boolean blocking = in.flag();
        long offset = in.word();
        long size = in.word();
        long address = buffer.addressOf(offset, size);
        long hostPointer = in.word();
        ClException.require(hostPointer != 0, Status.INVALID_VALUE);
        Command command;
        if (type == CommandType.READ_BUFFER) {
            buffer.requireHostMayRead();
            command = new Copy(type, queue, Host.checked(hostPointer, size, true), address, size);
        } else {
            buffer.requireHostMayWrite();
            command = new Copy(type, queue, address, Host.checked(hostPointer, size, false), size);
        }
        command.uses(buffer);
        queue.enqueue(command, WaitList.read(in, queue), blocking);
    }

    static void copy(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer source = in.buffer(queue);
        Buffer target = in.buffer(queue);
        long sourceOffset = in.word();
        long targetOffset = in.word();
        long size = in.word();
        long from = source.addressOf(sourceOffset, size);
        long to = target.addressOf(targetOffset, size);
        WaitList waitList = WaitList.read(in, queue);
        ClException.require(!source.sharesStorageWith(target) || Math.abs(to - from) >= size, Status.MEM_COPY_OVERLAP);
        Command command = new Copy(CommandType.COPY_BUFFER, queue, to, from, size);
        command.uses(source);
        command.uses(target);
        queue.enqueue(command, waitList, false);
    }

    static void fill(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer buffer = in.buffer(queue);
        byte[] pattern = readPattern(in);
        long offset = in.word();
        long size = in.word();
        ClException.require(
                buffer.contains(offset, size) && (offset | size) % pattern.length == 0, Status.INVALID_VALUE);
        Command command = new Fill(CommandType.FILL_BUFFER, queue, buffer.address() + offset, size, pattern);
        command.uses(buffer);
        queue.enqueue(command, WaitList.read(in, queue), false);
    }

    static byte[] readPattern(Arguments in) throws ClException {
        long pattern = in.word();
        long size = in.word();
        ClException.require(
                pattern != 0 && size > 0 && size <= Device.ALIGNMENT && Long.bitCount(size) == 1, Status.INVALID_VALUE);
        return Host.bytes(pattern, size);
    }

    static void requireMapFlags(long flags) throws ClException {
        ClException.require(
                flags == MAP_WRITE_INVALIDATE_REGION || (flags & ~(MAP_READ | MAP_WRITE)) == 0, Status.INVALID_VALUE);
    }

    static void map(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer buffer = in.buffer(queue);
        boolean blocking = in.flag();
        long flags = in.word();
        long offset = in.word();
        long size = in.word();
        long pointer = buffer.addressOf(offset, size);
        map(new Map(queue, pointer, size, flags != MAP_READ), buffer, flags, pointer, blocking, in);
    }

    /** The rest of a map call, from its wait list on. */
    static void map(Command command, Buffer buffer, long flags, long pointer, boolean blocking, Arguments in)
            throws ClException {
        requireMapFlags(flags);
        if ((flags & MAP_READ) != 0) {
            buffer.requireHostMayRead();
        }
        if ((flags & ~MAP_READ) != 0) {
            buffer.requireHostMayWrite();
        }
        CommandQueue queue = command.queue();
        command.uses(buffer);
        queue.enqueue(command, WaitList.read(in, queue), blocking);
        buffer.addMapping(pointer);
        in.setResult(pointer);
    }

    static void unmap(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Buffer buffer = in.memoryObject(queue);
        long pointer = in.word();
        WaitList waitList = WaitList.read(in, queue);
        buffer.removeMapping(pointer);
        var command = new Command(CommandType.UNMAP_MEM_OBJECT, queue) {
            @Override
            void trace(Tracing tracing) {
                tracing.monitor.unmapped(pointer);
            }
        };
        command.uses(buffer);
        queue.enqueue(command, waitList, false);
    }

    static void migrate(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        List<Buffer> buffers = in.list(Buffer.class, Status.INVALID_VALUE, Status.INVALID_MEM_OBJECT);
        long flags = in.word();
        ClException.require(!buffers.isEmpty() && (flags & ~MIGRATION_FLAGS) == 0, Status.INVALID_VALUE);
        var command = new Command(CommandType.MIGRATE_MEM_OBJECTS, queue);
        for (Buffer buffer : buffers) {
            ClException.require(buffer.context() == queue.context(), Status.INVALID_CONTEXT);
            command.uses(buffer);
        }
        queue.enqueue(command, WaitList.read(in, queue), false);
    }

    /** The size is a multiple of the pattern's. */
    static void repeat(byte[] pattern, long address, long size) {
        Guest guest = Host.guest();
        if (size == 0 || (guest != null && !guest.mayFill(address, size))) {
            return;
        }
        Host.putOwnBytes(address, pattern);
        for (long filled = pattern.length; filled < size; ) {
            long step = Math.min(Math.min(filled, LARGEST_STEP), size - filled);
            Host.move(address + filled, address, step);
            filled += step;
        }
    }

    static final class Copy extends Command {
        private final long to;
        private final long from;
        private final long size;

        Copy(CommandType type, CommandQueue queue, long to, long from, long size) {
            super(type, queue);
            this.to = to;
            this.from = from;
            this.size = size;
        }

        @Override
        void perform() {
            Host.move(to, from, size);
        }

        @Override
        long bytesMoved() {
            return size;
        }

        @Override
        void trace(Tracing tracing) {
            tracing.moving(this, to, from, size);
        }
    }

    static final class Fill extends Command {
        private final long address;
        private final long size;
        private final byte[] pattern;

        Fill(CommandType type, CommandQueue queue, long address, long size, byte[] pattern) {
            super(type, queue);
            this.address = address;
            this.size = size;
            this.pattern = pattern;
        }

        @Override
        void perform() {
            repeat(pattern, address, size);
        }

        @Override
        long bytesMoved() {
            return size;
        }

        @Override
        void trace(Tracing tracing) {
            tracing.monitor.wrote(moment, type().call(), address, size);
        }
    }

    /** The host already shares the buffer's bytes, so only a tool has anything to do. */
    private static final class Map extends Command {
        private final long address;
        private final long size;
        private final boolean forWriting;

        Map(CommandQueue queue, long address, long size, boolean forWriting) {
            super(CommandType.MAP_BUFFER, queue);
            this.address = address;
            this.size = size;
            this.forWriting = forWriting;
        }

        @Override
        void trace(Tracing tracing) {
            tracing.monitor.mapped(address, size, forWriting);
            if (forWriting) {
                tracing.monitor.leftToHost(moment, type().call(), address, size);
            } else {
                tracing.monitor.read(moment, type().call(), address, size);
            }
        }
    }
}
