package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Mark;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Ordering.Order;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsail.helper.Query;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Orderings;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.text.HsailPrinter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lifts the body of one kernel or function. It does the branches itself, and hands other instructions to their family. */
final class RoutineLifter {
    private final Machine m;
    private final Builder ir;
    private final List<Statement> body;
    private final Calls calls;
    private final String text;
    private final Map<Named, Block> blocks = new HashMap<>();
    private int barrierFlags = SideFact.DEFAULT_BARRIER_FLAGS;

    /** Until a loc says otherwise, an instruction's source is its own line of HSAIL. */
    private boolean hasSource;

    /** The index in the body of the next statement. */
    private int next;

    RoutineLifter(Machine machine) {
        m = machine;
        ir = machine.ir;
        body = machine.routine.body();
        calls = new Calls(machine);
        text = machine.lifter.linkage.moduleOf(machine.routine).file();
    }

    void run() {
        calls.enter();
        while (next < body.size()) {
            statement(body.get(next++));
        }
        if (!ir.block().isTerminated()) {
            calls.leave();
        }
    }

    private void statement(Statement statement) {
        if (statement instanceof Instruction instruction) {
            if (ir.block().isTerminated()) {
                ir.moveTo(m.newBlock());
            }
            if (!hasSource && instruction.line() > 0) {
                ir.setLocation(
                        new Location(text, instruction.line(), ir.location().role()));
            }
            if (m.lifter.marks) {
                ir.mark(new Mark(
                        HsailPrinter.print(m.lifter.linkage.moduleOf(m.routine), instruction), controls(instruction)));
            }
            lift(instruction);
        } else if (statement instanceof Statement.SourceLine line) {
            hasSource = true;
            ir.setLocation(line.isNone() ? Location.UNKNOWN : new Location(line.file(), line.line()));
        } else if (statement instanceof Label label) {
            if (!ir.block().isTerminated()) {
                m.jump(block(label));
            }
            ir.moveTo(block(label));
        } else if (statement instanceof Symbol symbol && !m.routine.isKernel()) {
            Variable variable = m.lifter.linkage.variable(symbol);
            if (variable != null && variable.space() == Space.PRIVATE) {
                ir.function().variables().add(variable);
            }
        } else if (statement instanceof Statement.Pragma pragma) {
            fact(pragma);
        }
    }

    private static boolean controls(Instruction instruction) {
        return switch (instruction.opcode()) {
            case BR, CBR, SBR, CALL, SCALL, ICALL, RET, BARRIER, WAVEBARRIER, WAITFBAR -> true;
            default -> false;
        };
    }

    private void lift(Instruction instruction) {
        switch (instruction.opcode()) {
            case ABS,
                    ADD,
                    CEIL,
                    COPYSIGN,
                    DIV,
                    FLOOR,
                    FMA,
                    FRACT,
                    MAD,
                    MAX,
                    MIN,
                    MUL,
                    MULHI,
                    NEG,
                    REM,
                    RINT,
                    SQRT,
                    SUB,
                    TRUNC,
                    SHL,
                    SHR,
                    BORROW,
                    CARRY,
                    MAD24,
                    MAD24HI,
                    MUL24,
                    MUL24HI,
                    NCOS,
                    NEXP2,
                    NFMA,
                    NLOG2,
                    NRCP,
                    NRSQRT,
                    NSIN,
                    NSQRT -> Elementwise.lift(m, instruction);
            case AND,
                    NOT,
                    OR,
                    XOR,
                    POPCOUNT,
                    BITEXTRACT,
                    BITINSERT,
                    BITMASK,
                    BITREV,
                    BITSELECT,
                    FIRSTBIT,
                    LASTBIT,
                    BITALIGN,
                    BYTEALIGN -> m.result(instruction, Bits.value(m, instruction));
            case MOV, CMOV, COMBINE, EXPAND, SHUFFLE, UNPACKHI, UNPACKLO, PACK, UNPACK -> Moves.lift(m, instruction);
            case PACKCVT, UNPACKCVT, LERP, SAD, SADHI -> Media.lift(m, instruction);
            case CMP -> Comparisons.compare(m, instruction);
            case CLASS -> Comparisons.classify(m, instruction);
            case CVT -> m.result(instruction, Conversions.value(m, instruction));
            case LD, ST -> Transfers.lift(m, instruction);
            case LDA -> m.result(instruction, m.address(instruction.operand(1), instruction.segment()));
            case SEGMENTP, FTOS, STOF, NULLPTR -> m.result(instruction, Flat.value(m, instruction));
            case ATOMIC, ATOMICNORET -> Atomics.onMemory(m, instruction);
            case ADDQUEUEWRITEINDEX,
                    CASQUEUEWRITEINDEX,
                    LDQUEUEREADINDEX,
                    LDQUEUEWRITEINDEX,
                    STQUEUEREADINDEX,
                    STQUEUEWRITEINDEX -> Atomics.onQueue(m, instruction);
            case SIGNAL, SIGNALNORET -> Atomics.onSignal(m, instruction);
            case MEMFENCE -> ir.fence(Orderings.of(instruction));
            case RDIMAGE, LDIMAGE, STIMAGE, QUERYIMAGE, QUERYSAMPLER -> Images.lift(m, instruction);
            // A work-item's image accesses are performed in order.
            case NOP, IMAGEFENCE -> {}
            case BR -> m.jump(block(((Operand.Reference) instruction.operand(0)).target()));
            case CBR -> branch(instruction);
            case SBR -> switchBranch(instruction);
            case CALL, SCALL, ICALL -> calls.call(instruction);
            case RET -> calls.leave();
            case ALLOCA -> calls.allocate(instruction);
            case DEBUGTRAP -> {
                // No debugger is attached, so the trap ends the launch.
                ir.trap();
                m.cells.endBlock(false);
            }
            case BARRIER -> barrier();
            case WAVEBARRIER,
                    ARRIVEFBAR,
                    INITFBAR,
                    JOINFBAR,
                    LEAVEFBAR,
                    RELEASEFBAR,
                    WAITFBAR,
                    LDF,
                    ACTIVELANECOUNT,
                    ACTIVELANEID,
                    ACTIVELANEMASK,
                    ACTIVELANEPERMUTE -> Lanes.lift(m, instruction);
            case CLEARDETECTEXCEPT, SETDETECTEXCEPT ->
                m.call(new Query(instruction.opcode()), m.source(instruction, 0));
            case CURRENTWORKGROUPSIZE,
                    CURRENTWORKITEMFLATID,
                    DIM,
                    GRIDGROUPS,
                    GRIDSIZE,
                    PACKETCOMPLETIONSIG,
                    PACKETID,
                    WORKGROUPID,
                    WORKGROUPSIZE,
                    WORKITEMABSID,
                    WORKITEMFLATABSID,
                    WORKITEMFLATID,
                    WORKITEMID,
                    GETDETECTEXCEPT,
                    CLOCK,
                    CUID,
                    GROUPBASEPTR,
                    KERNARGBASEPTR,
                    LANEID,
                    MAXCUID,
                    MAXWAVEID,
                    WAVEID ->
                m.result(
                        instruction,
                        m.resize(
                                Queries.value(m, instruction),
                                instruction.type().carrier(),
                                false));
        }
    }

    private void fact(Statement.Pragma pragma) {
        SideFact fact = SideFact.of(pragma);
        if (fact == SideFact.BARRIER) {
            barrierFlags = (int) pragma.number(1) & ~Builder.TURN;
        } else if (fact == SideFact.ROLE) {
            ir.setLocation(ir.location().in(SideFact.ROLES.get((int) pragma.number(1))));
        } else if (fact == SideFact.LIFETIME && !ir.block().isTerminated()) {
            ir.lifetime(m.addressOf((Symbol) pragma.named(1)), pragma.number(2) != 0);
        }
    }

    private Block block(Named label) {
        Block block = blocks.get(label);
        if (block == null) {
            block = m.newBlock();
            blocks.put(label, block);
        }
        return block;
    }

    private void branch(Instruction instruction) {
        Instr condition = m.source(instruction, 0);
        Block otherwise = m.newBlock();
        m.cells.endBlock(true);
        ir.branch(condition, block(((Operand.Reference) instruction.operand(1)).target()), otherwise);
        ir.moveTo(otherwise);
    }

    private void switchBranch(Instruction instruction) {
        Instr index = m.source(instruction, 0);
        m.cells.endBlock(true);
        m.choose(
                index,
                ((Operand.Targets) instruction.operand(1))
                        .targets().stream().map(this::block).toList());
    }

    /** The IR's barrier orders memory within the work-group, so it takes in the fences that are there to do that. */
    private void barrier() {
        List<Instr> before = ir.block().body();
        if (barrierFlags != 0
                && !before.isEmpty()
                && before.getLast().op() == Op.FENCE
                && isGroupFence(before.getLast().ordering(), Order.RELEASE)
                && next < body.size()
                && body.get(next) instanceof Instruction after
                && after.opcode() == Opcode.MEMFENCE
                && isGroupFence(Orderings.of(after), Order.ACQUIRE)) {
            before.removeLast();
            next++;
        }
        ir.barrier(barrierFlags);
        barrierFlags = SideFact.DEFAULT_BARRIER_FLAGS;
    }

    private static boolean isGroupFence(Ordering ordering, Order order) {
        return ordering.order() == order && ordering.scope() == Ordering.Scope.WORK_GROUP;
    }
}
