package dev.heterodyne.ncube.link;

import static dev.heterodyne.ncube.link.StoredForm.readBytes;
import static dev.heterodyne.ncube.link.StoredForm.readList;
import static dev.heterodyne.ncube.link.StoredForm.readText;
import static dev.heterodyne.ncube.link.StoredForm.writeBytes;
import static dev.heterodyne.ncube.link.StoredForm.writeList;
import static dev.heterodyne.ncube.link.StoredForm.writeText;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.ncube.assembly.Binding;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Code that was compiled when Heterodyne was built.
 *
 * @param headers the text of each, by the name that includes it
 * @param files the sections of each source file
 */
public record Library(Map<String, String> headers, List<List<Section>> files) {
    private static final String MAGIC = "HDYNNLIB";

    /** Reads a resource that the build has made. */
    public static Library load(Class<?> neighbour, String resource) {
        try (InputStream in = neighbour.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IllegalStateException("this build lacks " + resource);
            }
            return read(in.readAllBytes());
        } catch (IOException | CompileException e) {
            throw new IllegalStateException("cannot read " + resource, e);
        }
    }

    public static Library read(byte[] bytes) throws CompileException {
        return StoredForm.unpack(MAGIC, bytes, in -> {
            Map<String, String> headers = new TreeMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                headers.put(readText(in), readText(in));
            }
            return new Library(headers, readList(in, file -> readList(file, Library::readSection)));
        });
    }

    public byte[] toBytes() {
        return StoredForm.pack(MAGIC, this, (out, _) -> {
            writeList(out, headers.entrySet(), (_, header) -> {
                writeText(out, header.getKey());
                writeText(out, header.getValue());
            });
            writeList(out, files, (_, file) -> writeList(out, file, Library::writeSection));
        });
    }

    private static Section readSection(DataInputStream in) throws IOException {
        return new Section(
                readText(in),
                Binding.valueOf(readText(in)),
                in.readBoolean(),
                in.readInt(),
                in.readInt(),
                readBytes(in),
                readList(in, _ -> new Section.Relocation(in.readInt(), readText(in))),
                readList(in, StoredForm::readRow));
    }

    private static void writeSection(DataOutputStream out, Section section) throws IOException {
        writeText(out, section.name());
        writeText(out, section.binding().name());
        out.writeBoolean(section.isFunction());
        out.writeInt(section.alignment());
        out.writeInt(section.size());
        writeBytes(out, section.bytes());
        writeList(out, section.relocations(), (_, relocation) -> {
            out.writeInt(relocation.offset());
            writeText(out, relocation.symbol());
        });
        writeList(out, section.rows(), StoredForm::writeRow);
    }
}
