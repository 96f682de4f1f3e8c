package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location.Role;
import dev.heterodyne.core.ir.Notice;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Says what a checker needs to know of each instruction of one body, just before that is lowered. */
final class Annotator {
    private static final long HASH_FACTOR = 0x9e37_79b9_7f4a_7c15L;

    private static final int LONGEST_EVENT_LIST = 64;
    private static final int LAST_EVENT = 0xffff;

    private final FunctionLowering owner;
    private final Builder builder;
    private final boolean inLibrary;
    private final Function<Value, Instr[]> lanes;

    /** By slot, the results of {@code getelementptr}, and whether an index on the way to each left its array. */
    private final Map<Integer, Instr> strayed = new HashMap<>();

    Annotator(FunctionLowering owner, boolean inLibrary, Function<Value, Instr[]> lanes) {
        this.owner = owner;
        this.inLibrary = inLibrary;
        this.lanes = lanes;
        builder = owner.builder;
    }

    void annotate(Instruction instruction) {
        builder.setLocation(builder.location().in(inLibrary ? Role.INTERNAL : Role.SOURCE));
        owner.operations.memory.promise(1);
        if (inLibrary) {
            return;
        }
        switch (instruction.opcode()) {
            case LOAD -> access(instruction, instruction.operand(0), instruction.type());
            case STORE ->
                access(
                        instruction,
                        instruction.operand(1),
                        instruction.operand(0).type());
            case GETELEMENTPTR -> step(instruction);
            case BITCAST, ADDRSPACECAST -> {
                if (instruction.operand(0) instanceof Value.Local local && strayed.containsKey(local.slot())) {
                    strayed.put(instruction.slot(), strayed.get(local.slot()));
                }
            }
            case CALL -> call(instruction);
            default -> {}
        }
    }

    /** Under {@code run} all events are null. Here a copy that is given none returns one that stands for its line. */
    Instr[] amend(Instruction instruction, Instr[] result) {
        if (inLibrary || instruction.opcode() != Opcode.CALL || !isCopy(BuiltinCall.sourceName(instruction.detail()))) {
            return result;
        }
        setRole(Role.INTERNAL);
        Instr given = result[0];
        Instr fresh = builder.op(
                Op.ADD, given, builder.constant(given.type(), builder.location().line() % LAST_EVENT + 1));
        Instr event = builder.select(builder.op(Op.EQ, nameOf(given), builder.i32(0)), fresh, given);
        notice(Notice.COPY_HAS_EVENT, nameOf(event));
        return new Instr[] {event};
    }

    private static boolean isCopy(String function) {
        return function.startsWith("async_work_group_");
    }

    private Instr nameOf(Instr event) {
        Instr word = event.type() == Type.I32 ? event : builder.convert(Op.NARROW, Type.I32, event);
        return builder.op(Op.AND, word, builder.i32(LAST_EVENT));
    }

    private void awaitEvents(Instruction call) {
        Instr count = lanes.apply(call.operand(0))[0];
        if (!count.isConstant() || count.immediate() > LONGEST_EVENT_LIST) {
            notice(Notice.COPIES_AWAITED, builder.i32(0));
            return;
        }
        Instr list = lanes.apply(call.operand(1))[0];
        Space space = Pointers.spaceOf(call.operand(1).type(), list);
        setRole(Role.INTERNAL);
        for (long i = 0; i < count.immediate(); i++) {
            Instr place = builder.op(Op.ADD, list, builder.constant(list.type(), i * Long.BYTES));
            notice(Notice.EVENT_AWAITED, builder.load(space, Cell.U16, place));
        }
        setRole(Role.SOURCE);
    }

    private void setRole(Role role) {
        builder.setLocation(builder.location().in(role));
    }

    private void notice(Notice notice, Instr bits) {
        builder.store(Space.PRIVATE, Cell.U16, owner.noticeBoard(notice), bits);
    }

    /**
     * Clang moves a whole vector to use one lane of it. So the lanes count only if they are used or changed, and one
     * more load, of no interest to the other checkers, stands for the vector's place and alignment.
     */
    private void access(Instruction access, Value pointer, LlvmType type) {
        Instr outside = pointer instanceof Value.Local local ? strayed.get(local.slot()) : null;
        if (outside != null && !outside.isConstant(0)) {
            notice(Notice.INDEX_OUTSIDE, builder.select(outside, builder.i32(1), builder.i32(0)));
        }
        if (!type.isComposite()) {
            owner.operations.memory.promise(access.alignment());
            return;
        }
        Instr address = lanes.apply(pointer)[0];
        setRole(Role.INTERNAL);
        builder.emit(
                Op.LOAD,
                Type.I32,
                0,
                new Access(Pointers.spaceOf(pointer.type(), address), Cell.U8, access.alignment()),
                address);
        setRole(Role.COPY);
    }

    /** A whole variable has bounds of its own, and an array of one element may stand for a longer one. */
    private void step(Instruction gep) {
        Instr before = gep.operand(0) instanceof Value.Local local ? strayed.get(local.slot()) : null;
        LlvmType type = gep.subject();
        Instr outside = before == null ? builder.bool(false) : before;
        if (before != null && gep.operands().size() == 3 && type.kind() == LlvmType.Kind.ARRAY && type.count() > 1) {
            Instr index = lanes.apply(gep.operand(2))[0];
            outside = builder.op(
                    Op.OR, outside, builder.op(Op.LE_U, builder.constant(index.type(), type.count()), index));
        }
        // Stepping from one object to another leaves behind what was known of the first.
        if (gep.operands().size() > 2) {
            strayed.put(gep.slot(), outside);
        }
    }

    private void call(Instruction call) {
        String name = BuiltinCall.sourceName(call.detail());
        if (name.startsWith("llvm.lifetime.")) {
            Instr address = lanes.apply(call.operands().getLast())[0];
            if (address.op() == Op.ADDRESS_OF) {
                builder.lifetime(address, name.startsWith("llvm.lifetime.start"));
            }
        } else if (isCopy(name)) {
            notice(Notice.COPY_STARTS, hashOfAllButTheEvent(call));
            setRole(Role.ASYNCHRONOUS);
        } else if (name.equals("wait_group_events")) {
            awaitEvents(call);
        } else if (name.startsWith("llvm.mem") || name.matches("vstore.*\\d.*")) {
            setRole(Role.COPY);
        } else {
            setRole(name.equals("printf") || name.startsWith("__") ? Role.INTERNAL : Role.BUILT_IN);
        }
    }

    private Instr hashOfAllButTheEvent(Instruction call) {
        Instr hash = builder.i64(0);
        for (Value operand : call.operands().subList(0, call.operands().size() - 1)) {
            Instr bits = lanes.apply(operand)[0];
            Instr wide = bits.type() == Type.I64 ? bits : builder.convert(Op.ZEXT, Type.I64, bits);
            hash = builder.op(Op.MUL, builder.op(Op.ADD, hash, wide), builder.i64(HASH_FACTOR));
        }
        return builder.convert(Op.NARROW, Type.I32, builder.op(Op.SHR_U, hash, builder.i32(Long.SIZE - Short.SIZE)));
    }
}
