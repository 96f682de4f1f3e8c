package dev.heterodyne.compiler.math;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.text.IrParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the scalar math functions, which have names like {@code exp_f32} and {@code pow_f64}. */
public final class MathLibrary {
    private static final String OUT_OF_LINE_PREFIX = "__math_";
    private static final Map<String, Function> LOADED = new HashMap<>();

    private MathLibrary() {}

    /** The function is shared by all threads and programs: inline or clone it, and never change it. */
    public static synchronized Optional<Function> find(String name) {
        if (!LOADED.containsKey(name)) {
            load(name);
        }
        return Optional.ofNullable(LOADED.get(name));
    }

    /** Whether this is a rare slow path, which should stay a call. It touches no memory and calls nothing. */
    public static boolean isOutOfLine(Function function) {
        return function.name().startsWith(OUT_OF_LINE_PREFIX);
    }

    private static void load(String name) {
        try (InputStream text = MathLibrary.class.getResourceAsStream("ir/" + name + ".ir")) {
            if (text == null) {
                return;
            }
            for (Function function : IrParser.parse(new String(text.readAllBytes(), StandardCharsets.UTF_8))
                    .functions()) {
                shareCallees(function);
                LOADED.putIfAbsent(function.name(), function);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the math function " + name, e);
        }
    }

    /** Each file has its own copy of the slow paths that it calls, but a program must hold only one of each name. */
    private static void shareCallees(Function function) {
        for (Block block : function.blocks()) {
            for (Instr instr : block.takeBody()) {
                if (instr.op() == Op.CALL) {
                    Function callee = LOADED.get(instr.callee().name());
                    instr.replaceWith(
                            function.create(Op.CALL, instr.type(), 0, callee, instr.location(), instr.args()));
                }
                block.append(instr.resolved());
            }
        }
    }
}
