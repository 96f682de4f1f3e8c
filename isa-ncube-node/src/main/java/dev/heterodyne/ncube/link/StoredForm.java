package dev.heterodyne.ncube.link;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Location;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * How images and libraries are stored: an eight-byte magic, a byte for the version, and a gzip stream, which brings a
 * checksum. In that, numbers are big-endian words, and byte strings, UTF-8 texts and lists start with their lengths.
 */
final class StoredForm {
    private static final int VERSION = 1;
    private static final int MAGIC_BYTES = 8;

    /** Writes one item. */
    interface Writer<T> {
        void write(DataOutputStream out, T item) throws IOException;
    }

    /** Reads one item. */
    interface Reader<T> {
        T read(DataInputStream in) throws IOException;
    }

    private StoredForm() {}

    static boolean startsWith(byte[] bytes, String magic) {
        return bytes.length > MAGIC_BYTES
                && new String(bytes, 0, MAGIC_BYTES, StandardCharsets.ISO_8859_1).equals(magic);
    }

    static <T> byte[] pack(String magic, T whole, Writer<T> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(magic.getBytes(StandardCharsets.ISO_8859_1));
        bytes.write(VERSION);
        try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
            writer.write(out, whole);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Fails with a message that can follow the name of the file. */
    static <T> T unpack(String magic, byte[] bytes, Reader<T> reader) throws CompileException {
        if (!startsWith(bytes, magic)) {
            throw new CompileException("is not compiled for the nCUBE");
        } else if (bytes[MAGIC_BYTES] != VERSION) {
            throw new CompileException("has format version " + Byte.toUnsignedInt(bytes[MAGIC_BYTES])
                    + ", and this release reads " + VERSION);
        }
        var packed = new ByteArrayInputStream(bytes, MAGIC_BYTES + 1, bytes.length - MAGIC_BYTES - 1);
        try (var in = new DataInputStream(new BufferedInputStream(new GZIPInputStream(packed)))) {
            T whole = reader.read(in);
            if (in.read() >= 0) {
                throw new IOException("it goes on after its end");
            }
            return whole;
        } catch (IOException e) {
            throw new CompileException("is damaged: " + (e instanceof EOFException ? "it ends early" : e.getMessage()));
        }
    }

    static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] readBytes(DataInputStream in) throws IOException {
        int length = readCount(in);
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    static int readCount(DataInputStream in) throws IOException {
        int count = in.readInt();
        if (count < 0) {
            throw new IOException("a length is negative");
        }
        return count;
    }

    static void writeText(DataOutputStream out, String text) throws IOException {
        writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
    }

    static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    static <T> void writeList(DataOutputStream out, Collection<T> items, Writer<T> writer) throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(out, item);
        }
    }

    static <T> List<T> readList(DataInputStream in, Reader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = readCount(in); left > 0; left--) {
            items.add(reader.read(in));
        }
        return items;
    }

    static void writeRow(DataOutputStream out, Row row) throws IOException {
        out.writeInt(row.offset());
        writeText(out, row.location().file());
        out.writeInt(row.location().line());
        out.writeInt(row.frameBytes());
    }

    static Row readRow(DataInputStream in) throws IOException {
        return new Row(readCount(in), new Location(readText(in), readCount(in)), readCount(in));
    }
}
