package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Body;
import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One copy of an LLVM function's body in an IR function: that of the function itself, or of one inlined call. */
final class Activation {
    /**
     * Where an inlined body comes from and goes on.
     *
     * @param results the phis that receive its result
     */
    @SuppressWarnings("ArrayRecordComponent")
    record CallSite(Activation caller, Location location, Block continuation, Instr[] results) {}

    /** An IR block that leads to the start of some LLVM block, and the LLVM block whose end it is. */
    private record Edge(int origin, Block from) {}

    private final BodyOwner owner;
    private final Builder builder;
    private final Operations operations;
    private final Symbol symbol;
    private final Body body;
    private final Uses uses;
    private final Block entry;
    private final @Nullable CallSite site;
    private final @Nullable Annotator annotator;
    private final Instr[] @Nullable [] values;
    private final @Nullable Block[] blocks;
    private final Map<Block, List<Edge>> edges = new HashMap<>();
    private final BitSet fusibleProducts = new BitSet();

    /** The arguments are in place before the entry block ends, and structures among them are already copies. */
    Activation(BodyOwner owner, Symbol symbol, Instr[][] arguments, Block entry, @Nullable CallSite site) {
        this.owner = owner;
        this.symbol = symbol;
        this.entry = entry;
        this.site = site;
        builder = owner.builder;
        operations = owner.operations;
        annotator = owner instanceof FunctionLowering kernel && kernel.program.checked
                ? new Annotator(kernel, kernel.program.linker.isLibrary(symbol.module()), this::lanes)
                : null;
        body = symbol.body();
        uses = owner.uses(symbol);
        values = new Instr[body.slotCount()][];
        blocks = new Block[body.blocks().size()];
        for (int i = 0; i < arguments.length; i++) {
            values[body.parameters().get(i).value().slot()] = arguments[i];
        }
    }

    Symbol symbol() {
        return symbol;
    }

    @Nullable
    Activation caller() {
        return site == null ? null : site.caller();
    }

    void lower() {
        blocks[0] = entry;
        Location start = site == null ? Linker.locationOf(symbol) : site.location();
        List<Integer> order = reversePostorder();
        for (int number : order) {
            List<Instruction> instructions = body.blocks().get(number);
            builder.moveTo(block(number));
            builder.setLocation(firstLocation(instructions, start));
            for (Instruction instruction : instructions) {
                lower(instruction, number);
            }
        }
        for (int number : order) {
            completePhis(number);
        }
    }

    /** An order in which each value is defined before it is used. Unreachable blocks are left out. */
    private List<Integer> reversePostorder() {
        List<Integer> postorder = new ArrayList<>();
        boolean[] seen = new boolean[blocks.length];
        int[] taken = new int[blocks.length];
        int[] path = new int[blocks.length];
        for (int depth = 0; depth >= 0; ) {
            int number = path[depth];
            List<Integer> targets = body.blocks().get(number).getLast().numbers();
            if (taken[number] == targets.size()) {
                postorder.add(number);
                depth--;
                continue;
            }
            int next = targets.get(targets.size() - 1 - taken[number]++);
            if (!seen[next]) {
                seen[next] = true;
                path[++depth] = next;
            }
        }
        return postorder.reversed();
    }

    /** The optimiser leaves some instructions without a line. Those take a neighbour's. */
    private Location firstLocation(List<Instruction> instructions, Location otherwise) {
        for (Instruction instruction : instructions) {
            Location location = locationOf(instruction);
            if (location.isKnown()) {
                return location;
            }
        }
        return otherwise;
    }

    private Location locationOf(Instruction instruction) {
        return symbol.module().metadata().location(instruction.location());
    }

    private Block block(int number) {
        Block block = blocks[number];
        if (block == null) {
            block = builder.function().newBlock();
            blocks[number] = block;
        }
        return block;
    }

    private void lower(Instruction instruction, int blockNumber) {
        Location location = locationOf(instruction);
        if (location.isKnown()) {
            builder.setLocation(location);
        }
        if (annotator != null) {
            annotator.annotate(instruction);
        }
        owner.checkSize();
        if (instruction.opcode().form() == Opcode.Form.TERMINATOR) {
            terminate(instruction, blockNumber);
        } else if (instruction.opcode() != Opcode.CALL || !Intrinsics.isHint(instruction.detail())) {
            Instr[] result = resultOf(instruction);
            if (instruction.slot() != Instruction.NONE) {
                values[instruction.slot()] = annotator == null ? result : annotator.amend(instruction, result);
            }
        }
    }

    private Instr[] resultOf(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.PHI) {
            return owner.phis(instruction.type());
        }
        Instr[][] operands = operands(instruction, false);
        if (instruction.isAtomic()) {
            return Atomics.lower(builder, instruction, operands);
        }
        return switch (opcode) {
            case ALLOCA -> new Instr[] {owner.allocate(this, instruction)};
            case CALL -> owner.call(this, instruction, operands);
            case ATOMICRMW, CMPXCHG, FENCE -> Atomics.lower(builder, instruction, operands);
            case LOAD -> {
                Space space = Pointers.spaceOf(instruction.operand(0).type(), operands[0][0]);
                yield operations.memory.load(
                        space, operands[0][0], instruction.type(), uses.wantsSign(instruction.slot()));
            }
            case FMUL -> {
                fusibleProducts.set(instruction.slot(), mayFuse(instruction) && uses.isUsedOnce(instruction.slot()));
                yield operations.lower(instruction, operands);
            }
            case FADD, FSUB -> sum(instruction, operands);
            default -> operations.lower(instruction, operands);
        };
    }

    private static boolean mayFuse(Instruction instruction) {
        return instruction.isContractible() && instruction.type().scalar().bits() > 16;
    }

    /** Under {@code -cl-fast-relaxed-math} LLVM splits fused operations, and expects its back end to join them. */
    private Instr[] sum(Instruction instruction, Instr[][] operands) {
        for (int side = 0; side < 2 && mayFuse(instruction); side++) {
            if (instruction.operand(side) instanceof Value.Local local && fusibleProducts.get(local.slot())) {
                boolean subtracts = instruction.opcode() == Opcode.FSUB;
                Instr[] result = new Instr[operands[side].length];
                for (int i = 0; i < result.length; i++) {
                    Instr product = operands[side][i];
                    Instr factor = negatedIf(subtracts && side == 1, product.arg(0));
                    Instr addend = negatedIf(subtracts && side == 0, operands[1 - side][i]);
                    result[i] = builder.op(Op.FMA, factor, product.arg(1), addend);
                }
                return result;
            }
        }
        return operations.lower(instruction, operands);
    }

    private Instr negatedIf(boolean negate, Instr value) {
        return negate ? builder.op(Op.FNEG, value) : value;
    }

    /** For a constant expression, {@code onlyRead} tells whether its result is an address that is only read. */
    private Instr[][] operands(Instruction instruction, boolean onlyRead) {
        Instr[][] operands = new Instr[instruction.operands().size()][];
        for (int i = 0; i < operands.length; i++) {
            Value operand = instruction.operand(i);
            boolean names = operand instanceof Value.Global || operand instanceof Value.Expression;
            operands[i] = lanes(operand, names && uses.onlyReads(instruction, i, onlyRead));
        }
        return operands;
    }

    Instr[] lanes(Value value) {
        return lanes(value, false);
    }

    private Instr[] lanes(Value value, boolean onlyRead) {
        if (value instanceof Value.Local local) {
            Instr[] lanes = values[local.slot()];
            if (lanes == null) {
                throw new Refusal("cannot read clang's output: a value is used before it is defined");
            }
            return lanes;
        } else if (value instanceof Value.Global global) {
            return new Instr[] {owner.addressOf(symbol.module(), global.name(), onlyRead)};
        } else if (value instanceof Value.Expression expression) {
            return operations.lower(expression.operation(), operands(expression.operation(), onlyRead));
        }
        Instr[] lanes = new Instr[Lanes.count(value.type())];
        if (value instanceof Value.Composite composite) {
            int at = 0;
            for (Value member : composite.members()) {
                for (Instr lane : lanes(member)) {
                    lanes[at++] = lane;
                }
            }
        } else if (value instanceof Value.Literal literal) {
            for (int i = 0; i < lanes.length; i++) {
                lanes[i] = builder.constant(Lanes.scalarType(value.type()), literal.limbs()[i]);
            }
        } else if (value instanceof Value.Text text) {
            for (int i = 0; i < lanes.length; i++) {
                lanes[i] = builder.i32(text.bytes()[i]);
            }
        } else {
            zeros(value.type(), lanes, 0);
        }
        return lanes;
    }

    /** Fills in lanes from an index on, and returns the index after them. */
    private int zeros(LlvmType type, Instr[] lanes, int from) {
        int at = from;
        int end = from + Lanes.count(type);
        for (int i = 0; at < end; i++) {
            if (type.isComposite()) {
                at = zeros(type.member(i), lanes, at);
            } else {
                Type lane = Lanes.scalarType(type);
                lanes[at++] = builder.constant(lane, type.isPointer() && lane == Type.I32 ? Pointers.NULL_OFFSET : 0);
            }
        }
        return end;
    }

    private void terminate(Instruction instruction, int origin) {
        List<Integer> targets = instruction.numbers();
        switch (instruction.opcode()) {
            case RET -> leave(instruction.operands().isEmpty() ? Lanes.NONE : lanes(instruction.operand(0)));
            case BR -> {
                if (targets.size() == 1) {
                    builder.jump(block(targets.getFirst()));
                } else {
                    builder.branch(lanes(instruction.operand(0))[0], block(targets.get(0)), block(targets.get(1)));
                }
                noteEdges(origin, builder.block());
            }
            case SWITCH -> {
                for (Block leaf : lowerSwitch(instruction)) {
                    noteEdges(origin, leaf);
                }
            }
            default -> builder.trap();
        }
    }

    private void leave(Instr[] result) {
        if (site == null) {
            builder.ret(result);
            return;
        }
        for (int i = 0; i < result.length; i++) {
            site.results()[i].addIncoming(builder.block(), result[i]);
        }
        builder.jump(site.continuation());
    }

    private List<Block> lowerSwitch(Instruction instruction) {
        Integers integers = operations.integers;
        Instr[][] operands = operands(instruction, false);
        Bits value = Operations.bits(instruction, operands, 0);
        Instr key = value.isWide() ? builder.i32(0) : integers.register(value, false);
        TreeMap<Long, Block> cases = new TreeMap<>();
        for (int i = 1; i < operands.length; i++) {
            Bits label = Operations.bits(instruction, operands, i);
            if (value.isWide()) {
                // No register holds the value, so the switch is on the number of the case that it equals.
                key = operations.emit.select(integers.compare(Op.EQ, value, label), builder.i32(i), key);
            }
            long number = value.isWide() ? i : integers.register(label, false).immediate();
            cases.put(number, block(instruction.numbers().get(i)));
        }
        return SwitchTree.emit(
                operations.emit, key, cases, block(instruction.numbers().getFirst()));
    }

    private void noteEdges(int origin, Block from) {
        for (Block target : from.successors()) {
            List<Edge> arriving = edges.get(target);
            if (arriving == null) {
                arriving = new ArrayList<>();
                edges.put(target, arriving);
            }
            arriving.add(new Edge(origin, from));
        }
    }

    private void completePhis(int number) {
        for (Instruction phi : body.blocks().get(number)) {
            if (phi.opcode() != Opcode.PHI) {
                return;
            }
            Map<Integer, Value> incoming = new HashMap<>();
            for (int i = 0; i < phi.operands().size(); i++) {
                incoming.put(phi.numbers().get(i), phi.operand(i));
            }
            Instr[] phis = lanes(new Value.Local(phi.type(), phi.slot()));
            for (Edge edge : edges.getOrDefault(block(number), List.of())) {
                // A constant address takes instructions, which belong in the predecessor.
                builder.moveTo(edge.from());
                builder.setLocation(edge.from().terminator().location());
                Instr[] lanes = lanes(incoming.getOrDefault(edge.origin(), new Value.Zero(phi.type())));
                for (int i = 0; i < phis.length; i++) {
                    phis[i].addIncoming(edge.from(), lanes[i]);
                }
            }
        }
    }
}
