package dev.heterodyne.analysis.compare;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An executor in a process of its own. Another OpenCL platform brings its own libraries and signal handlers, and may
 * crash on a faulty kernel, none of which the user's program should meet.
 */
public final class RemoteExecutor implements Executor {
    /** The other side's answer: buffers, or why there are none. */
    private record Reply(List<byte[]> buffers, @Nullable String refusal) implements Serializable {}

    /** Makes the executor, in the other process. */
    public interface Opener {
        Executor open() throws NotRepeatable;
    }

    private interface CLibrary extends Library {
        int dup2(int from, int to);
    }

    private record Link(Process process, ObjectOutputStream requests, ObjectInputStream replies) {}

    private final ProcessBuilder command;
    private @Nullable Link link;

    /** The command is to call {@link #serve}. */
    public RemoteExecutor(ProcessBuilder command) {
        this.command = command.redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** Starts the other process unless it is running, and throws if it has no executor. */
    public void connect() throws NotRepeatable {
        exchange(null);
    }

    @Override
    public List<byte[]> run(Replay launch) throws NotRepeatable {
        return exchange(launch);
    }

    private synchronized List<byte[]> exchange(@Nullable Replay launch) throws NotRepeatable {
        Reply reply;
        try {
            if (link == null) {
                Process process = command.start();
                link = new Link(
                        process,
                        new ObjectOutputStream(process.getOutputStream()),
                        new ObjectInputStream(process.getInputStream()));
            }
            send(link.requests(), launch);
            reply = (Reply) link.replies().readObject();
        } catch (IOException | ClassNotFoundException e) {
            if (link != null) {
                link.process().destroyForcibly();
                link = null;
            }
            throw new NotRepeatable("the other executor crashed");
        }
        if (reply.refusal() != null) {
            throw new NotRepeatable(reply.refusal());
        }
        return reply.buffers();
    }

    /** Both ends would otherwise keep every object for the life of the stream. */
    private static void send(ObjectOutputStream out, @Nullable Object message) throws IOException {
        out.reset();
        out.writeObject(message);
        out.flush();
    }

    /** Answers requests on standard input until that ends. */
    public static void serve(Opener opener) throws IOException, ClassNotFoundException {
        var replies = new ObjectOutputStream(new BufferedOutputStream(new FileOutputStream("/dev/stdout", true)));
        replies.flush();
        // What kernels print must not get among the replies.
        Native.load("c", CLibrary.class).dup2(2, 1);
        var requests = new ObjectInputStream(System.in);
        Executor executor = null;
        while (true) {
            try {
                Replay launch = (Replay) requests.readObject();
                executor = executor == null ? opener.open() : executor;
                send(replies, new Reply(launch == null ? List.of() : executor.run(launch), null));
            } catch (NotRepeatable e) {
                send(replies, new Reply(List.of(), e.getMessage()));
            } catch (EOFException e) {
                return;
            }
        }
    }
}
