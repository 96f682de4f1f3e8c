package dev.heterodyne.compiler.printf;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host's half of printf. A kernel can write anything into the buffer, so nothing read from it is trusted: reading
 * stops at the first record that is not well formed.
 */
public final class PrintfBuffer {
    /** The room for records. A call takes 8 bytes, and 16 more for each scalar argument. */
    public static final int CAPACITY = 4 << 20;

    /** The size of the memory to allocate, which must start out as zeros. */
    public static final int BYTES = RecordLayout.WORD + CAPACITY;

    private static final int WORD = RecordLayout.WORD;
    private static final int MAX_LANES = 16;
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private PrintfBuffer() {}

    /** Empties the buffer before a launch. */
    public static void reset(MemorySegment buffer) {
        buffer.asSlice(0, end(buffer)).fill((byte) 0);
    }

    /** The text of all calls since the last {@link #reset}. */
    public static byte[] drain(MemorySegment buffer, List<String> formats) {
        List<Format> parsed = new ArrayList<>();
        for (String format : formats) {
            parsed.add(Format.parse(format));
        }
        Output output = new Output();
        long end = end(buffer);
        for (long at = WORD; at + WORD <= end && !output.isFull(); ) {
            int size = count(buffer, at);
            if (size < WORD || size > end - at || !print(buffer.asSlice(at, size), parsed, output)) {
                break;
            }
            at += size;
        }
        return output.bytes();
    }

    private static long end(MemorySegment buffer) {
        long requested = buffer.get(LONG, 0);
        return requested < 0 || requested > CAPACITY ? BYTES : WORD + requested;
    }

    /** Returns whether the record is well formed. */
    private static boolean print(MemorySegment record, List<Format> formats, Output output) {
        int number = tag(record, 0);
        List<Argument> arguments = arguments(record);
        if (arguments == null) {
            return false;
        }
        if (number >= 0 && number < formats.size()) {
            output.print(formats.get(number), arguments);
            return true;
        }
        String format = arguments.isEmpty() ? null : arguments.removeFirst().text();
        if (number != RecordLayout.FORMAT_FOLLOWS || format == null) {
            return false;
        }
        output.print(Format.parse(format), arguments);
        return true;
    }

    private static @Nullable List<Argument> arguments(MemorySegment record) {
        List<Argument> arguments = new ArrayList<>();
        for (long at = WORD; at + WORD <= record.byteSize(); ) {
            int kind = tag(record, at);
            boolean string = kind == RecordLayout.STRING;
            int lanes = string ? 1 : count(record, at);
            int length = string ? count(record, at) : 0;
            long textAt = at + WORD + (long) lanes * WORD;
            boolean known = string || kind == RecordLayout.INTEGERS || kind == RecordLayout.REALS;
            if (!known || lanes < 1 || lanes > MAX_LANES || length < 0 || textAt + length > record.byteSize()) {
                return null;
            }
            List<Long> words = new ArrayList<>();
            for (long laneAt = at + WORD; laneAt < textAt; laneAt += WORD) {
                words.add(record.get(LONG, laneAt));
            }
            String text = string ? text(record.asSlice(textAt, length)) : null;
            arguments.add(new Argument(kind == RecordLayout.REALS, words, text));
            at = textAt + Math.ceilDiv(length, WORD) * (long) WORD;
        }
        return arguments;
    }

    private static String text(MemorySegment bytes) {
        return new String(bytes.toArray(ValueLayout.JAVA_BYTE), StandardCharsets.ISO_8859_1);
    }

    private static int tag(MemorySegment memory, long header) {
        return memory.get(INT, header);
    }

    private static int count(MemorySegment memory, long header) {
        return memory.get(INT, header + Integer.BYTES);
    }
}
