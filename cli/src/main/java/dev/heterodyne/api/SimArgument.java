package dev.heterodyne.api;

import dev.heterodyne.compiler.KernelSignature.Argument;
import dev.heterodyne.compiler.KernelSignature.Kind;
import dev.heterodyne.hsa.UserFiles;
import java.io.PrintStream;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One argument in a launch file: its {@code <...>} header, the values after it, and its dump. */
final class SimArgument {
    private static final int DUMP_CHUNK_CHARS = 1 << 16;

    /** What a header can hold. A type is written as its name. */
    private enum Field {
        SIZE,
        FILL,
        RANGE,
        TYPE,
        NULL,
        NOINIT,
        DUMP,
        HEX,
        RO,
        WO;

        boolean takesValue() {
            return this == SIZE || this == FILL || this == RANGE;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final SimWords words;
    private final Argument parameter;
    private final String title;
    private final Map<Field, String> header = new EnumMap<>(Field.class);
    private @Nullable Object value;

    private SimArgument(SimWords words, Argument parameter) {
        this.words = words;
        this.parameter = parameter;
        title = "argument '" + parameter.name() + "'";
    }

    static SimArgument read(SimWords words, Argument parameter, Emulator emulator) {
        var argument = new SimArgument(words, parameter);
        argument.readHeader();
        argument.checkHeader();
        argument.value = argument.readValue(emulator);
        return argument;
    }

    /** What {@link Kernel#launch} takes for it. */
    @Nullable
    Object value() {
        return value;
    }

    /** Prints the buffer, if the header asks for that, exactly as {@code oclgrind-kernel} does. */
    void dump(PrintStream output) {
        if (!has(Field.DUMP) || !(value instanceof Buffer buffer)) {
            return;
        }
        ElementType type = type();
        MemorySegment memory = buffer.memory();
        var text = new StringBuilder("\nArgument '" + parameter.name() + "': " + memory.byteSize() + " bytes\n");
        for (long i = 0; i < memory.byteSize() / type.bytes(); i++) {
            text.append("  ").append(parameter.name()).append('[').append(i).append("] = ");
            text.append(type.format(type.read(memory, i), has(Field.HEX))).append('\n');
            if (text.length() > DUMP_CHUNK_CHARS) {
                output.print(text);
                text.setLength(0);
                if (output.checkError()) {
                    return;
                }
            }
        }
        output.print(text.append('\n'));
    }

    private void readHeader() {
        String expected = "the <...> header of " + title;
        String opening = words.next(expected);
        if (!opening.equals("<")) {
            throw words.unexpected(opening, expected);
        }
        String closing = "the '>' of " + title;
        for (String word = words.next(closing); !word.equals(">"); word = words.next(closing)) {
            Field field = field(word);
            if (header.put(field, word.substring(word.indexOf('=') + 1)) != null) {
                throw refusal("the header has '" + field.word() + "' twice");
            }
        }
    }

    private Field field(String word) {
        if (ElementType.named(word) != null) {
            return Field.TYPE;
        }
        String lower = word.toLowerCase(Locale.ROOT);
        for (Field field : Field.values()) {
            if (field.takesValue()
                    ? lower.startsWith(field.word() + "=")
                    : field != Field.TYPE && lower.equals(field.word())) {
                return field;
            }
        }
        throw words.unexpected(
                word, "size=, fill=, range=, a type, null, noinit, dump, hex, ro, wo or '>' for " + title);
    }

    private void checkHeader() {
        boolean isBuffer = parameter.kind() == Kind.GLOBAL || parameter.kind() == Kind.CONSTANT;
        for (Field field : List.of(Field.NULL, Field.NOINIT, Field.DUMP, Field.RO, Field.WO)) {
            if (has(field) && !isBuffer) {
                throw refusal("'" + field.word() + "' is only for global and constant pointers");
            }
        }
        if (has(Field.NULL) ? header.size() > 1 : !has(Field.SIZE)) {
            throw refusal("the header needs either size=BYTES, or 'null' alone");
        }
        if (has(Field.RO) && has(Field.WO)) {
            throw refusal("'ro' and 'wo' exclude each other");
        }
        int initializers = (has(Field.FILL) ? 1 : 0) + (has(Field.RANGE) ? 1 : 0) + (has(Field.NOINIT) ? 1 : 0);
        if (initializers > 1) {
            throw refusal("'fill', 'range' and 'noinit' exclude each other");
        }
    }

    private @Nullable Object readValue(Emulator emulator) {
        if (has(Field.NULL)) {
            return null;
        }
        long limit = parameter.kind() == Kind.LOCAL ? Integer.MAX_VALUE : Long.MAX_VALUE;
        long size = words.wholeNumber(
                text(Field.SIZE), "a size in bytes for " + title, parameter.kind() == Kind.GLOBAL ? 0 : 1, limit);
        return switch (parameter.kind()) {
            case LOCAL -> new Local((int) size);
            case VALUE, SAMPLER -> readBytes(size);
            case IMAGE -> throw refusal("it is an image, which only an OpenCL host can create");
            case GLOBAL, CONSTANT, PIPE, QUEUE -> size == 0 ? null : readBuffer(emulator, size);
        };
    }

    private byte[] readBytes(long size) {
        if (size != parameter.size()) {
            throw refusal("a " + parameter.typeName() + " has " + parameter.size() + " bytes, not " + size);
        }
        byte[] bytes = new byte[parameter.size()];
        initialize(MemorySegment.ofArray(bytes));
        return bytes;
    }

    private Buffer readBuffer(Emulator emulator, long size) {
        Buffer buffer;
        try {
            buffer = emulator.allocate(size);
        } catch (EmulatorException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
        try {
            initialize(buffer.memory());
            buffer.restrict(!has(Field.WO), !has(Field.RO), !has(Field.NOINIT));
            return buffer;
        } catch (EmulatorException e) {
            buffer.close();
            throw e;
        }
    }

    private void initialize(MemorySegment memory) {
        ElementType type = type();
        if (memory.byteSize() % type.bytes() != 0) {
            throw refusal("the size " + memory.byteSize() + " is not a whole number of " + type + " values");
        }
        long count = memory.byteSize() / type.bytes();
        if (has(Field.FILL)) {
            long fill = parse(type, text(Field.FILL));
            for (long i = 0; i < count; i++) {
                type.write(memory, i, fill);
            }
        } else if (has(Field.RANGE)) {
            writeRange(type, memory, count);
        } else if (!has(Field.NOINIT)) {
            String expected = "the last of the " + count + " values of " + title;
            for (long i = 0; i < count; i++) {
                type.write(memory, i, parse(type, words.next(expected)));
            }
        }
    }

    private void writeRange(ElementType type, MemorySegment memory, long count) {
        String[] parts = text(Field.RANGE).split(":", -1);
        if (parts.length != 3) {
            throw words.unexpected(text(Field.RANGE), "START:STEP:END for " + title);
        }
        long element = parse(type, parts[0]);
        long step = parse(type, parts[1]);
        long end = parse(type, parts[2]);
        type.write(memory, 0, element);
        for (long i = 1; i < count; i++) {
            element = type.add(element, step);
            type.write(memory, i, element);
        }
        if (!type.equal(element, end)) {
            throw refusal("the " + count + " values of the range end at " + type.format(element, has(Field.HEX))
                    + ", not at " + UserFiles.excerpt(parts[2]));
        }
    }

    private long parse(ElementType type, String word) {
        try {
            return type.parse(word, has(Field.HEX));
        } catch (NumberFormatException e) {
            throw words.unexpected(word, "a value of type " + type + " for " + title);
        }
    }

    private ElementType type() {
        ElementType type =
                has(Field.TYPE) ? ElementType.named(text(Field.TYPE)) : ElementType.ofOpenCl(parameter.typeName());
        if (type == null) {
            throw refusal("the header must name an element type, such as uchar, for a " + parameter.typeName());
        }
        return type;
    }

    private boolean has(Field field) {
        return header.containsKey(field);
    }

    private String text(Field field) {
        return header.getOrDefault(field, "");
    }

    private EmulatorException refusal(String cause) {
        return words.refusal(title + ": " + cause);
    }
}
