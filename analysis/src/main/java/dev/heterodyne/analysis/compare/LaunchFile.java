package dev.heterodyne.analysis.compare;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a launch as a {@code .sim} file, with the binary that ran it beside that. Values are given by their bits. */
public final class LaunchFile {
    private static final int VALUES_A_LINE = 12;

    private LaunchFile() {}

    /** Where the binary goes. */
    public static Path binaryOf(Path file) {
        return file.resolveSibling(
                String.valueOf(file.getFileName())
                                .replaceFirst("(?i)\\.sim$", "")
                                .replaceAll("[\\s#<>]", "_") + ".brig");
    }

    static void write(Replay launch, Path file) throws IOException, NotRepeatable {
        List<Replay.Pointer> pointers = launch.arguments().stream()
                .filter(Replay.Pointer.class::isInstance)
                .map(Replay.Pointer.class::cast)
                .toList();
        if (Arrays.stream(launch.offset()).anyMatch(offset -> offset != 0)
                || pointers.size() != launch.buffers().size()) {
            throw new NotRepeatable("a launch file has no global offset, and no two arguments in one buffer");
        }
        Files.write(binaryOf(file), launch.binary());
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(binaryOf(file).getFileName() + "\n" + launch.kernel() + "\n" + spaced(launch.global())
                    + spaced(launch.local()));
            for (Replay.Argument argument : launch.arguments()) {
                switch (argument) {
                    case Replay.Local local -> out.write("<size=" + local.bytes() + ">\n");
                    case Replay.Value value when value.isNull() -> out.write("<null>\n");
                    case Replay.Value value -> writeBytes(value.bytes(), out);
                    case Replay.Pointer pointer -> {
                        byte[] whole = launch.buffers().get(pointer.buffer());
                        writeBytes(Arrays.copyOfRange(whole, pointer.offset(), whole.length), out);
                    }
                }
            }
        }
    }

    private static String spaced(long[] sizes) {
        return Arrays.stream(sizes).mapToObj(Long::toString).collect(Collectors.joining(" ", "", "\n"));
    }

    private static void writeBytes(byte[] bytes, Writer out) throws IOException {
        Elements type = Elements.of(bytes.length % Integer.BYTES == 0 ? "uint*" : "uchar*");
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int count = bytes.length / type.bytes();
        long first = type.bitsAt(buffer, 0);
        out.write("<size=" + bytes.length + " " + type.scalar());
        if (IntStream.range(0, count).allMatch(i -> type.bitsAt(buffer, i * type.bytes()) == first)) {
            out.write(" fill=" + type.format(first) + ">\n");
            return;
        }
        out.write(">");
        for (int i = 0; i < count; i++) {
            out.write((i % VALUES_A_LINE == 0 ? "\n" : " ") + type.format(type.bitsAt(buffer, i * type.bytes())));
        }
        out.write("\n");
    }
}
