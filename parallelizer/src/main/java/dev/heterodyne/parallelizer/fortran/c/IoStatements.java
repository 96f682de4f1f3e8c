package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.IoSpecifier;
import dev.heterodyne.parallelizer.fortran.tree.IoVerb;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Translates one input or output statement into calls of the run-time library. */
final class IoStatements {
    private final Translation in;
    private final Stmt.Io io;
    private final Map<IoSpecifier, Expr> specifiers;
    private final List<String> steps = new ArrayList<>();
    private final boolean handlesErrors;

    IoStatements(Translation in, Stmt.Io io) {
        this.in = in;
        this.io = io;
        this.specifiers = io.specifiers();
        this.handlesErrors = specifiers.containsKey(IoSpecifier.IOSTAT) || specifiers.containsKey(IoSpecifier.ERR);
    }

    static String formatName(int label) {
        return "format" + label;
    }

    String translate() {
        boolean transfers = io.verb() == IoVerb.READ || io.verb() == IoVerb.WRITE;
        String text = transfers ? transfer() : "";
        String status = transfers ? "f_end()" : control();
        if (!handlesErrors && io.targets().isEmpty()) {
            return text + status + ";";
        }
        text += "int status = " + status + "; ";
        Expr variable = specifiers.get(IoSpecifier.IOSTAT);
        if (variable != null) {
            text += in.values.value(variable) + " = status; ";
        }
        return text + jump(IoSpecifier.END, "<") + jump(IoSpecifier.ERR, ">");
    }

    private String jump(IoSpecifier specifier, String comparison) {
        return specifiers.get(specifier) instanceof Expr.LabelReference(int label)
                ? "if (status " + comparison + " 0) goto " + CText.label(label) + "; "
                : "";
    }

    private String flags() {
        List<String> flags = new ArrayList<>(List.of("F_" + io.verb()));
        if (handlesErrors) {
            flags.add("F_HANDLES_ERROR");
        }
        if (specifiers.containsKey(IoSpecifier.IOSTAT) || specifiers.containsKey(IoSpecifier.END)) {
            flags.add("F_HANDLES_END");
        }
        if (specifiers.get(IoSpecifier.FMT) instanceof Expr.Star) {
            flags.add("F_LIST");
        }
        return String.join(" | ", flags);
    }

    /** Any statement but READ and WRITE hands over a table of its specifiers. */
    private String control() {
        List<String> entries = new ArrayList<>();
        specifiers.forEach((specifier, value) -> {
            if (specifier == IoSpecifier.IOSTAT || specifier == IoSpecifier.ERR) {
                return;
            }
            String entry = value.type().isCharacter()
                    ? in.strings.text(value, steps).arguments()
                    : (io.sets(specifier) ? in.values.address(value) : in.values.copy(value)) + ", "
                            + value.type().bytes();
            entries.add("[F_IO_" + specifier + "] = {" + entry + "}");
        });
        return CText.sequence(
                steps,
                CText.call(
                        "f_control",
                        in.where(),
                        flags(),
                        "(f_specifier[F_IO_COUNT]){" + String.join(", ", entries) + "}"));
    }

    private String transfer() {
        Expr unit = Objects.requireNonNull(specifiers.get(IoSpecifier.UNIT));
        String format = format(specifiers.get(IoSpecifier.FMT));
        String begin;
        if (unit.type().isCharacter()) {
            begin = CText.call(
                    "f_begin_internal",
                    in.where(),
                    flags(),
                    format,
                    in.strings.text(unit, steps).arguments(),
                    count(unit));
        } else {
            String number =
                    unit instanceof Expr.Star ? (io.verb() == IoVerb.READ ? "5" : "6") : in.values.integer(unit);
            Expr record = specifiers.get(IoSpecifier.REC);
            begin = record != null
                    ? CText.call("f_begin_direct", in.where(), flags(), format, number, in.values.integer(record))
                    : CText.call("f_begin", in.where(), flags(), format, number);
        }
        return CText.sequence(steps, begin) + "; " + items(io.items());
    }

    /** The format's text and length, as two arguments. */
    private String format(@Nullable Expr format) {
        if (format == null || format instanceof Expr.Star) {
            return "0, 0";
        }
        if (format instanceof Expr.LabelReference(int label)) {
            return formatName(label) + ", sizeof " + formatName(label);
        }
        if (format.type().isCharacter()) {
            return in.strings.text(format, steps).arguments() + " * " + formatElements(format);
        }
        if (format.rank() > 0) {
            return "(char *)" + in.values.address(format) + ", " + format.type().bytes() + " * "
                    + formatElements(format);
        }
        StringBuilder choice = new StringBuilder();
        Stmt.walk(in.unit.body(), statement -> {
            if (statement instanceof Stmt.AssignLabel(Place _, int label, Symbol variable)
                    && variable.equals(format.variable())
                    && in.unit.formats().containsKey(label)) {
                choice.append(in.values.value(format) + " == " + label + " ? " + formatName(label) + " : ");
            }
        });
        return choice + "(" + CText.call("f_die", in.where(), "\"no format is assigned to the variable\"")
                + ", \"\"), F_UNBOUNDED";
    }

    /** A format ends with its last parenthesis, so an array that holds one need not have a known size. */
    private String formatElements(Expr format) {
        return format instanceof Expr.Name(Symbol array)
                        && array.isArray()
                        && array.dimensions().getLast().upper() == null
                ? "(F_UNBOUNDED >> 16)"
                : count(format);
    }

    private String count(Expr value) {
        return value.rank() == 0 ? "1" : in.arrays.size(List.of(value));
    }

    private String items(List<Expr> items) {
        return items.stream().map(this::item).collect(Collectors.joining());
    }

    private String item(Expr item) {
        if (item instanceof Expr.ImpliedDo(List<Expr> items, Control control)) {
            // Programs read the counter after END= to learn how many values there were.
            boolean mayFail = handlesErrors || !io.targets().isEmpty();
            return Statements.loop(in, control) + "{ " + items(items) + (mayFail ? "if (f_failed()) break; " : "")
                    + "} ";
        }
        if (item.rank() > 0 && !(item instanceof Expr.Name)) {
            return in.arrays.eachElement(List.of(item), this::items);
        }
        List<String> before = new ArrayList<>();
        Type type = item.type();
        // A copy keeps the variable's address from escaping, so that it can stay in a register.
        String place = type.isCharacter()
                ? in.strings.text(item, before).arguments()
                : (io.verb() == IoVerb.WRITE && item.rank() == 0 ? in.values.copy(item) : in.values.address(item))
                        + ", " + type.bytes();
        return CText.sequence(before, CText.call("f_item", "F_" + type.base(), place, count(item))) + "; ";
    }
}
