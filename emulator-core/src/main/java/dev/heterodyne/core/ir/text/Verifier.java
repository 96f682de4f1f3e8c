package dev.heterodyne.core.ir.text;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that IR is well formed. A broken rule is an {@link IllegalStateException} that names the instruction. */
public final class Verifier {
    private final Function function;
    private final @Nullable Program program;
    private final Set<Detail> programSymbols;
    private final Set<Variable> variables;
    private final Map<Block, Set<Block>> predecessors = new HashMap<>();

    /** Where each instruction stands, counted through the whole function. */
    private final Map<Instr, Integer> positions = new HashMap<>();

    private Verifier(Function function, @Nullable Program program, Set<Detail> programSymbols) {
        this.function = function;
        this.program = program;
        this.programSymbols = programSymbols;
        variables = new HashSet<>(function.variables());
    }

    public static void verify(Program program) {
        Set<Detail> symbols = new HashSet<>(program.functions());
        symbols.addAll(program.variables());
        for (Variable variable : program.variables()) {
            checkVariable(variable, isShared(variable));
        }
        for (Program.Relocation relocation : program.relocations()) {
            Variable holder = relocation.holder();
            boolean inside = relocation.offset() >= 0 && relocation.offset() <= holder.size() - Long.BYTES;
            if (!inside || !symbols.contains(holder) || !symbols.contains(relocation.target())) {
                throw new IllegalStateException("a relocation in " + holder + " is outside the program's variables");
            }
        }
        for (Function function : program.functions()) {
            new Verifier(function, program, symbols).run();
        }
    }

    public static void verify(Function function) {
        new Verifier(function, null, Set.of()).run();
    }

    private static boolean isShared(Variable variable) {
        return variable.space() == Space.GLOBAL || variable.space() == Space.READONLY;
    }

    private static void checkVariable(Variable variable, boolean mayStandHere) {
        byte[] initializer = variable.initializer();
        if (!mayStandHere) {
            throw new IllegalStateException("variable " + variable + " is declared where its space is not allowed");
        }
        if (variable.size() < (initializer == null ? 0 : initializer.length)
                || variable.alignment() <= 0
                || Integer.bitCount(variable.alignment()) != 1) {
            throw new IllegalStateException("variable " + variable + " has a bad size or alignment");
        }
    }

    private void run() {
        for (Variable variable : function.variables()) {
            checkVariable(variable, function.isKernel() ? !isShared(variable) : variable.space() == Space.PRIVATE);
        }
        checkBlocks();
        for (Block block : function.blocks()) {
            place(block, block.phis(), true);
            place(block, block.body(), false);
        }
        Cfg cfg = new Cfg(function);
        Dominators dominators = new Dominators(cfg);
        for (Block block : function.blocks()) {
            for (Instr phi : block.phis()) {
                boolean matches = phi.argCount() == phi.blocks().size()
                        && phi.argCount() == predecessorsOf(block).size()
                        && new HashSet<>(phi.blocks()).equals(predecessorsOf(block));
                require(matches, block, phi, "needs one operand for each predecessor");
                checkInstr(cfg, dominators, block, phi);
            }
            for (Instr instr : block.body()) {
                checkInstr(cfg, dominators, block, instr);
            }
        }
    }

    private Set<Block> predecessorsOf(Block block) {
        return Objects.requireNonNull(predecessors.get(block));
    }

    private void checkBlocks() {
        if (function.blocks().isEmpty()) {
            throw new IllegalStateException(function + " has no block");
        }
        for (Block block : function.blocks()) {
            if (!block.isTerminated() || predecessors.put(block, new HashSet<>()) != null) {
                throw new IllegalStateException(
                        function + ", b" + function.blocks().indexOf(block) + ": has no terminator or is listed twice");
            }
        }
        for (Block block : function.blocks()) {
            Instr last = block.terminator();
            int targets = last.op() == Op.BRANCH ? 2 : last.op() == Op.JUMP ? 1 : 0;
            require(last.blocks().size() == targets, block, last, "has the wrong number of targets");
            for (Block target : last.blocks()) {
                require(predecessors.containsKey(target), block, last, "goes to a block outside the function");
                require(target != function.entry(), block, last, "goes to the entry");
                require(predecessorsOf(target).add(block), block, last, "has two equal targets");
            }
        }
    }

    private void place(Block block, List<Instr> instrs, boolean phis) {
        for (Instr instr : instrs) {
            boolean fits = (instr.op() == Op.PHI) == phis
                    && (instr.op().form() != Op.Form.TERMINATOR || instr == block.terminator());
            require(fits, block, instr, "is out of place in its block");
            require(instr.hasBlock() && instr.block() == block, block, instr, "belongs to another block");
            require(!instr.isReplaced(), block, instr, "was replaced but not swept");
            require(positions.put(instr, positions.size()) == null, block, instr, "appears twice");
        }
    }

    private void checkInstr(Cfg cfg, Dominators dominators, Block block, Instr instr) {
        require(TypeRules.hold(function, instr), block, instr, "has the wrong operands or type");
        if (instr.op() == Op.ADDRESS_OF && !isShared(instr.variable())) {
            require(variables.contains(instr.variable()), block, instr, "names a variable of another function");
        } else if (program != null && (instr.op() == Op.ADDRESS_OF || instr.op() == Op.CALL)) {
            require(programSymbols.contains(instr.detail()), block, instr, "names something outside the program");
        }
        for (int i = 0; i < instr.argCount(); i++) {
            Instr arg = instr.arg(i);
            if (arg.isConstant() || arg.op() == Op.PARAM) {
                boolean own = arg.isConstant()
                        ? function.constant(arg.type(), arg.immediate()) == arg
                        : function.params().contains(arg);
                require(own, block, instr, "uses a constant or parameter of another function");
                continue;
            }
            require(positions.containsKey(arg), block, instr, "uses a value that is in no block of the function");
            Block user = instr.op() == Op.PHI ? instr.blocks().get(i) : block;
            boolean available = (arg.block() == block && instr.op() != Op.PHI)
                    ? positions.getOrDefault(arg, 0) < positions.getOrDefault(instr, 0)
                    : dominators.dominates(arg.block(), user);
            require(available || !cfg.isReachable(user), block, instr, "uses a value that does not dominate it");
        }
    }

    private void require(boolean holds, Block block, Instr instr, String complaint) {
        if (!holds) {
            throw new IllegalStateException(
                    function + ", " + IrPrinter.describe(function, block, instr) + ": " + complaint);
        }
    }
}
