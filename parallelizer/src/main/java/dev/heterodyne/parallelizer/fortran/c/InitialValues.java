package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Data;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Turns DATA statements into a table of byte patterns, which the program stores as it starts. */
final class InitialValues {
    private static final long MOST_IMPLIED_STEPS = 1 << 22;

    private static final class Fill {
        final String variable;
        final long offset;
        final StringBuilder pattern;
        long repeat;

        Fill(String variable, long offset, String pattern, long repeat) {
            this.variable = variable;
            this.offset = offset;
            this.pattern = new StringBuilder(pattern);
            this.repeat = repeat;
        }
    }

    private final List<Fill> fills = new ArrayList<>();
    private long steps;

    void add(Data data, Frame frame) {
        Pairing pairing = new Pairing(data, frame);
        data.targets().forEach(pairing::target);
        if (pairing.advance()) {
            throw data.place().error("this DATA statement has more values than variables");
        }
    }

    /** Deals one statement's values out to its targets. */
    private final class Pairing {
        private final Data data;
        private final Frame frame;
        private int index = -1;
        private long left;

        Pairing(Data data, Frame frame) {
            this.data = data;
            this.frame = frame;
        }

        boolean advance() {
            while (left == 0 && index + 1 < data.values().size()) {
                left = data.values().get(++index).repeat();
            }
            return left > 0;
        }

        void target(Expr target) {
            if (target instanceof Expr.ImpliedDo(List<Expr> items, Control control)) {
                long step = constant(control.step());
                long last = constant(control.last());
                for (long i = constant(control.first()); step > 0 ? i <= last : i >= last; i += step) {
                    if (++steps > MOST_IMPLIED_STEPS) {
                        throw data.place()
                                .error("the implied DOs of DATA statements may take at most " + MOST_IMPLIED_STEPS
                                        + " steps");
                    }
                    Expr value = Expr.of(i);
                    items.forEach(item ->
                            target(item.rewrite(part -> part.equals(new Expr.Name(control.counter())) ? value : part)));
                }
            } else if (target.rank() > 0 && !(target instanceof Expr.Name)) {
                throw data.place().error("array sections in DATA statements are not supported");
            } else {
                store(
                        target,
                        target instanceof Expr.Name(Symbol symbol)
                                ? symbol
                                : Objects.requireNonNull(target.variable()));
            }
        }

        private void store(Expr target, Symbol variable) {
            long offset = Storage.offset(target, data.place());
            long count = target instanceof Expr.Name ? variable.elements().orElseThrow() : 1;
            int size = target.type().bytes();
            if (size < 0 || offset < 0 || offset + count * size > Storage.bytes(variable)) {
                throw data.place().error("this DATA statement goes outside " + variable);
            }
            for (long done = 0; done < count; ) {
                if (!advance()) {
                    throw data.place().error("this DATA statement has no value left for " + variable);
                }
                long repeat = Math.min(left, count - done);
                fill(
                        frame.address(variable),
                        offset + done * size,
                        bytes(data.values().get(index).constant(), target.type()),
                        repeat);
                left -= repeat;
                done += repeat;
            }
        }

        private long constant(Expr bound) {
            return Constants.integer(bound)
                    .orElseThrow(() -> data.place().error("an implied DO in DATA needs constant bounds"));
        }

        private String bytes(Expr constant, Type type) {
            Expr literal = Objects.requireNonNull(Constants.fold(constant));
            Expr converted = literal instanceof Expr.StringLiteral
                    ? Constants.convert(literal, Type.character(type.bytes()))
                    : Constants.convert(literal, type);
            return switch (converted) {
                case null ->
                    throw data.place()
                            .error("a constant of type " + literal.type()
                                    + " cannot be the value of a variable of type " + type);
                case Expr.StringLiteral string -> string.value();
                case Expr.ComplexLiteral(Expr real, Expr imaginary) ->
                    bytes(real, type.part()) + bytes(imaginary, type.part());
                case Expr.RealLiteral real ->
                    littleEndian(
                            type.equals(Type.REAL)
                                    ? Float.floatToRawIntBits((float) real.value())
                                    : Double.doubleToRawLongBits(real.value()),
                            type);
                case Expr.IntegerLiteral integer -> littleEndian(integer.value(), type);
                default -> littleEndian(converted.equals(new Expr.LogicalLiteral(true)) ? 1 : 0, type);
            };
        }
    }

    private static String littleEndian(long bits, Type type) {
        byte[] bytes = ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(bits)
                .array();
        return new String(bytes, 0, type.bytes(), StandardCharsets.ISO_8859_1);
    }

    private void fill(String variable, long offset, String pattern, long repeat) {
        Fill last = fills.isEmpty() ? null : fills.getLast();
        boolean follows = last != null
                && last.variable.equals(variable)
                && last.offset + last.repeat * last.pattern.length() == offset;
        if (last != null
                && follows
                && last.pattern.length() == pattern.length()
                && pattern.contentEquals(last.pattern)) {
            last.repeat += repeat;
        } else if (last != null && follows && last.repeat == 1 && repeat == 1) {
            last.pattern.append(pattern);
        } else {
            fills.add(new Fill(variable, offset, pattern, repeat));
        }
    }

    /** Static memory starts as zeros, and a node pays for it only once it is touched, so zeros are left out. */
    String table(String name) {
        return fills.stream()
                .filter(fill -> fill.pattern.chars().anyMatch(c -> c != 0))
                .map(fill -> "{(char *)" + fill.variable + " + " + fill.offset + ", " + CText.string(fill.pattern)
                        + ", " + fill.pattern.length() + ", " + fill.repeat + "},\n")
                .collect(Collectors.joining("", "static const f_fill " + name + "[] = {\n", "{0}};\n"));
    }
}
