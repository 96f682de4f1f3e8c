package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.FixedAddress;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects steps, and finds the operands that stand for values. Asking for a value is what has it computed. */
final class StepWriter {
    final Folding folding;
    final List<Virtual> virtuals = new ArrayList<>();
    /** The instruction that is being selected. */
    private Instr root;

    private final @Nullable Virtual[] homes;
    private final Map<Variable, Slot> locals = new LinkedHashMap<>();
    private List<Step> steps = new ArrayList<>();
    private int labels;
    private int depth;

    StepWriter(Function function, List<Variable> locals) {
        folding = new Folding(function);
        homes = new Virtual[function.instrLimit()];
        labels = function.blockLimit();
        root = function.entry().terminator();
        for (Variable local : locals) {
            this.locals.put(local, new Slot(local.size(), local.alignment(), false));
        }
    }

    /** Starts on an instruction, and returns the list that its steps go to. */
    List<Step> begin(Instr instr, int loopDepth) {
        root = instr;
        depth = loopDepth;
        steps = new ArrayList<>();
        return steps;
    }

    void setDepth(int loopDepth) {
        depth = loopDepth;
    }

    Instr root() {
        return root;
    }

    void add(Step step) {
        steps.add(step);
    }

    int newLabel() {
        return labels++;
    }

    void place(int label) {
        add(new Step.Label(label));
    }

    void perform(Opcode opcode, Argument... arguments) {
        add(new Step.Perform(opcode, List.of(arguments), root.location(), depth));
    }

    void perform(Operation operation, Type type, Argument source, Argument destination) {
        perform(Opcode.of(operation, Convention.typeOf(type)), source, destination);
    }

    void move(Type type, Argument from, Argument to) {
        perform(Operation.MOV, type, from, to);
    }

    Virtual temporary(Type type) {
        Virtual virtual = new Virtual(virtuals.size(), Convention.typeOf(type).bytes / Integer.BYTES);
        virtuals.add(virtual);
        return virtual;
    }

    boolean isWanted(Instr value) {
        return homes[value.id()] != null;
    }

    /** Where a value is computed to. */
    Virtual home(Instr value) {
        Virtual home = homes[value.id()];
        if (home == null) {
            home = temporary(value.type());
            homes[value.id()] = home;
        }
        return home;
    }

    /** A value as a constant or in a register. */
    Argument value(Instr value) {
        if (value.isConstant()) {
            return Argument.constant(value.immediate());
        }
        Variable variable = FixedAddress.variableOf(value);
        if (variable == null) {
            return new Argument.Direct(home(value));
        } else if (address(value) instanceof Argument.Fixed(Operand at)) {
            return new Argument.Fixed(new Operand(Operand.Mode.CONSTANT, 0, at.value(), at.symbol()));
        }
        Argument result = new Argument.Direct(temporary(Type.I32));
        perform(Opcode.of(Operation.MOVA), address(value), result);
        return result;
    }

    /** The same, or in memory, for an operand of the instruction that is being selected. */
    Argument source(Instr value) {
        return folding.isLoadFor(value, root) ? address(value.arg(0)) : value(value);
    }

    /** The low bytes of a word. */
    Argument narrowSource(Instr value, DataType type) {
        return value.isConstant()
                ? Argument.constant(type.bitsOf((int) value.immediate()))
                : new Argument.Direct(home(value));
    }

    /** The memory at an address. */
    Argument address(Instr address) {
        Instr base = address;
        int offset = 0;
        String symbol = null;
        while (base.op() == Op.ADD) {
            int side = isSymbol(base.arg(0)) ? 0 : 1;
            if (base.arg(1).isConstant()) {
                offset += (int) base.arg(1).immediate();
                base = base.arg(0);
            } else if (symbol == null && isSymbol(base.arg(side))) {
                symbol = base.arg(side).variable().name();
                base = base.arg(1 - side);
            } else {
                break;
            }
        }
        Slot local = base.op() == Op.ADDRESS_OF ? locals.get(base.variable()) : null;
        if (symbol == null && local != null) {
            return new Argument.InFrame(local, offset);
        } else if (symbol == null && isSymbol(base)) {
            return absolute(offset, base.variable().name());
        }
        return base.isConstant()
                ? absolute(offset + (int) base.immediate(), symbol)
                : new Argument.Based(home(base), offset, symbol);
    }

    private static Argument absolute(int offset, @Nullable String symbol) {
        return new Argument.Fixed(new Operand(Operand.Mode.OFFSET, Operand.NO_BASE, offset, symbol));
    }

    boolean isSymbol(Instr value) {
        return value.op() == Op.ADDRESS_OF && !locals.containsKey(value.variable());
    }
}
