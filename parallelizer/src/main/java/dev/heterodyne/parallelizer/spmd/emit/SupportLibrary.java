package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Picks out the support routines that a program needs. They are kept as Fortran, in which {@code @NAME@} is a size or
 * depends on a type, and a line {@code C#name} stands for the declarations of that name in state.f.
 */
final class SupportLibrary {
    private static final List<String> FILES =
            List.of("mapping.f", "sections.f", "transfers.f", "inspector.f", "input.f", "libraries.f");
    private static final Pattern HEADING = Pattern.compile("(?:SUBROUTINE|FUNCTION) (HPF_[\\w@]+)");
    private static final Pattern NAME = Pattern.compile("\\bHPF_\\w+");
    private static final Pattern TYPED = Pattern.compile("(\\w+_)([IRCL])(\\d+)");
    private static final Pattern BOX = Pattern.compile("HPF_BOX(\\d)");

    /** A message's length in bytes must fit a default integer. */
    private static final int LONGEST_MESSAGE = 1 << 26;

    /** A compiler's option may make the default REAL a double. */
    private static final String REAL_IS_WIDE = "EPSILON(1.0) .LT. 1E-10";

    private final Tables tables;
    private final Map<String, String> values;
    private final Map<String, String> routines = new HashMap<>();
    private final Map<String, String> declarations = new HashMap<>();

    SupportLibrary(Tables tables, Options options) {
        this.tables = tables;
        values = new HashMap<>(tables.sizes());
        values.put("LONGEST", "" + (options.vectorize() ? LONGEST_MESSAGE : 1));
        for (String file : FILES) {
            for (String routine : read(file).split("(?<=\n {6}END\n)\n", -1)) {
                Matcher heading = HEADING.matcher(routine);
                if (heading.find()) {
                    routines.put(heading.group(1), routine);
                }
            }
        }
        for (String group : read("state.f").split("C#", -1)) {
            int end = group.indexOf('\n') + 1;
            declarations.put("C#" + group.substring(0, end), group.substring(end));
        }
        declarations.remove("C#");
    }

    private static String read(String file) {
        try (InputStream in = SupportLibrary.class.getResourceAsStream(file)) {
            return new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String forProgram(List<Unit> units) {
        Deque<String> wanted = new ArrayDeque<>();
        for (Unit unit : units) {
            wanted.addAll(unit.symbols().keySet());
            Stmt.walk(unit.body(), statement -> {
                if (statement instanceof Stmt.Call call) {
                    wanted.add(call.subroutine().name());
                }
            });
        }
        Set<String> seen = new HashSet<>();
        StringBuilder text = new StringBuilder();
        while (!wanted.isEmpty()) {
            String name = wanted.remove();
            String routine = name.startsWith(Support.PREFIX) && seen.add(name) ? routine(name) : null;
            if (routine != null) {
                text.append('\n').append(routine);
                routine.lines()
                        .filter(line -> !line.startsWith("C"))
                        .forEach(line -> NAME.matcher(line).results().forEach(match -> wanted.add(match.group())));
            }
        }
        return text.toString();
    }

    /** Null for the name of a variable or a COMMON block. */
    private @Nullable String routine(String name) {
        Matcher box = BOX.matcher(name);
        if (box.matches()) {
            return box(Integer.parseInt(box.group(1)));
        }
        Map<String, String> words = new HashMap<>(values);
        Matcher typed = TYPED.matcher(name);
        String text = routines.get(name);
        if (typed.matches()) {
            text = routines.get(typed.group(1) + "@T@");
            Type.Base base = Arrays.stream(Type.Base.values())
                    .filter(any -> any.name().startsWith(typed.group(2)))
                    .findFirst()
                    .orElseThrow();
            words.putAll(words(new Type(base, Integer.parseInt(typed.group(3)))));
            words.put("T", typed.group(2) + typed.group(3));
        }
        if (text == null) {
            return null;
        }
        text = text.replace("C#setup\n", tables.setUp());
        for (Map.Entry<String, String> group : declarations.entrySet()) {
            text = text.replace(group.getKey(), group.getValue());
        }
        for (Map.Entry<String, String> word : words.entrySet()) {
            text = text.replace("@" + word.getKey() + "@", word.getValue());
        }
        return text;
    }

    private static String box(int rank) {
        StringBuilder bounds = new StringBuilder();
        StringBuilder body = new StringBuilder();
        for (int d = 1; d <= rank; d++) {
            bounds.append(d == 4 ? ",\n     &   L" : ", L")
                    .append(d)
                    .append(", H")
                    .append(d);
            body.append("      CALL HPF_RANGE(LAY, " + d + ", L" + d + ", H" + d + ")\n");
        }
        return "      SUBROUTINE HPF_BOX" + rank + "(LAY" + bounds + ")\n      INTEGER LAY" + bounds + "\n" + body
                + "      END\n";
    }

    private static Map<String, String> words(Type type) {
        boolean single = type.part().equals(Type.REAL);
        String mpi = switch (type.base()) {
            case REAL ->
                single
                        ? "MERGE(MPI_DOUBLE_PRECISION, MPI_REAL,\n     &      " + REAL_IS_WIDE + ")"
                        : "MPI_DOUBLE_PRECISION";
            case COMPLEX ->
                single
                        ? "MERGE(MPI_DOUBLE_COMPLEX, MPI_COMPLEX,\n     &      " + REAL_IS_WIDE + ")"
                        : "MPI_DOUBLE_COMPLEX";
            default -> "MPI_" + type.base();
        };
        // How a value is cut into two doubles, and put together again.
        List<String> parts = switch (type.base()) {
            case LOGICAL -> List.of("MERGE(1, 0, X)", "0", "PART .NE. 0");
            case COMPLEX -> List.of("DBLE(X)", "AIMAG(X)", "DCMPLX(PART, REST)");
            default ->
                type.isInteger() && type.bytes() == 8
                        ? List.of("X / 65536", "X - X / 65536 * 65536", "INT(PART, 8) * 65536 + INT(REST)")
                        : List.of("X", "0", "PART");
        };
        return Map.of(
                "TYPE",
                type.toString(),
                "BYTES",
                single
                        ? "MERGE(" + 2 * type.bytes() + ", " + type.bytes() + ", " + REAL_IS_WIDE + ")"
                        : "" + type.bytes(),
                "MPITYPE",
                mpi,
                "ZERO",
                type.isLogical() ? ".FALSE." : "0",
                "FIRSTPART",
                parts.get(0),
                "SECONDPART",
                parts.get(1),
                "TWOPARTS",
                parts.get(1).equals("0") ? ".FALSE." : ".TRUE.",
                "JOINED",
                parts.get(2));
    }
}
