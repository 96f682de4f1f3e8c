package dev.heterodyne.ncube.link;

import static dev.heterodyne.ncube.link.StoredForm.readBytes;
import static dev.heterodyne.ncube.link.StoredForm.readCount;
import static dev.heterodyne.ncube.link.StoredForm.readList;
import static dev.heterodyne.ncube.link.StoredForm.readText;
import static dev.heterodyne.ncube.link.StoredForm.writeBytes;
import static dev.heterodyne.ncube.link.StoredForm.writeList;
import static dev.heterodyne.ncube.link.StoredForm.writeText;

import dev.heterodyne.compiler.CompileException;
import java.util.List;
import java.util.OptionalInt;

/**
 * A linked program. It starts at the first byte of its text.
 *
 * @param data the first contents of memory from {@link #DATA_START} on; the rest is zeros
 * @param dataEnd where the variables end and the heap starts
 * @param rows by their offsets in the text
 * @param notes the side table, which is carried unchanged
 */
@SuppressWarnings("ArrayRecordComponent")
public record Image(
        byte[] text, byte[] data, int dataEnd, List<Symbol> symbols, List<Row> rows, List<List<String>> notes) {
    /** Nothing is below this, so that a null pointer faults, and so does a stack that has grown too far. */
    public static final int MEMORY_START = 0x1_0000;
    /** The stack ends here, 8 MiB further on. */
    public static final int DATA_START = 0x81_0000;
    /** Code lies above all memory. It cannot be read or written, so all nodes can share its translation. */
    public static final long TEXT_START = 0x8000_0000L;

    private static final String MAGIC = "HDYNNCUB";

    /** A function or a variable. */
    public record Symbol(String name, int address) {}

    public static boolean isImage(byte[] bytes) {
        return StoredForm.startsWith(bytes, MAGIC);
    }

    /** Fails with a message that can follow the name of the file. */
    public static Image read(byte[] bytes) throws CompileException {
        Image image = StoredForm.unpack(
                MAGIC,
                bytes,
                in -> new Image(
                        readBytes(in),
                        readBytes(in),
                        readCount(in),
                        readList(in, _ -> new Symbol(readText(in), in.readInt())),
                        readList(in, StoredForm::readRow),
                        readList(in, _ -> readList(in, StoredForm::readText))));
        if (image.dataEnd - DATA_START < image.data.length) {
            throw new CompileException("is damaged: its data runs past the end of its variables");
        }
        return image;
    }

    public byte[] toBytes() {
        return StoredForm.pack(MAGIC, this, (out, _) -> {
            writeBytes(out, text);
            writeBytes(out, data);
            out.writeInt(dataEnd);
            writeList(out, symbols, (_, symbol) -> {
                writeText(out, symbol.name);
                out.writeInt(symbol.address);
            });
            writeList(out, rows, StoredForm::writeRow);
            writeList(out, notes, (_, note) -> writeList(out, note, StoredForm::writeText));
        });
    }

    public boolean isInText(long address) {
        return address >= TEXT_START && address < TEXT_START + text.length;
    }

    /** The source line and the frame of the code at an address. A library's code has no line. */
    public Row rowAt(long address) {
        return Row.find(rows, isInText(address) ? (int) (address - TEXT_START) : -1);
    }

    public OptionalInt addressOf(String name) {
        return symbols.stream()
                .filter(symbol -> symbol.name.equals(name))
                .mapToInt(Symbol::address)
                .findFirst();
    }
}
