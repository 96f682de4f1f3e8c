package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.clang.Clang;
import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls of device enqueue that involve a block or a hidden argument. The device library's enqueue.cl does the rest. */
final class EnqueueCalls {
    private static final String KERNEL_SUFFIX = "_kernel";

    /** More than any device has, and little enough for 32 bits. */
    private static final long HUGE_LOCAL_SIZE = 1 << 30;

    /** As the host places local arguments. */
    private static final int LOCAL_ALIGNMENT = 128;

    private final FunctionLowering owner;
    private final Builder builder;
    private final Operations operations;
    private final Activation caller;
    private final Instruction call;
    private final Instr[][] args;

    EnqueueCalls(FunctionLowering owner, Activation caller, Instruction call, Instr[][] args) {
        this.owner = owner;
        this.caller = caller;
        this.call = call;
        this.args = args;
        builder = owner.builder;
        operations = owner.operations;
    }

    /** Null, with nothing emitted, if the call is of some other function. */
    Instr @Nullable [] lower() {
        Instr result = switch (call.detail()) {
            case "__enqueue_kernel_basic" -> enqueue(false, false);
            case "__enqueue_kernel_varargs" -> enqueue(false, true);
            case "__enqueue_kernel_basic_events" -> enqueue(true, false);
            case "__enqueue_kernel_events_varargs" -> enqueue(true, true);
            case "__get_kernel_work_group_size_impl" -> library("__enqueue_group_limit");
            case "__get_kernel_preferred_work_group_size_multiple_impl" -> library("__enqueue_group_multiple");
            case "__get_kernel_sub_group_count_for_ndrange_impl" -> library("__enqueue_sub_group_count", argument(0));
            case "__get_kernel_max_sub_group_size_for_ndrange_impl" -> library("__enqueue_sub_group_size", argument(0));
            case "__enqueue_family" -> hidden(KernelArguments.DEVICE_QUEUES);
            case "__enqueue_outbox" -> hidden(KernelArguments.OUTBOX);
            case "__enqueue_site" -> builder.i32(owner.program.blocks.siteNumber(builder.location()));
            case "__enqueue_is_detailed" -> builder.i32(callingModule().symbol(Clang.DEBUG_MARK) == null ? 0 : 1);
            default -> null;
        };
        return result == null ? null : new Instr[] {result};
    }

    private Instr argument(int index) {
        if (index >= args.length || args[index].length != 1) {
            throw new Refusal("the call of '" + call.detail() + "' does not have the arguments that clang gives it");
        }
        return args[index][0];
    }

    private Instr hidden(int index) {
        owner.program.blocks.noteParent(builder.function().name());
        return owner.hiddenArgument(index);
    }

    private LlvmModule callingModule() {
        Activation active = caller;
        while (owner.program.linker.isLibrary(active.symbol().module())) {
            active = Objects.requireNonNull(active.caller());
        }
        return active.symbol().module();
    }

    private Instr library(String name, Instr... arguments) {
        Instr[][] lanes = new Instr[arguments.length][];
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = new Instr[] {arguments[i]};
        }
        return owner.inline(caller, Objects.requireNonNull(owner.program.linker.resolveInLibrary(name)), lanes)[0];
    }

    /** The arguments: queue, flags, range, perhaps three for events, function, literal, perhaps a count and sizes. */
    private Instr enqueue(boolean withEvents, boolean withLocals) {
        int functionAt = withEvents ? 6 : 3;
        Instr last = argument(functionAt + (withLocals ? 3 : 1));
        Instruction literal = allocaOf(call.operand(functionAt + 1));
        EnqueuedBlocks.Entry block = owner.program.blocks.entry(
                functionOf(call.operand(functionAt)), literal == null ? null : literal.subject());
        if (withLocals ? !argument(functionAt + 2).isConstant(block.locals()) : block.locals() != 0) {
            throw new Refusal("enqueue_kernel needs one size for each local argument of its block");
        }
        List<Instr> sizes = localSizes(last, block.locals());
        Instr place = library(
                "__enqueue_block",
                operations.pointers.untagged(argument(0)),
                argument(1),
                argument(2),
                withEvents ? argument(3) : builder.i32(0),
                withEvents ? argument(4) : builder.i64(0),
                withEvents ? argument(5) : builder.i64(0),
                builder.i32(block.number()),
                builder.i32((block.captures().words() + sizes.size()) * Integer.BYTES),
                smallest(sizes),
                total(sizes));
        Block accepted = builder.function().newBlock();
        Block after = builder.function().newBlock();
        builder.branch(builder.op(Op.LT_S, place, builder.i64(0)), after, accepted);
        builder.moveTo(accepted);
        sendArguments(block.captures(), literal, sizes, builder.op(Op.ADD, hidden(KernelArguments.OUTBOX), place));
        builder.jump(after);
        builder.moveTo(after);
        return operations.emit.low(builder.op(Op.MIN_S, place, builder.i64(0)));
    }

    private void sendArguments(Captures captures, @Nullable Instruction literal, List<Instr> sizes, Instr address) {
        if (literal != null) {
            captures.send(operations, owner.allocate(caller, literal), address);
        }
        for (int i = 0; i < sizes.size(); i++) {
            Instr word = operations.pointers.plus(address, (long) (captures.words() + i) * Integer.BYTES);
            builder.store(Space.GLOBAL, Cell.I32, word, operations.emit.low(sizes.get(i)));
        }
    }

    private List<Instr> localSizes(Instr array, int count) {
        List<Instr> sizes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Instr size = builder.load(Space.PRIVATE, Cell.I64, operations.pointers.plus(array, (long) i * Long.BYTES));
            sizes.add(builder.op(Op.MIN_U, size, builder.i64(HUGE_LOCAL_SIZE)));
        }
        return sizes;
    }

    private Instr smallest(List<Instr> sizes) {
        Instr smallest = builder.i64(HUGE_LOCAL_SIZE);
        for (Instr size : sizes) {
            smallest = builder.op(Op.MIN_U, smallest, size);
        }
        return smallest;
    }

    private Instr total(List<Instr> sizes) {
        Instr total = builder.i64(0);
        for (Instr size : sizes) {
            Instr padded = builder.op(Op.ADD, total, builder.i64(LOCAL_ALIGNMENT - 1));
            total = builder.op(Op.ADD, builder.op(Op.AND, padded, builder.i64(-LOCAL_ALIGNMENT)), size);
        }
        return total;
    }

    /** Clang names a kernel that only wraps the block's function, and that has no source lines. */
    private Symbol functionOf(Value pointer) {
        LlvmModule module = caller.symbol().module();
        String name = origin(pointer) instanceof Value.Global global ? global.name() : "";
        Symbol wrapped = name.endsWith(KERNEL_SUFFIX)
                ? module.symbol(name.substring(0, name.length() - KERNEL_SUFFIX.length()))
                : null;
        Symbol function = wrapped != null ? wrapped : module.symbol(name);
        if (function == null || !function.isBlock()) {
            throw unknownBlock();
        }
        return function;
    }

    /** Where a literal is. Null if it is a constant of the program, as that of a block without captures is. */
    private @Nullable Instruction allocaOf(Value pointer) {
        if (!(origin(pointer) instanceof Value.Local local)) {
            return null;
        }
        Instruction definition = definitionOf(local);
        if (definition == null || definition.opcode() != Opcode.ALLOCA) {
            throw unknownBlock();
        }
        return definition;
    }

    private static Refusal unknownBlock() {
        return new Refusal(
                "the block given to enqueue_kernel is not known until run time, which OpenCL C does not allow");
    }

    /** The pointer that another is a cast of. */
    private Value origin(Value pointer) {
        Value value = pointer;
        for (Instruction step = definitionOf(value); step != null && isCast(step); step = definitionOf(value)) {
            value = step.operand(0);
        }
        return value;
    }

    private @Nullable Instruction definitionOf(Value value) {
        if (value instanceof Value.Expression expression) {
            return expression.operation();
        }
        return value instanceof Value.Local local
                ? owner.program.uses(caller.symbol()).definition(local.slot())
                : null;
    }

    /** With typed pointers, a cast may take the form of stepping to a first member. */
    private static boolean isCast(Instruction step) {
        return step.opcode() == Opcode.ADDRSPACECAST
                || step.opcode() == Opcode.BITCAST
                || step.opcode() == Opcode.GETELEMENTPTR;
    }
}
