package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Checker;
import dev.heterodyne.analysis.finding.Findings;
import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Notice;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Extents;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.pass.FixedAddress;
import java.util.ArrayList;
import java.util.List;

/** Puts the probes into one kernel. */
final class Instrumenter {
    private static final String STORED = "is stored to global memory";

    private final Function kernel;
    private final Extents extents;
    private final List<Block> order;
    private final Taint taint;
    private final Builder out;
    private final Shadows shadows;
    private final boolean checksPoison;
    private final boolean checksRaces;

    /** The parts of one structure or vector that have just been stored to global memory. */
    private final List<Instr> copied = new ArrayList<>();

    Instrumenter(Function kernel, Layout layout, Findings findings) {
        this.kernel = kernel;
        extents = Extents.of(kernel, layout);
        order = new Cfg(kernel).reversePostorder();
        taint = new Taint(kernel, order);
        out = new Builder(kernel, kernel.entry());
        shadows = new Shadows(out);
        checksPoison = findings.wants(Checker.UNINITIALIZED);
        checksRaces = findings.wants(Checker.RACES);
    }

    void run() {
        List<Instr> phis = new ArrayList<>();
        for (Block block : order) {
            out.moveTo(block);
            for (Instr phi : List.copyOf(block.phis())) {
                if (isShadowed(phi)) {
                    shadows.set(phi, out.phi(Shadows.typeFor(phi.type())));
                    phis.add(phi);
                }
            }
            List<Instr> body = block.takeBody();
            boolean loops = body.getLast().blocks().contains(block);
            if (block == kernel.entry()) {
                probe(new Events.Start(), flatId(), out.i64(0));
            }
            for (Instr instr : body) {
                // One turn of a loop that copies a large object may hold nothing but padding.
                endCopy(instr, loops);
                out.setLocation(instr.location());
                visit(instr);
            }
        }
        for (Instr phi : phis) {
            for (int i = 0; i < phi.argCount(); i++) {
                shadows.of(phi).addIncoming(phi.blocks().get(i), shadows.of(phi.arg(i)));
            }
        }
    }

    private boolean isShadowed(Instr value) {
        return checksPoison && taint.has(value);
    }

    private void visit(Instr instr) {
        Location.Role role = instr.location().role();
        boolean synchronises = checksRaces && role != Location.Role.INTERNAL;
        switch (instr.op()) {
            case LOAD, STORE, ATOMIC -> {
                Notice notice = instr.op() == Op.STORE ? Notice.of(FixedAddress.variableOf(instr.arg(0))) : null;
                if (notice != null) {
                    probe(new NoticeSite(instr.location(), notice), wide(instr.arg(1)), out.i64(0));
                    return;
                }
                access(instr);
            }
            case BRANCH -> {
                if (role == Location.Role.SOURCE) {
                    use(instr.arg(0), "decides a branch");
                }
            }
            case LIFETIME -> {
                Variable variable = FixedAddress.variableOf(instr.arg(0));
                if (variable != null && taint.unwrittenAt(instr.arg(0)) == null) {
                    probe(new Events.Lifetime(instr.immediate() != 0), wide(instr.arg(0)), out.i64(variable.size()));
                }
                return;
            }
            case FENCE -> {
                if (synchronises) {
                    probe(new Events.Fence(instr.ordering()), out.i64(0), out.i64(0));
                }
            }
            default -> {
                if (isShadowed(instr)) {
                    shadows.derive(instr);
                }
            }
        }
        out.block().append(instr);
        if (instr.op() == Op.BARRIER) {
            probe(instr.immediate() == Builder.TURN ? new Events.Turn() : new BarrierSite(instr), flatId(), out.i64(0));
        } else if (instr.op() == Op.ATOMIC) {
            if (synchronises) {
                probe(new Events.AtomicRead(instr.atomic()), wide(instr.arg(0)), out.i64(0));
            }
            if (instr.type().isInteger()) {
                probe(new Events.Poll(), wide(instr.arg(0)), wide(instr));
            }
        }
    }

    private void access(Instr access) {
        Instr address = access.arg(0);
        Type type = Shadows.typeFor(access.type());
        boolean fixed = FixedAddress.variableOf(address) != null && FixedAddress.isInside(access);
        if (access.op() == Op.LOAD
                && fixed
                && (access.space() == Space.KERNARG || taint.unwrittenAt(address) != null)) {
            if (isShadowed(access)) {
                shadows.set(access, out.constant(type, bitsOf(access.cell())));
            }
            return;
        }
        use(address, "is used in an address");
        Instr stored = access.argCount() > 1 ? access.arg(access.argCount() - 1) : out.i64(0);
        Instr poison = shadows.wide(stored);
        Location.Role role = access.location().role();
        if (access.space() == Space.GLOBAL && role == Location.Role.COPY && access.op() == Op.STORE) {
            copied.add(access);
        } else if (access.space() == Space.GLOBAL && isUsersOwn(role) && isShadowed(stored)) {
            poison = out.op(Op.AND, poison, out.i64(bitsOf(access.cell())));
            probe(new UseSite(access.location(), STORED, taint.sourceOf(stored)), poison, out.i64(0));
            // It has been reported, and need not be again wherever it is read.
            poison = out.i64(0);
        }
        if (access.op() == Op.ATOMIC && access.atomic().kind() == Atomic.Kind.COMPARE_EXCHANGE) {
            poison = wide(access.arg(1));
        }
        Instr loaded = probe(WordSite.around(new AccessSite(access, extents.extentOf(access))), wide(address), poison);
        if (access.op() == Op.ATOMIC
                && role != Location.Role.INTERNAL
                && combines(access.atomic().kind())) {
            probe(new UseSite(access.location(), "is changed by an atomic operation", null), loaded, out.i64(0));
        } else if (isShadowed(access)) {
            shadows.set(access, type == Type.I64 ? loaded : out.convert(Op.NARROW, type, loaded));
        }
    }

    private static boolean isUsersOwn(Location.Role role) {
        return role == Location.Role.SOURCE || role == Location.Role.BUILT_IN;
    }

    private static boolean combines(Atomic.Kind kind) {
        return kind != Atomic.Kind.LOAD && kind != Atomic.Kind.EXCHANGE;
    }

    private static long bitsOf(Cell cell) {
        return -1L >>> -(Byte.SIZE * cell.bytes());
    }

    /** Once an object has been copied to global memory, it is a fault if none of it was initialized. */
    private void endCopy(Instr next, boolean skip) {
        if (copied.isEmpty()) {
            return;
        }
        Location location = copied.getFirst().location();
        boolean sameLine =
                next.location().line() == location.line() && next.location().role() == location.role();
        if (next.op().isPure() || (sameLine && next.op().accessesMemory())) {
            return;
        }
        Instr all = out.bool(!skip);
        for (Instr store : copied) {
            Instr bits = out.i64(bitsOf(store.cell()));
            all = out.op(Op.AND, all, out.op(Op.EQ, out.op(Op.AND, shadows.wide(store.arg(1)), bits), bits));
        }
        if (isShadowed(copied.getFirst().arg(1))) {
            Variable source = taint.sourceOf(copied.getFirst().arg(1));
            probe(new UseSite(location, STORED, source), out.select(all, out.i64(1), out.i64(0)), out.i64(0));
        }
        copied.clear();
    }

    private void use(Instr value, String use) {
        if (isShadowed(value) && out.location().role() != Location.Role.INTERNAL) {
            probe(new UseSite(out.location(), use, taint.sourceOf(value)), shadows.wide(value), out.i64(0));
        }
    }

    private Instr flatId() {
        Instr flat = out.query(Op.LOCAL_ID, 2);
        for (int d = 1; d >= 0; d--) {
            flat = out.op(Op.ADD, out.op(Op.MUL, flat, out.query(Op.GROUP_SIZE, d)), out.query(Op.LOCAL_ID, d));
        }
        return wide(flat);
    }

    private Instr wide(Instr integer) {
        return integer.type() == Type.I64 ? integer : out.convert(Op.SEXT, Type.I64, integer);
    }

    private Instr probe(Probe probe, Instr first, Instr second) {
        return out.emit(Op.PROBE, Type.I64, 0, probe, first, second);
    }
}
