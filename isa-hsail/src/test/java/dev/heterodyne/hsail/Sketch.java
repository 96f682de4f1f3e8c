package dev.heterodyne.hsail;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.ir.text.Verifier;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.brig.BrigReader;
import dev.heterodyne.hsail.lift.Addresses;
import dev.heterodyne.hsail.lift.Lifter;
import dev.heterodyne.hsail.link.Footprint;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.real.Rounding;
import java.util.ArrayList;
import java.util.List;

/** A program under construction, with one kernel whose argument is a buffer of 64-bit words. */
final class Sketch {
    static final String KERNEL = "k";

    final Program program = new Program();
    final Function kernel = Function.kernel(KERNEL);
    final Builder ir = new Builder(kernel, kernel.newBlock());
    final Instr buffer;

    Sketch() {
        var argument = new Variable("buffer", Space.KERNARG, 8, 8);
        argument.setPointee(Space.GLOBAL);
        kernel.variables().add(argument);
        program.functions().add(kernel);
        buffer = ir.load(Space.KERNARG, Cell.I64, ir.addressOf(argument));
    }

    Instr word(Instr base, int index) {
        return index == 0 ? base : ir.op(Op.ADD, base, ir.i64(8L * index));
    }

    /** The start of the work-item's own words. */
    Instr ownWords(int count) {
        Instr id = ir.convert(Op.ZEXT, Type.I64, ir.query(Op.GLOBAL_ID, 0));
        return ir.op(Op.ADD, buffer, ir.op(Op.MUL, id, ir.i64(8L * count)));
    }

    /** An I1 is the word's lowest bit. */
    Instr load(Type type, Instr address) {
        if (type == Type.I1) {
            return ir.op(Op.NE, ir.op(Op.AND, load(Type.I32, address), ir.i32(1)), ir.i32(0));
        }
        return ir.load(Space.GLOBAL, Cell.of(type), address);
    }

    void store(Instr address, Instr value) {
        Instr stored = value.type() == Type.I1 ? ir.select(value, ir.i32(1), ir.i32(0)) : value;
        ir.store(Space.GLOBAL, Cell.of(stored.type()), address, stored);
    }

    byte[] brig() throws CompileException {
        Verifier.verify(program);
        return new HsailTarget().generate(program);
    }

    static Program lift(byte[] brig) throws BadCodeException {
        var linkage = new Linkage(List.of(BrigReader.read(brig)), Rounding.NEAR, List.of(), 1, Device.INFO);
        Program lifted = linkage.memory();
        lifted.notes().addAll(linkage.notes());
        var nowhere = new Addresses() {
            @Override
            public long external(Symbol declaration) {
                return 0;
            }

            @Override
            public long handle(Routine function) {
                return linkage.indirectFunctions().indexOf(function);
            }
        };
        for (Footprint kernel : linkage.kernels()) {
            addWithCallees(Lifter.lift(linkage, kernel, nowhere, 1024, false), lifted.functions());
        }
        Verifier.verify(lifted);
        return lifted;
    }

    private static void addWithCallees(Function function, List<Function> functions) {
        if (!functions.contains(function)) {
            instructions(function).stream()
                    .filter(instr -> instr.op() == Op.CALL)
                    .forEach(call -> addWithCallees(call.callee(), functions));
            functions.add(function);
        }
    }

    static List<Instr> instructions(Function function) {
        List<Instr> all = new ArrayList<>();
        for (Block block : function.blocks()) {
            all.addAll(block.phis());
            all.addAll(block.body());
        }
        return all;
    }

    /** The operations that are left after optimisation, with their types, in alphabetical order. */
    static List<String> optimisedOperations(Function function) {
        Function copy = Cloner.copy(function);
        Optimizer.run(copy);
        return instructions(copy).stream()
                .map(instr -> instr.op() + " " + instr.type())
                .sorted()
                .toList();
    }
}
