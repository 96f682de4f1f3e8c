package dev.heterodyne.ncube.toolchain;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.clang.Clang;
import dev.heterodyne.compiler.clang.PlainC;
import dev.heterodyne.compiler.lower.PlainUnit;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.ncube.assembly.AssemblyParser;
import dev.heterodyne.ncube.assembly.Binding;
import dev.heterodyne.ncube.assembly.Definition;
import dev.heterodyne.ncube.codegen.CodeGenerator;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** One source file as definitions, and the warnings that came with it. */
record Translation(List<Definition> definitions, String log) {
    /** A name that ends in {@code .s} is of assembly text. Anything else is taken for C. */
    static Translation of(KernelCompiler.Source source, List<String> flags, Map<String, String> headers)
            throws CompileException {
        if (source.name().toLowerCase(Locale.ROOT).endsWith(".s")) {
            return new Translation(
                    AssemblyParser.parse(source.name(), new String(source.text(), StandardCharsets.UTF_8)), "");
        }
        List<String> all = new ArrayList<>(flags);
        all.addFirst("-D__NCUBE__");
        Clang.Output output = PlainC.compile(source, all, headers);
        try {
            return new Translation(generate(PlainUnit.lower(source.name(), output.text())), output.log());
        } catch (CompileException e) {
            throw new CompileException(output.log() + e.getMessage());
        }
    }

    private static List<Definition> generate(PlainUnit unit) throws CompileException {
        List<Definition> definitions = new ArrayList<>();
        for (Function function : unit.program().functions()) {
            definitions.add(CodeGenerator.function(function, bindingOf(unit, function.name())));
        }
        Map<Variable, List<Program.Relocation>> relocations =
                unit.program().relocations().stream().collect(Collectors.groupingBy(Program.Relocation::holder));
        for (Variable variable : unit.program().variables()) {
            definitions.add(CodeGenerator.variable(
                    variable, bindingOf(unit, variable.name()), relocations.getOrDefault(variable, List.of())));
        }
        return definitions;
    }

    private static Binding bindingOf(PlainUnit unit, String name) {
        return switch (unit.linkageOf(name)) {
            case INTERNAL, FALLBACK -> Binding.LOCAL;
            case WEAK -> Binding.WEAK;
            case EXTERNAL -> Binding.GLOBAL;
        };
    }
}
