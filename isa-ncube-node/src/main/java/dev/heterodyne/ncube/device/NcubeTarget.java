package dev.heterodyne.ncube.device;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.Target;
import dev.heterodyne.compiler.serial.Boundaries;
import dev.heterodyne.compiler.serial.Serializer;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.pass.HoistInvariants;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.ncube.assembly.Binding;
import dev.heterodyne.ncube.assembly.Definition;
import dev.heterodyne.ncube.codegen.CodeGenerator;
import dev.heterodyne.ncube.link.Assembler;
import dev.heterodyne.ncube.link.ImageLinker;
import dev.heterodyne.ncube.toolchain.NodeCompiler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compiles OpenCL programs for the nodes. */
public final class NcubeTarget implements Target {
    private static final int MOST_ITEMS = 1024;

    @Override
    public String name() {
        return "ncube";
    }

    @Override
    public boolean favoursFusing() {
        return false;
    }

    @Override
    public byte[] generate(Program program) throws CompileException {
        Map<Variable, Long> places = new HashMap<>();
        for (Variable variable : program.variables()) {
            places.put(variable, (long) KernelConvention.pointerToVariable(places.size()));
        }
        List<KernelTable.Kernel> kernels = new ArrayList<>();
        List<String> roots = new ArrayList<>(List.of(KernelConvention.trapSymbol(KernelConvention.TRAP_DONE)));
        List<Definition> definitions = new ArrayList<>();
        for (Function function : program.functions()) {
            function.allowDroppingFaults();
            if (function.isKernel()) {
                kernels.add(serialize(function, places));
            }
            KernelLowering.run(function, places);
            Optimizer.run(function);
            HoistInvariants.run(function);
            Definition code = CodeGenerator.function(function, Binding.LOCAL);
            if (function.isKernel()) {
                roots.add(KernelConvention.symbolOf(function.name()));
                code = new Definition(roots.getLast(), Binding.GLOBAL, true, code.alignment(), code.body());
            }
            definitions.add(code);
        }
        List<List<String>> notes = new KernelTable(program, kernels).toNotes();
        return ImageLinker.link(
                        List.of(Assembler.assemble(definitions)), List.of(NodeCompiler.standardLibrary()), roots, notes)
                .toBytes();
    }

    private static KernelTable.Kernel serialize(Function kernel, Map<Variable, Long> places) {
        List<KernelTable.Pointer> pointers = new ArrayList<>();
        List<Variable> before = new ArrayList<>();
        for (Variable variable : kernel.variables()) {
            before.add(variable);
            long offset = Layout.segmentBytes(before, variable.space()) - variable.size();
            if (variable.space() == Space.GROUP) {
                places.put(variable, offset);
            } else if (variable.space() == Space.KERNARG) {
                places.put(variable, KernelConvention.KERNARG_BASE + offset);
                Space pointee = variable.pointee();
                if (variable.size() == Long.BYTES && (pointee == Space.GLOBAL || pointee == Space.READONLY)) {
                    pointers.add(new KernelTable.Pointer(variable.name(), (int) offset));
                }
            }
        }
        Serializer.Result serialized = Serializer.run(kernel, MOST_ITEMS, Boundaries.UNMARKED);
        if (serialized.records() != null) {
            places.put(serialized.records(), (long) KernelConvention.RECORDS_BASE);
        }
        return new KernelTable.Kernel(
                kernel.name(),
                Layout.segmentBytes(before, Space.KERNARG),
                Layout.segmentBytes(before, Space.GROUP),
                Layout.segmentBytes(before, Space.PRIVATE),
                Math.clamp(serialized.bytesPerItem(), 0, Integer.MAX_VALUE),
                pointers);
    }
}
