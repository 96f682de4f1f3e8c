package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads source files into units. Every method throws {@link FortranException} for source that it refuses. */
public final class FortranReader {
    private static final int MOST_BYTES = 16 << 20;
    private static final int DEEPEST_INCLUDE = 20;
    private static final Pattern LEADING_LABEL = Pattern.compile("(\\d{1,5}) (.*)");

    private final List<Path> includeDirectories;
    private final Function<String, @Nullable String> headers;

    /**
     * @param includeDirectories where INCLUDE looks after the directory of the file that has it
     * @param headers the text of a library's file such as mpif.h, or null for any other name
     */
    public FortranReader(List<Path> includeDirectories, Function<String, @Nullable String> headers) {
        this.includeDirectories = List.copyOf(includeDirectories);
        this.headers = headers;
    }

    public FortranReader() {
        this(List.of(), _ -> null);
    }

    public List<Unit> read(Path file) {
        return read(file.toString(), load(file, Place.NOWHERE));
    }

    /** The text has one char for each byte, as ISO 8859-1 gives. */
    public List<Unit> read(String file, String text) {
        List<Line> lines = new ArrayList<>();
        expand(file, text, lines, 0, MOST_BYTES);
        Set<String> functions = new HashSet<>();
        List<List<Line>> parts = new ArrayList<>();
        int start = 0;
        Line first = null;
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (first == null && line.kind() != Line.Kind.COMMENT) {
                first = line;
                Matcher heading = new Cursor(line).accept(UnitParser.FUNCTION_HEADING);
                if (heading != null) {
                    functions.add(heading.group(1));
                }
            }
            if (BlockParser.endsUnit(line)) {
                parts.add(lines.subList(start, i + 1));
                start = i + 1;
                first = null;
            }
        }
        if (first != null || parts.isEmpty()) {
            throw first == null
                    ? new FortranException(file + ": there is no Fortran statement in this file")
                    : first.place().error("this unit has no END");
        }
        List<Unit> units = new ArrayList<>();
        for (List<Line> part : parts) {
            units.add(new UnitParser(
                            part, functions, name -> FixedForm.lines(name, Objects.requireNonNull(headers.apply(name))))
                    .parse());
        }
        requireDistinctNames(units);
        return units;
    }

    /** Refuses two main programs, or two subprograms of one name. */
    public static void requireDistinctNames(List<Unit> units) {
        Map<String, Place> seen = new HashMap<>();
        for (Unit unit : units) {
            for (Signature signature : unit.signatures()) {
                String name = unit.kind() == Unit.Kind.PROGRAM ? "the main program" : signature.name();
                Place before = name.isEmpty() ? null : seen.putIfAbsent(name, unit.place());
                if (before != null) {
                    throw unit.place().error(name + " is already defined at " + before);
                }
            }
        }
    }

    /** Adds the lines of a file and of those that it includes, and gives how many bytes more may be read. */
    private long expand(String file, String text, List<Line> lines, int depth, long allowance) {
        long left = allowance - text.length() - 1;
        if (left < 0) {
            throw new FortranException(
                    file + ": a source with its included files may have at most " + (MOST_BYTES >> 20) + " MiB");
        }
        for (Line line : FixedForm.lines(file, text)) {
            Cursor in = new Cursor(line);
            if (line.kind() != Line.Kind.STATEMENT || !in.at("INCLUDE'") || !in.accept("INCLUDE")) {
                lines.add(line);
                continue;
            }
            String name = in.string();
            in.expectEnd();
            if (depth == DEEPEST_INCLUDE) {
                throw in.error(
                        "INCLUDE may nest at most " + DEEPEST_INCLUDE + " deep; does " + name + " include itself?");
            }
            if (headers.apply(name) != null) {
                lines.add(new Line(line.place(), Line.Kind.HEADER, 0, name, false));
            } else {
                Path found = locate(
                        new String(name.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8), file, in);
                left = expand(found.toString(), load(found, line.place()), lines, depth + 1, left);
            }
        }
        return left;
    }

    private Path locate(String name, String from, Cursor in) {
        return Stream.concat(
                        Stream.of(Path.of(from).resolveSibling(name)),
                        includeDirectories.stream().map(directory -> directory.resolve(name)))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> in.error("cannot find the included file " + name));
    }

    private static String load(Path file, Place from) {
        try (InputStream stream = Files.newInputStream(file)) {
            return new String(stream.readNBytes(MOST_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw from.error(file + ": " + (Files.exists(file) ? "cannot be read" : "No such file or directory"));
        }
    }

    /**
     * Executable statements for generated code, one on a line, without columns. A line may start with a label, or with
     * {@code !} for a comment. Variables must be declared; a subroutine that is called need not be.
     */
    public static List<Stmt> statements(Unit unit, String text) {
        Scope scope = closedScope(unit);
        List<Stmt> body = new BlockParser(snippet(text), scope, new Labels(unit, unit::freshLabel), _ -> false).all();
        scope.finish();
        return body;
    }

    public static Expr expression(Unit unit, String text) {
        Scope scope = closedScope(unit);
        Cursor in = new Cursor(snippet(text).getFirst());
        Expr expression = new ExpressionParser(in, scope).expression();
        in.expectEnd();
        scope.finish();
        return expression;
    }

    /** Gives the unit the declarations of a library's file, as an INCLUDE line would. */
    public static void includeHeader(Unit unit, String name, String text) {
        UnitParser.includeHeader(new Scope(unit, Set.of()), name, FixedForm.lines(name, text));
    }

    private static Scope closedScope(Unit unit) {
        Scope scope = new Scope(unit, Set.of());
        scope.setImplicitNone();
        return scope;
    }

    private static List<Line> snippet(String text) {
        List<Line> lines = new ArrayList<>();
        text.lines().map(String::strip).forEach(line -> {
            Matcher labelled = LEADING_LABEL.matcher(line);
            if (line.startsWith("!")) {
                lines.add(new Line(Place.NOWHERE, Line.Kind.COMMENT, 0, line.substring(1), false));
            } else {
                int label = labelled.matches()
                                && Character.isLetter(labelled.group(2).strip().charAt(0))
                        ? Integer.parseInt(labelled.group(1))
                        : 0;
                lines.addAll(Squeezer.squeeze(
                        new Line(Place.NOWHERE, Line.Kind.STATEMENT, label, "", false),
                        List.of(label == 0 ? line : labelled.group(2))));
            }
        });
        return lines;
    }
}
