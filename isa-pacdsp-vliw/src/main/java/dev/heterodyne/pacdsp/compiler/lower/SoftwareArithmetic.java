package dev.heterodyne.pacdsp.compiler.lower;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.text.IrParser;
import dev.heterodyne.core.pass.Inliner;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies functions so that floats are integers of their width, and so that floating point and division are done by the
 * routines of {@code src/main/opencl/arithmetic}.
 */
public final class SoftwareArithmetic {
    private final Map<Function, Function> copies = new HashMap<>();
    private final List<Function> unfinished = new ArrayList<>();
    private final Map<String, Function> routines = new HashMap<>();

    /** The routines that stand for an operation. They are put in line, and call others for what is long. */
    private final Set<Function> entries = new HashSet<>();

    /** The copy calls copies. */
    public Function lower(Function source) {
        Function copy = copyOf(source);
        while (!unfinished.isEmpty()) {
            Function next = unfinished.removeLast();
            new Copier(next, copyOf(next)).run();
            Inliner.run(copyOf(next), entries::contains);
        }
        return copy;
    }

    private Function copyOf(Function source) {
        Function copy = copies.get(source);
        if (copy == null) {
            List<Type> parameters = new ArrayList<>();
            source.params().forEach(parameter -> parameters.add(integral(parameter.type())));
            copy = source.isKernel()
                    ? Function.kernel(source.name())
                    : Function.function(source.name(), integral(source.result()), parameters);
            copy.variables().addAll(source.variables());
            if (source.keepsFaults()) {
                copy.keepFaults();
            }
            copies.put(source, copy);
            unfinished.add(source);
        }
        return copy;
    }

    private static Type integral(Type type) {
        return type == Type.F32 ? Type.I32 : type == Type.F64 ? Type.I64 : type;
    }

    /** Null if the core can do the operation. */
    private static @Nullable String routineFor(Instr instr) {
        Type operand = instr.argCount() == 0 ? Type.VOID : instr.arg(0).type();
        String types = switch (instr.op()) {
            case S_TO_F, U_TO_F, HALF_TO_F -> operand + "_" + instr.type();
            case F_TO_S, F_TO_U, F_TO_HALF -> instr.type() + "_" + operand;
            case DIV_S, DIV_U, REM_S, REM_U -> operand.name();
            default -> instr.op().isArithmetic() && operand.isFloat() ? operand.name() : null;
        };
        return types == null ? null : (instr.op() + "_" + types).toLowerCase(Locale.ROOT);
    }

    private Function routine(String name) {
        Function known = routines.get(name);
        if (known == null) {
            known = read(name);
            routines.put(name, known);
            entries.add(known);
        }
        return known;
    }

    /** A file ends with its routine, after what that calls. A program holds only one copy of each of those. */
    private Function read(String name) {
        Function last = null;
        for (Function function : parse(name).functions()) {
            Function known = routines.get(function.name());
            if (known != null) {
                copies.put(function, known);
            } else {
                last = copyOf(function);
                unfinished.removeLast();
                new Copier(function, last).run();
                routines.put(function.name(), last);
            }
        }
        return Objects.requireNonNull(last);
    }

    private static Program parse(String name) {
        try (InputStream text = SoftwareArithmetic.class.getResourceAsStream("routines/" + name + ".ir")) {
            if (text == null) {
                throw new IllegalStateException("this build of the PACDSP compiler lacks the routine " + name);
            }
            return IrParser.parse(new String(text.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the routine " + name, e);
        }
    }

    private final class Copier {
        private final Function source;
        private final Function copy;
        private final Map<Instr, Instr> values = new HashMap<>();
        private final Map<Block, Block> blocks = new HashMap<>();

        Copier(Function source, Function copy) {
            this.source = source;
            this.copy = copy;
        }

        void run() {
            List<Block> order = new Cfg(source).reversePostorder();
            order.forEach(block -> blocks.put(block, copy.newBlock()));
            copy.slots()
                    .addAll(source.slots().stream()
                            .map(SoftwareArithmetic::integral)
                            .toList());
            for (int i = 0; i < source.params().size(); i++) {
                values.put(source.params().get(i), copy.params().get(i));
            }
            for (Block block : order) {
                Builder out = new Builder(copy, blockOf(block));
                block.phis().forEach(phi -> values.put(phi, out.phi(integral(phi.type()))));
                for (Instr instr : block.body()) {
                    if (!instr.isReplaced()) {
                        out.setLocation(instr.location());
                        values.put(instr, translate(out, instr));
                    }
                }
            }
            for (Block block : order) {
                for (Block successor : block.successors()) {
                    for (Instr phi : successor.phis()) {
                        valueOf(phi).addIncoming(blockOf(block), valueOf(phi.incoming(block)));
                    }
                }
            }
        }

        private Block blockOf(Block original) {
            return Objects.requireNonNull(blocks.get(original));
        }

        private Instr valueOf(Instr original) {
            return original.isConstant()
                    ? copy.constant(integral(original.type()), original.immediate())
                    : Objects.requireNonNull(values.get(original));
        }

        private Instr translate(Builder out, Instr instr) {
            Instr[] args = instr.args();
            for (int i = 0; i < args.length; i++) {
                args[i] = valueOf(args[i]);
            }
            if (instr.op() == Op.BITCAST) {
                return args[0];
            } else if (ConstantDivision.applies(instr)) {
                return ConstantDivision.emit(out, instr.op(), args[0], (int) args[1].immediate());
            }
            String routine = routineFor(instr);
            if (routine != null) {
                return out.call(routine(routine), args);
            }
            Detail detail = instr.detail();
            if (detail instanceof Function callee) {
                detail = copyOf(callee);
            } else if (detail instanceof Access access && access.cell().type().isFloat()) {
                detail = new Access(
                        access.space(), Cell.of(integral(access.cell().type())), access.alignment());
            }
            Instr made = out.emit(instr.op(), integral(instr.type()), instr.immediate(), detail, args);
            if (!instr.blocks().isEmpty()) {
                made.setBlocks(instr.blocks().stream().map(this::blockOf).toArray(Block[]::new));
            }
            return made;
        }
    }
}
