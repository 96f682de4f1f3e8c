package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Writes the body of the vector loop: a copy of the scalar one that does several work-items in step. */
final class Widener {
    final Lanes lanes;
    private final Function function;
    private final Loop loop;
    private final Shapes shapes;
    private final Packing packing;
    private final Map<Instr, Integer> laneClusters;
    private final Map<Block, Block> blocks = new HashMap<>();

    /** For a block whose branch may part the work-items, the block that goes to its less likely target. */
    private final Map<Block, Block> secondTests = new HashMap<>();

    Widener(Function function, Loop loop, Shapes shapes, Packing packing, int width, Map<Instr, Integer> laneClusters) {
        this.function = function;
        this.loop = loop;
        this.shapes = shapes;
        this.packing = packing;
        this.laneClusters = laneClusters;
        loop.blocks().forEach(block -> blocks.put(block, function.newBlock()));
        lanes = new Lanes(function, width, shapes, packing, blocks);
    }

    Block copyOf(Block original) {
        return blocks.getOrDefault(original, original);
    }

    /**
     * The caller has defined the header's phis, and ends the latch.
     *
     * @param parted where to go when the work-items disagree at a branch
     */
    void run(Block parted) {
        for (Block block : loop.blocks()) {
            Builder out = new Builder(function, copyOf(block));
            if (block != loop.header()) {
                block.phis().forEach(phi -> widen(out, phi));
            }
            for (Instr instr : block.body()) {
                out.setLocation(instr.location());
                if (instr != block.terminator()) {
                    widen(out, instr);
                } else if (!loop.latches().contains(block)) {
                    leave(out, block, parted);
                }
            }
        }
        for (Block block : loop.blocks().subList(1, loop.blocks().size())) {
            block.phis().stream().filter(packing::isNeeded).forEach(this::connect);
        }
    }

    private void leave(Builder out, Block block, Block parted) {
        Instr last = block.terminator();
        Block first = copyOf(last.blocks().getFirst());
        Block second = copyOf(last.blocks().getLast());
        if (last.op() == Op.JUMP) {
            out.jump(first);
        } else if (shapes.isUniform(last.arg(0))) {
            out.branch(lanes.first(last.arg(0)), first, second);
        } else {
            Block secondTest = function.newBlock();
            secondTests.put(block, secondTest);
            Agreement agreement = new Agreement(out, shapes, lanes);
            boolean likely = likelyTarget(block) == last.blocks().getFirst();
            out.branch(agreement.all(last.arg(0), likely), likely ? first : second, secondTest);
            out.moveTo(secondTest);
            out.branch(agreement.all(last.arg(0), !likely), likely ? second : first, parted);
        }
    }

    /** Most work-items do not return early. */
    private Block likelyTarget(Block block) {
        return block.successors()
                .get(
                        loop.latches().contains(block.successors().getFirst())
                                ? block.successors().size() - 1
                                : 0);
    }

    private void connect(Instr phi) {
        for (int i = 0; i < phi.argCount(); i++) {
            Block original = phi.blocks().get(i);
            Block from = likelyTarget(original) != phi.block()
                    ? secondTests.getOrDefault(original, copyOf(original))
                    : copyOf(original);
            if (!shapes.isVarying(phi)) {
                lanes.first(phi).addIncoming(from, lanes.first(phi.arg(i)));
                continue;
            }
            List<Instr> words = lanes.in(phi, packing.formOf(phi));
            for (int word = 0; word < words.size(); word++) {
                words.get(word)
                        .addIncoming(
                                from, lanes.in(phi.arg(i), packing.formOf(phi)).get(word));
            }
        }
    }

    private void widen(Builder out, Instr instr) {
        if (!packing.isNeeded(instr)) {
            return;
        } else if (!shapes.isVarying(instr)) {
            lanes.defineFirst(instr, like(out, instr, lanes::first));
            return;
        }
        Form form = packing.formOf(instr);
        List<Instr> words = new ArrayList<>();
        for (int word = 0; word < lanes.width / form.lanes(); word++) {
            int index = word;
            Instr made = form == Form.WORDS || instr.op() == Op.PHI
                    ? like(out, instr, arg -> lanes.lane(arg, index))
                    : packed(out, instr, form, word);
            if (instr.op() == Op.STORE) {
                laneClusters.put(made, 2 * word * form.lanes() / lanes.width);
            }
            words.add(made);
        }
        lanes.define(instr, form, words);
    }

    private static Instr like(Builder out, Instr instr, UnaryOperator<Instr> operands) {
        if (instr.op() == Op.PHI) {
            return out.phi(instr.type());
        }
        Instr[] args = instr.args();
        Arrays.setAll(args, i -> operands.apply(args[i]));
        return out.emit(instr.op(), instr.type(), instr.immediate(), instr.detail(), args);
    }

    private Instr packed(Builder out, Instr instr, Form form, int word) {
        if (Intrinsics.isLoadOrStore(instr)) {
            Instr address = out.op(Op.ADD, lanes.first(instr.arg(0)), out.i32(word * Integer.BYTES));
            return instr.op() == Op.LOAD
                    ? out.load(instr.space(), Cell.I32, address)
                    : out.emit(
                            Op.STORE,
                            Type.VOID,
                            0,
                            new Access(instr.space(), Cell.I32),
                            address,
                            lanes.in(instr.arg(1), form).get(word));
        }
        PackingRules.Rule rule = Objects.requireNonNull(packing.rules.ruleFor(instr, form));
        List<Instr> args = new ArrayList<>();
        if (instr.op() == Op.SELECT) {
            args.add(lanes.first(instr.arg(0)));
        }
        rule.operands().forEach(operand -> args.add(lanes.in(operand, form).get(word)));
        if (rule.count() >= 0) {
            args.add(out.i32(rule.count()));
        }
        Opcode opcode = rule.opcode();
        Instr[] operands = args.toArray(new Instr[0]);
        return opcode == null ? out.op(instr.op(), operands) : Intrinsics.emit(out, opcode, operands);
    }
}
