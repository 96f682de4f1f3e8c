package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.RemoveDeadCode;
import dev.heterodyne.core.pass.RemoveTrivialPhis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lifts a region. Slots are written through to the processor before each check, so a check that fails has only to set
 * the pc. A block with one predecessor starts with all that was known there.
 */
final class RegionEmitter extends Emitter {
    private static final int STUB_INSTRUCTIONS = 2;
    private static final Ordering ACQUIRE = new Ordering(Ordering.Order.ACQUIRE, Ordering.Scope.SYSTEM);

    /** How a member starts. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Start(Block block, @Nullable Instr[] values, long dirty, AccessChecks.@Nullable Check checks) {}

    private final CodeCache.Translation translation;
    private final RegionPlan plan;
    private final InstructionSet.Lifter lifter;
    private final AccessChecks checks = new AccessChecks(this);
    private final long scratch;
    private final IdentityHashMap<RegionPlan.Member, Start> starts = new IdentityHashMap<>();
    private final List<Block> layout = new ArrayList<>(List.of(function.entry()));
    private final List<Block> waysOut = new ArrayList<>();
    private final List<CarriedLoop> loops = new ArrayList<>();
    /** The slots that such loops carry. */
    private final long carried;
    /** The one that is being lifted. */
    private @Nullable CarriedLoop loop;

    RegionEmitter(Machine machine, CodeCache.Translation translation, RegionPlan plan) {
        super(machine);
        this.translation = translation;
        this.plan = plan;
        lifter = machine.instructions.newLifter(translation);
        scratch = machine.registers.scratch;
        carried = (-1L >>> (Long.SIZE - machine.registers.names.size())) & (-1L << Registers.FIRST) & ~scratch;
    }

    Function lift() {
        goTo(plan.order.getFirst().entry.pc, plan.order);
        for (RegionPlan.Member member : plan.order) {
            Start start = starts.get(member);
            if (start != null) {
                lift(member, start);
            }
        }
        layout.addAll(waysOut);
        function.blocks().clear();
        function.blocks().addAll(layout);
        if (!loops.isEmpty()) {
            RemoveTrivialPhis.run(function);
            for (CarriedLoop each : loops) {
                each.dropWritesOfUnchangedSlots();
            }
        }
        RemoveDeadCode.run(function);
        return function;
    }

    private void lift(RegionPlan.Member member, Start start) {
        loop = null;
        for (CarriedLoop each : loops) {
            loop = each.contains(member) ? each : loop;
        }
        begin(start.block());
        values = start.values();
        dirty = start.dirty();
        checks.latest = start.checks();
        checks.startStretch();
        long next = member.entry.pc;
        if (member.headsLoop && !startCarrying(member)) {
            leaveUnless(isUndisturbed(), next, Machine.LEFT);
        }
        RegionPlan.Member tail = plan.tailOf(member);
        long end = tail == null ? member.shape.end() : tail.entry.pc;
        do {
            if (machine.hasBreakpoint(next)) {
                goTo(next, List.of());
                return;
            }
            next = lift(lifter, next);
        } while (exit == Exit.NONE && next < end);
        finish(member, next);
    }

    /** Returns false for a loop that is to write its slots through. */
    private boolean startCarrying(RegionPlan.Member header) {
        Set<RegionPlan.Member> members =
                machine.instructions.carriesSlots() ? CarriedLoop.membersUnder(header, plan.order) : Set.of();
        if (members.isEmpty()) {
            return false;
        }
        Start turn = startWithPhis();
        jumpCarrying(turn.block());
        loop = new CarriedLoop(header, members, turn.block(), values);
        loops.add(loop);
        begin(turn.block());
        values = turn.values();
        dirty = turn.dirty();
        return true;
    }

    private Start startWithPhis() {
        Builder join = new Builder(function, function.newBlock());
        @Nullable Instr[] phis = new Instr[values.length];
        for (long rest = carried; rest != 0; rest &= rest - 1) {
            phis[Long.numberOfTrailingZeros(rest)] = join.phi(Type.I64);
        }
        return new Start(join.block(), phis, carried, null);
    }

    private void jumpCarrying(Block join) {
        long rest = carried;
        for (Instr phi : join.phis()) {
            phi.addIncoming(ir.block(), get(Long.numberOfTrailingZeros(rest)));
            rest &= rest - 1;
        }
        ir.jump(join);
    }

    /** The request to leave is seen at the end of a turn, so that what a turn sets before reading needs no phi. */
    private void goRound(CarriedLoop within, RegionPlan.Member member) {
        if (member == within.header) {
            leaveUnless(isUndisturbed(), member.entry.pc, Machine.LEFT);
        } else if (!starts.containsKey(member)) {
            starts.put(member, startWithPhis());
        }
        flush(lifter.needsScratch(member.entry.pc) ? ~carried : ~(carried | scratch));
        jumpCarrying(
                member == within.header
                        ? within.turn
                        : Objects.requireNonNull(starts.get(member)).block());
    }

    private void finish(RegionPlan.Member member, long next) {
        List<RegionPlan.Member> successors = member.successors;
        switch (exit) {
            case NONE -> goTo(next, successors);
            case BRANCH -> {
                goToIf(operand, target.immediate(), successors);
                goTo(next, successors);
            }
            case JUMP, RETURN -> {
                if (target.isConstant()) {
                    goTo(target.immediate(), successors);
                    return;
                }
                for (RegionPlan.Member likely : successors) {
                    goToIf(op(Op.EQ, target, likely.entry.pc), likely.entry.pc, successors);
                }
                flush(-1);
                leave(target, Machine.LEFT);
            }
            case CALL -> call(member, next);
            case CALL_OUT -> {
                flush(-1);
                ir.set(Registers.PC, i64(pc));
                resume(helper(outside, target, operand), next, successors);
            }
        }
    }

    private void call(RegionPlan.Member member, long back) {
        Entry caller = member.entry;
        Entry stub = target.isConstant() ? machine.cache.entryAt(target.immediate()) : null;
        Steps steps = stub == null ? null : stub.steps;
        // A callee that only jumps on, as in a procedure linkage table, is taken in.
        if (stub != null
                && steps != null
                && steps.shape.exit() == Exit.JUMP
                && steps.shape.instructions() <= STUB_INSTRUCTIONS) {
            caller = stub;
            long next = stub.pc;
            do {
                next = lift(lifter, next);
            } while (exit == Exit.NONE && next < steps.shape.end());
            if (exit != Exit.JUMP) {
                throw new Restart();
            }
        }
        long[] seen = caller.targets;
        Entry likely = machine.cache.entryAt(
                target.isConstant() ? target.immediate() : seen.length == 0 ? Steps.UNKNOWN : seen[0]);
        flush(!target.isConstant() || lifter.needsScratch(target.immediate()) ? -1 : ~scratch);
        resume(helper(new Call(likely), target, i64(back)), back, member.successors);
    }

    /** Goes on after a probe that may have changed anything, if it came back as expected. */
    private void resume(Instr reached, long expected, List<RegionPlan.Member> successors) {
        Arrays.fill(values, null);
        dirty = 0;
        checks.latest = null;
        Block here = ir.block();
        Block away = wayOut();
        leave(reached, Machine.LEFT);
        ir.moveTo(here);
        goOnIf(op(Op.AND, op(Op.EQ, reached, expected), isUndisturbed()), away);
        goTo(expected, successors);
    }

    private Instr isUndisturbed() {
        return op(Op.EQ, ir.emit(Op.GET, Type.I64, Registers.ATTENTION, null), 0);
    }

    private void begin(Block block) {
        layout.add(block);
        moveTo(block);
    }

    private void moveTo(Block block) {
        if (loop != null) {
            loop.blocks.add(block);
        }
        ir.moveTo(block);
    }

    /** What is written before a way out is taken need not be written in it. */
    private void writeThrough() {
        flush(loop == null ? ~scratch : 0);
    }

    /** Starts a block that is laid out after all the others. */
    private Block wayOut() {
        Block block = function.newBlock();
        waysOut.add(block);
        moveTo(block);
        return block;
    }

    private void goOnIf(Instr condition, Block otherwise) {
        Block next = function.newBlock();
        ir.branch(condition, next, otherwise);
        begin(next);
    }

    private void leave(Instr address, int result) {
        ir.set(Registers.PC, address);
        ir.ret(i32(result));
    }

    private void flushFor(long address) {
        flush((dirty & scratch) != 0 && lifter.needsScratch(address) ? -1 : ~scratch);
    }

    private void leaveUnless(Instr condition, long address, int result) {
        writeThrough();
        long stillDirty = dirty;
        Block here = ir.block();
        Block away = wayOut();
        flushFor(address);
        leave(i64(address), result);
        dirty = stillDirty;
        ir.moveTo(here);
        goOnIf(condition, away);
    }

    private void goToIf(Instr condition, long address, List<RegionPlan.Member> successors) {
        if (memberAt(address, successors) == null) {
            leaveUnless(not(condition), address, Machine.LEFT);
            return;
        }
        writeThrough();
        long stillDirty = dirty;
        Block taken = function.newBlock();
        Block notTaken = function.newBlock();
        ir.branch(condition, taken, notTaken);
        begin(taken);
        goTo(address, successors);
        dirty = stillDirty;
        begin(notTaken);
    }

    /** Only planned edges stay in the region, since code may have changed since the plan was made. */
    private static RegionPlan.@Nullable Member memberAt(long address, List<RegionPlan.Member> successors) {
        for (RegionPlan.Member member : successors) {
            if (member.entry.pc == address) {
                return member;
            }
        }
        return null;
    }

    private void goTo(long address, List<RegionPlan.Member> successors) {
        RegionPlan.Member member = memberAt(address, successors);
        Start start = member == null ? null : starts.get(member);
        if (member == null || (start != null && member.predecessors == 1)) {
            flushFor(address);
            leave(i64(address), Machine.LEFT);
            return;
        }
        if (loop != null && !loop.contains(member)) {
            flush(~scratch);
        } else if (loop != null && member.predecessors > 1) {
            goRound(loop, member);
            return;
        }
        if (member.predecessors == 1) {
            start = new Start(function.newBlock(), values.clone(), dirty, checks.latest);
        } else {
            flushFor(address);
            start = start != null ? start : new Start(function.newBlock(), new Instr[values.length], 0, null);
        }
        starts.put(member, start);
        ir.jump(start.block());
    }

    @Override
    public boolean isOptimising() {
        return true;
    }

    @Override
    public Instr reach(Instr address, int bytes, boolean write) {
        if (machine.isObserved()) {
            flush(-1);
            helper(Reach.PROBE, address, i64(Reach.describe(pc, bytes, write)));
        } else if (!address.isConstant() || !translation.relyOn(machine.limits(write), address.immediate(), bytes)) {
            Instr allowed = checks.conditionFor(address, bytes, write);
            if (allowed != null) {
                leaveUnless(allowed, pc, Machine.GAVE_UP);
            }
        }
        return address;
    }

    @Override
    public Instr loadReached(Cell cell, Instr host) {
        Instr value = super.loadReached(cell, host);
        if (machine.ordersLoads) {
            ir.fence(ACQUIRE);
        }
        return value;
    }

    @Override
    public void require(Instr condition, Probe fault) {
        if (!condition.isConstant(1)) {
            leaveUnless(condition, pc, Machine.GAVE_UP);
        }
    }

    @Override
    public Instr quickOr(Instr condition, Instr quick, Probe probe, Instr first, Instr second) {
        Block here = ir.block();
        Block after = function.newBlock();
        Block slow = wayOut();
        Instr exact = fromBits(quick.type(), helper(probe, first, second));
        ir.jump(after);
        ir.moveTo(here);
        goOnIf(condition, slow);
        Block fast = ir.block();
        ir.jump(after);
        begin(after);
        Instr result = ir.phi(quick.type());
        result.addIncoming(fast, quick);
        result.addIncoming(slow, exact);
        return result;
    }
}
