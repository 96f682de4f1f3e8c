package dev.heterodyne.hsail.valid;

import dev.heterodyne.hsail.model.ControlKind;
import dev.heterodyne.hsail.model.Fbarrier;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routine that is being read: its names, its arg blocks and its registers. */
final class Body {
    private static final int NO_BLOCK = 0;

    /** A branch to a label from an arg block, or from none. */
    private record Jump(Label label, int block) {}

    private final Routine routine;
    private final Map<String, Named> locals = new HashMap<>();
    private final Map<String, Symbol> arguments = new HashMap<>();
    private final Map<String, Label> labels = new LinkedHashMap<>();
    private final Map<Label, Integer> homes = new HashMap<>();
    private final List<Jump> jumps = new ArrayList<>();

    /** One more than the highest number of each kind of register. */
    private final int[] registers = new int[RegisterKind.COUNT];

    private int block = NO_BLOCK;
    private int blocks;
    private int calls;
    private boolean pastControls;

    Body(Routine routine) {
        this.routine = routine;
    }

    VariableRules.Place place() {
        return block == NO_BLOCK ? VariableRules.Place.ROUTINE : VariableRules.Place.ARG_BLOCK;
    }

    @Nullable
    Named lookUp(String name) {
        if (name.startsWith("@")) {
            labels.putIfAbsent(name, new Label(name));
            return labels.get(name);
        }
        Symbol argument = arguments.get(name);
        return argument != null ? argument : locals.get(name);
    }

    void define(Linkable local) throws Invalid {
        ModuleBuilder.requireName(local, '%');
        Invalid.unless(!local.isDeclaration() && !local.isExported(), local, "is local, so it cannot be decl or prog");
        Invalid.unless(block == NO_BLOCK || local instanceof Symbol, local, "cannot be defined in an arg block");
        Named earlier =
                block == NO_BLOCK ? locals.put(local.name(), local) : arguments.put(local.name(), (Symbol) local);
        Invalid.unless(earlier == null, local, "is defined twice");
    }

    void add(Statement statement) throws Invalid {
        Invalid.unless(routine.hasBody(), routine, "cannot have a body");
        boolean neutral = false;
        if (statement instanceof Instruction instruction) {
            instruction(instruction);
        } else if (statement instanceof Label label) {
            ModuleBuilder.requireName(label, '@');
            Invalid.unless(homes.put(label, block) == null, label, "is defined twice");
        } else if (statement instanceof Symbol || statement instanceof Fbarrier) {
            define((Linkable) statement);
        } else if (statement instanceof Statement.ArgBlock brace) {
            brace(brace == Statement.ArgBlock.START);
        } else if (statement instanceof Statement.Control control) {
            control(control);
            neutral = true;
        } else {
            neutral = true;
            Invalid.unless(
                    !(statement instanceof Named || statement instanceof Statement.Extension),
                    "this directive cannot stand in a kernel or function");
        }
        pastControls |= !neutral;
        routine.body().add(statement);
    }

    private void brace(boolean opens) throws Invalid {
        Invalid.unless(opens == (block == NO_BLOCK), opens ? "arg blocks cannot nest" : "no arg block is open");
        Invalid.unless(opens || calls == 1, "an arg block must hold exactly one call");
        block = opens ? ++blocks : NO_BLOCK;
        calls = 0;
        arguments.clear();
    }

    private void control(Statement.Control control) throws Invalid {
        ControlKind kind = control.kind();
        Invalid.unless(!pastControls, "control directives come first in a kernel or function");
        boolean fits = control.operands().size() == kind.operands();
        for (Operand operand : control.operands()) {
            fits &= operand instanceof Operand.Constant constant
                    ? constant.type() == kind.type()
                            && (kind == ControlKind.REQUIREDDIM
                                    ? constant.bits() >= 1 && constant.bits() <= 3
                                    : !kind.takesSizes() || constant.bits() != 0)
                    : operand == Operand.WaveSize.INSTANCE && kind.takesSizes();
        }
        Invalid.unless(fits, kind.spelling() + " has operands that it cannot have");
    }

    private void instruction(Instruction instruction) throws Invalid {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.CALL || opcode == Opcode.SCALL || opcode == Opcode.ICALL) {
            call(instruction);
        } else if (block != NO_BLOCK && (opcode == Opcode.RET || opcode == Opcode.ALLOCA)) {
            throw new Invalid(opcode.mnemonic() + " cannot stand in an arg block");
        }
        List<Operand> operands = instruction.operands();
        for (int i = 0; i < operands.size(); i++) {
            use(operands.get(i), opcode);
        }
    }

    private void call(Instruction call) throws Invalid {
        Invalid.unless(block != NO_BLOCK, "a call must stand in an arg block");
        Invalid.unless(++calls == 1, "an arg block must hold exactly one call");
        List<Symbol> passed = new ArrayList<>(((Operand.Arguments) call.operand(0)).symbols());
        passed.addAll(((Operand.Arguments) call.operand(2)).symbols());
        Invalid.unless(
                passed.size() == arguments.size() && new HashSet<>(passed).equals(new HashSet<>(arguments.values())),
                "a call must pass each variable of its arg block once, and no other");
    }

    private void use(Operand operand, Opcode opcode) throws Invalid {
        if (operand instanceof Operand.Register register) {
            count(register);
        } else if (operand instanceof Operand.Address address) {
            Operand.Register register = address.register();
            Symbol symbol = address.symbol();
            if (register != null) {
                count(register);
            }
            if (symbol != null && symbol.segment() == Segment.ARG && locals.get(symbol.name()) == symbol) {
                boolean output = routine.outputs().contains(symbol);
                Invalid.unless(
                        output == (opcode == Opcode.ST),
                        symbol,
                        output ? "is an output, which can only be stored" : "is an input, which can only be loaded");
            }
        } else if (operand instanceof Operand.Vector vector) {
            for (Operand element : vector.elements()) {
                use(element, opcode);
            }
        } else if (operand instanceof Operand.Reference reference && reference.target() instanceof Label label) {
            jumps.add(new Jump(label, block));
        } else if (opcode == Opcode.SBR && operand instanceof Operand.Targets list) {
            for (Named target : list.targets()) {
                jumps.add(new Jump((Label) target, block));
            }
        }
    }

    private void count(Operand.Register register) throws Invalid {
        RegisterKind kind = register.kind();
        if (register.number() >= registers[kind.number()]) {
            registers[kind.number()] = register.number() + 1;
            int words = registers[RegisterKind.SINGLE.number()]
                    + 2 * registers[RegisterKind.DOUBLE.number()]
                    + 4 * registers[RegisterKind.QUAD.number()];
            if (register.number() >= kind.limit() || words > RegisterKind.WORDS) {
                throw new Invalid(
                        kind.prefix() + register.number() + " takes the routine past HSAIL's limit on registers");
            }
        }
    }

    void end() throws Invalid {
        Invalid.unless(block == NO_BLOCK, routine, "ends inside an arg block");
        for (Label label : labels.values()) {
            Invalid.unless(homes.containsKey(label), label, "is used and never defined");
        }
        for (Jump jump : jumps) {
            Invalid.unless(
                    homes.getOrDefault(jump.label(), -1) == jump.block(),
                    jump.label(),
                    "is reached by a branch into or out of an arg block");
        }
    }
}
