package dev.heterodyne.hsa;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the files that a user names, and words what went wrong with them. */
public final class UserFiles {
    /** The limit for source, binaries and launch files. */
    public static final int MAX_PROGRAM_BYTES = 256 << 20;

    private static final int EXCERPT_LENGTH = 40;

    /** The message names the file and the cause. */
    public static final class UnreadableException extends Exception {
        private UnreadableException(Path file, String cause) {
            super(file + ": " + cause);
        }
    }

    private UserFiles() {}

    /** Reads no further than the limit, so that a device or a huge file is refused quickly. */
    public static byte[] read(Path file, int maxBytes) throws UnreadableException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new UnreadableException(file, "larger than the limit of " + (maxBytes >> 20) + " MiB");
            }
            return bytes;
        } catch (IOException e) {
            throw new UnreadableException(file, cause(e));
        }
    }

    /** The operating system's reason, which some of Java's exceptions leave to their class names. */
    public static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (e instanceof AccessDeniedException) {
            return "Permission denied";
        }
        return String.valueOf(e instanceof FileSystemException named ? named.getReason() : e.getMessage());
    }

    /** A word from a file, made fit for a one-line message. */
    public static String excerpt(String word) {
        var text = new StringBuilder();
        word.codePoints().limit(EXCERPT_LENGTH).forEach(c -> text.appendCodePoint(Character.isISOControl(c) ? '?' : c));
        return text.length() < word.length() ? text + "..." : text.toString();
    }
}
