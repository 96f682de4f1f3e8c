package dev.heterodyne.parallelizer.c;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.clang.Clang;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.parallelizer.ParallelizeException;
import dev.heterodyne.parallelizer.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A C file and clang's view of it. Its text has one character for each byte, so that clang's offsets index it. */
public final class SourceFile {
    public static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private static final int MOST_BYTES = 16 << 20;
    /** A comment, a string, a character, a directive, a word, a number or any other character. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?<blank>/\\*.*?\\*/|//(?:\\\\\\r?\\n|[^\\n])*+|\\\\\\r?\\n|\\s++)"
                    + "|\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'"
                    + "|#[ \\t]*+\\w*+(?:[ \\t]*+<[^>\\n]*+>)?|[\\w$]++|.",
            Pattern.DOTALL);

    /** A token of the text, as it is before preprocessing. */
    public record Word(String text, int start, int end) {}

    private final Request request;
    private final String name;
    private final String text;
    private final NavigableMap<Integer, Word> words = new TreeMap<>();

    public SourceFile(Request request) {
        this.request = request;
        String given = request.source().toString();
        name = given.startsWith("-") || given.startsWith("@") ? "./" + given : given;
        try {
            text = new String(UserFiles.read(request.source(), MOST_BYTES), StandardCharsets.ISO_8859_1);
        } catch (UserFiles.UnreadableException e) {
            throw new ParallelizeException(String.valueOf(e.getMessage()));
        }
        if (!Files.isRegularFile(request.source())) {
            throw new ParallelizeException(name + ": not a regular file");
        }
        words(text).forEach(word -> words.put(word.start(), word));
    }

    static List<Word> words(String text) {
        List<Word> found = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group("blank") == null) {
                found.add(new Word(token.group(), token.start(), token.end()));
            }
        }
        return found;
    }

    public String text() {
        return text;
    }

    public Collection<Word> words(int start, int end) {
        return words.subMap(start, end).values();
    }

    Node parse() {
        try {
            return NodeReader.read(clang(List.of("-xc", "-fsyntax-only", "-Xclang", "-ast-dump=json", name), ""), name);
        } catch (StreamConstraintsException _) {
            throw new ParallelizeException(
                    name + ": nested deeper than the limit of " + NodeReader.DEEPEST + " levels");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The preprocessed text, with the definitions of its macros left in. */
    String preprocess() {
        return new String(clang(List.of("-xc", "-E", "-dD", name), ""), StandardCharsets.ISO_8859_1);
    }

    /** Refuses a text that stands for this file, unless it is C++. */
    void requireCpp(String prologue, String edited, String epilogue) {
        String directory = String.valueOf(request.source().toAbsolutePath().getParent());
        String place = "#line 1 \"" + name.replaceAll("[^ -~]|[\\\\\"]", "?") + "\"\n";
        List<String> flags = List.of("-xc++", "-std=gnu++17", "-nostdinc++", "-Wno-everything", "-fsyntax-only");
        try {
            clang(
                    Stream.concat(flags.stream(), Stream.of("-iquote", directory, "-"))
                            .toList(),
                    prologue + place + edited + epilogue);
        } catch (ParallelizeException e) {
            throw new ParallelizeException(e.getMessage() + "CUDA is C++, which lacks this construct of C.");
        }
    }

    private byte[] clang(List<String> arguments, String input) {
        // Later releases of clang make errors of what gcc and the old programs that it builds take for warnings.
        List<String> all = new ArrayList<>(List.of(
                "-w",
                "-ferror-limit=5",
                "-Wno-implicit-function-declaration",
                "-Wno-implicit-int",
                "-Wno-int-conversion",
                "-Wno-incompatible-pointer-types"));
        request.includeDirectories().forEach(directory -> all.add("-I" + directory.toAbsolutePath()));
        request.definitions().forEach(definition -> all.add("-D" + definition));
        all.addAll(arguments);
        try {
            return Clang.locate()
                    .invoke(all, input.getBytes(StandardCharsets.ISO_8859_1))
                    .text();
        } catch (CompileException e) {
            throw new ParallelizeException(String.valueOf(e.getMessage()));
        }
    }

    /** The offset after a node's last token. Clang gives a macro's name, which its arguments may follow. */
    int endOf(Node node) {
        int end = node.end.offset() + node.end.length();
        if (!node.end.fromMacro() || !isNext(end, "(")) {
            return end;
        }
        int depth = 0;
        for (Word word : words.tailMap(end, true).values()) {
            depth += word.text().equals("(") ? 1 : word.text().equals(")") ? -1 : 0;
            if (depth == 0) {
                return word.end();
            }
        }
        return text.length();
    }

    /** The same for a statement, with the semicolon that clang leaves out of an expression or a jump. */
    int endOfStatement(Node statement) {
        Node last = statement;
        while (last.is("ForStmt")
                || last.is("WhileStmt")
                || last.is("IfStmt")
                || last.is("SwitchStmt")
                || last.is("LabelStmt")
                || last.is("CaseStmt")
                || last.is("DefaultStmt")
                || last.is("AttributedStmt")) {
            last = last.children.getLast();
        }
        int end = endOf(statement);
        boolean complete =
                !last.end.fromMacro() && (last.is("CompoundStmt") || last.is("NullStmt") || last.is("DeclStmt"));
        return !complete && isNext(end, ";")
                ? words.ceilingEntry(end).getValue().end()
                : end;
    }

    private boolean isNext(int offset, String expected) {
        Map.Entry<Integer, Word> next = words.ceilingEntry(offset);
        return next != null && next.getValue().text().equals(expected);
    }

    /** Whether a stretch of text has no directive but pragmas and whole conditionals, and so can go inside braces. */
    public boolean isSelfContained(int start, int end) {
        int depth = 0;
        for (Word word : words(start, end)) {
            String directive =
                    word.text().startsWith("#") ? word.text().substring(1).strip() : "pragma";
            if (directive.startsWith("if")) {
                depth++;
            } else if (directive.equals("endif")
                    ? --depth < 0
                    : !directive.equals("pragma") && !(directive.startsWith("el") && depth > 0)) {
                return false;
            }
        }
        return depth == 0;
    }
}
