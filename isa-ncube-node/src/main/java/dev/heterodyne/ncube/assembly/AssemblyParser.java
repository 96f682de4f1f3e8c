package dev.heterodyne.ncube.assembly;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.OperandSyntax;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads assembly text. Letter case matters only in names. */
public final class AssemblyParser {
    private static final int MAX_ALIGNMENT = 1 << 16;
    private static final int MAX_COUNT = 1 << 30;
    private static final Pattern NAME = Pattern.compile(OperandSyntax.NAME);
    private static final Pattern LABEL = Pattern.compile("\\s*(" + OperandSyntax.NAME + ")\\s*:");

    private final List<Definition> definitions = new ArrayList<>();
    private final Set<String> labels = new HashSet<>();
    /** Until a definition says where it came from, it is taken to come from this text. */
    private boolean hasOwnLines;

    private AssemblyParser() {}

    public static List<Definition> parse(String file, String text) throws CompileException {
        AssemblyParser parser = new AssemblyParser();
        int number = 0;
        for (String line : text.replace("\ufeff", "").lines().toList()) {
            Location location = new Location(file, ++number);
            try {
                parser.parseLine(line, location);
            } catch (IllegalArgumentException e) {
                throw new CompileException(location + ": error: " + e.getMessage() + "\n");
            }
        }
        return parser.definitions;
    }

    private void parseLine(String line, Location location) {
        Matcher label = LABEL.matcher(line);
        boolean labelled = label.lookingAt();
        if (labelled) {
            String name = OperandSyntax.parseName(label.group(1));
            if (!labels.add(name)) {
                throw new IllegalArgumentException("the label '" + name + "' is defined twice");
            }
            add(new Statement.Label(name));
        }
        List<String> words = split(line.substring(labelled ? label.end() : 0).strip());
        String first = words.removeFirst();
        if (first.startsWith(".")) {
            parseDirective(first.toLowerCase(Locale.ROOT), words);
        } else if (!first.isEmpty()) {
            if (!hasOwnLines) {
                add(new Statement.Line(location));
            }
            add(new Statement.Code(parseInstruction(first, words)));
        }
    }

    /** The first word and then each operand, without the comment, and without blanks but those in quotes. */
    private static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < line.length() && (quoted || line.charAt(i) != ';'); i++) {
            char c = line.charAt(i);
            quoted ^= c == '"';
            if (!quoted && (words.isEmpty() ? Character.isWhitespace(c) : c == ',')) {
                words.add(word.toString());
                word.setLength(0);
            } else if (quoted || !Character.isWhitespace(c)) {
                word.append(c);
            }
        }
        if (words.size() != 1 || !word.isEmpty()) {
            words.add(word.toString());
        }
        return words;
    }

    private static Instruction parseInstruction(String mnemonic, List<String> words) {
        Opcode opcode = Opcode.named(mnemonic);
        if (opcode == null) {
            throw new IllegalArgumentException("there is no instruction '" + mnemonic + "'");
        }
        expect(opcode.toString(), words, opcode.operandCount());
        List<Operand> operands = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            operands.add(OperandSyntax.parse(words.get(i), opcode.type(i)));
        }
        Instruction instruction = new Instruction(opcode, operands);
        String flaw = instruction.flaw();
        if (flaw != null) {
            throw new IllegalArgumentException(flaw);
        }
        return instruction;
    }

    private static List<String> expect(String what, List<String> words, int count) {
        if (words.size() != count) {
            throw new IllegalArgumentException(
                    what + " takes " + count + (count == 1 ? " operand" : " operands") + ", not " + words.size());
        }
        return words;
    }

    private void parseDirective(String name, List<String> words) {
        switch (name) {
            case ".function" -> begin(expect(name, words, 2), true, 1);
            case ".variable" -> begin(words, false, count(expect(name, words, 3).get(2)));
            case ".line" -> {
                hasOwnLines = true;
                add(new Statement.Line(new Location(name(expect(name, words, 2).get(0)), count(words.get(1)))));
            }
            case ".frame" ->
                add(new Statement.Frame(count(expect(name, words, 1).get(0))));
            case ".zero" -> add(new Statement.Zeros(count(expect(name, words, 1).get(0))));
            case ".ascii" ->
                add(new Statement.Bytes(name(expect(name, words, 1).get(0)).getBytes(StandardCharsets.UTF_8)));
            case ".word" -> words.forEach(word -> add(new Statement.Word(OperandSyntax.parseSum(word, DataType.WORD))));
            case ".byte" -> {
                byte[] bytes = new byte[words.size()];
                for (int i = 0; i < bytes.length; i++) {
                    bytes[i] = (byte)
                            OperandSyntax.parseSum(words.get(i), DataType.BYTE).value();
                }
                add(new Statement.Bytes(bytes));
            }
            default -> throw new IllegalArgumentException("there is no directive '" + name + "'");
        }
    }

    private void begin(List<String> words, boolean isFunction, int alignment) {
        if (Integer.bitCount(alignment) != 1 || alignment > MAX_ALIGNMENT) {
            throw new IllegalArgumentException("an alignment is a power of two, up to " + MAX_ALIGNMENT);
        }
        Binding binding = Arrays.stream(Binding.values())
                .filter(each -> each.name().equalsIgnoreCase(words.get(1)))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("'" + words.get(1) + "' is not local, weak or global"));
        definitions.add(new Definition(name(words.get(0)), binding, isFunction, alignment, new ArrayList<>()));
        labels.clear();
        hasOwnLines = false;
    }

    private static String name(String word) {
        if (!NAME.matcher(word).matches()) {
            throw new IllegalArgumentException("'" + word + "' is neither a name nor text in quotes");
        }
        return OperandSyntax.parseName(word);
    }

    private static int count(String word) {
        Operand number = OperandSyntax.parseSum(word, DataType.WORD);
        if (number.symbol() != null || number.value() < 0 || number.value() > MAX_COUNT) {
            throw new IllegalArgumentException("'" + word + "' is not a number from 0 to " + MAX_COUNT);
        }
        return (int) number.value();
    }

    private void add(Statement statement) {
        if (definitions.isEmpty()) {
            throw new IllegalArgumentException("a .function or a .variable has to come first");
        }
        definitions.getLast().body().add(statement);
    }
}
