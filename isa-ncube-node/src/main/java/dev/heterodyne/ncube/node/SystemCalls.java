package dev.heterodyne.ncube.node;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The traps of the C library: the host's files, and the modelled clock. Their numbers are our own, and are repeated in
 * system.h. A call that fails gives the negative of Linux's error number. Only node 0 has the standard input.
 */
public final class SystemCalls implements AutoCloseable {
    /** Traps from here on are for others to serve. */
    public static final int LIMIT = 64;

    /** Takes a status, and the text of a fault or null. A node sees to this one itself. */
    static final int EXIT = 32;

    private static final int OPEN = 33;
    private static final int CLOSE = 34;
    private static final int READ = 35;
    private static final int WRITE = 36;
    private static final int SEEK = 37;
    private static final int TRUNCATE = 38;
    private static final int UNLINK = 39;
    private static final int RENAME = 40;
    private static final int CLOCK = 41;
    private static final int SLEEP = 42;
    private static final int ENVIRONMENT = 43;
    private static final int TEMPORARY = 44;

    private static final int O_WRONLY = 0x1;
    private static final int O_RDWR = 0x2;
    private static final int O_CREAT = 0x40;
    private static final int O_EXCL = 0x80;
    private static final int O_TRUNC = 0x200;
    private static final int O_APPEND = 0x400;

    private static final int ENOENT = 2;
    private static final int EIO = 5;
    private static final int EBADF = 9;
    private static final int EACCES = 13;
    private static final int EEXIST = 17;
    private static final int EISDIR = 21;
    private static final int EINVAL = 22;
    private static final int EMFILE = 24;
    private static final int ESPIPE = 29;

    private static final int FIRST_FILE = 3;
    private static final int FILES_OF_A_NODE = 256;
    /** A longer transfer is cut short, which callers of read and write have to expect. */
    private static final int LONGEST_TRANSFER = 1 << 24;

    private static final double LONGEST_SLEEP_SECONDS = 1e7;

    private final InputStream in;
    private final OutputStream out;
    private final OutputStream err;
    private final double clockHz;
    private final Map<Descriptor, FileChannel> files = new HashMap<>();
    /** The files that are open for reading and appending, which no channel can be. */
    private final Set<Descriptor> appending = new HashSet<>();

    private record Descriptor(int node, int number) {}

    public SystemCalls(InputStream in, OutputStream out, OutputStream err, double clockHz) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.clockHz = clockHz;
    }

    /** Serves the trap that a node has stopped at, and sets its result. Returns how many bytes it read or wrote. */
    public synchronized int serve(Node node) throws NodeFault {
        try {
            switch (node.trap()) {
                case CLOCK -> node.setResult(node.cycles / clockHz);
                case SLEEP -> {
                    double seconds = node.argument(0) + node.argument(1) * 1e-9;
                    node.cycles += (long) (Math.clamp(seconds, 0, LONGEST_SLEEP_SECONDS) * clockHz);
                }
                default -> node.setResult(perform(node));
            }
        } catch (NoSuchFileException | InvalidPathException _) {
            node.setResult(-ENOENT);
        } catch (AccessDeniedException _) {
            node.setResult(-EACCES);
        } catch (FileAlreadyExistsException _) {
            node.setResult(-EEXIST);
        } catch (java.nio.channels.NonReadableChannelException | java.nio.channels.NonWritableChannelException _) {
            node.setResult(-EBADF);
        } catch (IOException _) {
            node.setResult(-EIO);
        }
        return node.trap() == READ || node.trap() == WRITE ? Math.max((int) node.r0, 0) : 0;
    }

    private int perform(Node node) throws IOException {
        return switch (node.trap()) {
            case OPEN -> open(node, path(node, 0), node.argument(1));
            case TEMPORARY -> {
                Path path = Files.createTempFile("heterodyne-node", null);
                int result = open(node, path, O_RDWR);
                Files.delete(path);
                yield result;
            }
            case CLOSE, READ, WRITE, SEEK, TRUNCATE -> {
                Descriptor descriptor = new Descriptor(node.id, node.argument(0));
                FileChannel file = files.get(descriptor);
                yield file == null ? onStream(node, descriptor.number) : onFile(node, descriptor, file);
            }
            case UNLINK -> {
                Files.delete(path(node, 0));
                yield 0;
            }
            case RENAME -> {
                Files.move(path(node, 0), path(node, 1), StandardCopyOption.ATOMIC_MOVE);
                yield 0;
            }
            case ENVIRONMENT -> environment(node);
            default -> throw new NodeFault("there is no TRAP " + node.trap());
        };
    }

    private static Path path(Node node, int argument) throws NoSuchFileException {
        String name = node.memory.readString(node.argument(argument));
        if (name.isEmpty()) {
            throw new NoSuchFileException(name);
        }
        return Path.of(name);
    }

    private int open(Node node, Path path, int flags) throws IOException {
        int number = FIRST_FILE;
        while (files.containsKey(new Descriptor(node.id, number))) {
            number++;
        }
        if (number == FILES_OF_A_NODE || Files.isDirectory(path)) {
            return number == FILES_OF_A_NODE ? -EMFILE : -EISDIR;
        }
        Set<OpenOption> options = new HashSet<>();
        if ((flags & O_WRONLY) == 0) {
            options.add(StandardOpenOption.READ);
        }
        if ((flags & (O_WRONLY | O_RDWR)) != 0) {
            options.add(StandardOpenOption.WRITE);
        }
        if ((flags & O_CREAT) != 0) {
            options.add((flags & O_EXCL) != 0 ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
        }
        if ((flags & O_TRUNC) != 0) {
            options.add(StandardOpenOption.TRUNCATE_EXISTING);
        }
        Descriptor descriptor = new Descriptor(node.id, number);
        files.put(descriptor, FileChannel.open(path, options));
        if ((flags & O_APPEND) != 0) {
            appending.add(descriptor);
        }
        return number;
    }

    private int onStream(Node node, int number) throws IOException {
        if (number < 0 || number >= FIRST_FILE) {
            return -EBADF;
        } else if (node.trap() == WRITE && number != 0) {
            OutputStream stream = number == 1 ? out : err;
            stream.write(outgoing(node));
            stream.flush();
            return length(node);
        } else if (node.trap() == READ && number == 0) {
            return node.id == 0 ? readLine(node) : 0;
        }
        return node.trap() == CLOSE ? 0 : node.trap() == SEEK ? -ESPIPE : -EBADF;
    }

    /** A line at a time, so that modelled time does not depend on how the host's pipe cut the input. */
    private int readLine(Node node) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int c = 0; c != '\n' && line.size() < length(node) && (c = in.read()) >= 0; ) {
            line.write(c);
        }
        node.memory.write(node.argument(1), line.toByteArray());
        return line.size();
    }

    private static int length(Node node) {
        return (int) Math.min(Integer.toUnsignedLong(node.argument(2)), LONGEST_TRANSFER);
    }

    private static byte[] outgoing(Node node) {
        return node.memory.read(node.argument(1), length(node));
    }

    private int onFile(Node node, Descriptor descriptor, FileChannel file) throws IOException {
        switch (node.trap()) {
            case READ -> {
                ByteBuffer bytes = ByteBuffer.allocate(length(node));
                file.read(bytes);
                node.memory.write(node.argument(1), Arrays.copyOf(bytes.array(), bytes.position()));
                return bytes.position();
            }
            case WRITE -> {
                if (appending.contains(descriptor)) {
                    file.position(file.size());
                }
                return file.write(ByteBuffer.wrap(outgoing(node)));
            }
            case SEEK -> {
                int whence = node.argument(2);
                long position = node.argument(1) + (whence == 0 ? 0 : whence == 1 ? file.position() : file.size());
                if (position < 0 || position > Integer.MAX_VALUE) {
                    return -EINVAL;
                }
                return (int) file.position(position).position();
            }
            case TRUNCATE -> {
                long size = Integer.toUnsignedLong(node.argument(1));
                if (size > file.size()) {
                    file.write(ByteBuffer.allocate(1), size - 1);
                }
                file.truncate(size);
                return 0;
            }
            default -> {
                files.remove(descriptor);
                appending.remove(descriptor);
                file.close();
                return 0;
            }
        }
    }

    /** Takes a name, a buffer and its size. Gives the size that the value needs, and copies it if it fits. */
    private static int environment(Node node) {
        String value = System.getenv(node.memory.readString(node.argument(0)));
        if (value == null) {
            return -ENOENT;
        }
        byte[] bytes = (value + "\0").getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= node.argument(2)) {
            node.memory.write(node.argument(1), bytes);
        }
        return bytes.length;
    }

    /** Closes the files that nodes have left open. */
    @Override
    public synchronized void close() {
        try {
            for (FileChannel file : files.values()) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            files.clear();
        }
    }
}
