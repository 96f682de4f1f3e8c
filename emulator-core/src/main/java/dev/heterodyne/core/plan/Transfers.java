package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.simd.HostVectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how each of a kernel's memory accesses is done. */
public final class Transfers {
    /** A float16 for each lane. Past this, permuting vectors costs more than scalar accesses. */
    private static final int MOST_INTERLEAVED = 16;

    /** Without AVX-512, permuting more cells than this for each member costs more than scalar accesses. */
    private static final int MOST_SPARSE = 4;

    /**
     * Accesses that are to be done together.
     *
     * @param passed the groups of stores that a further load would be moved ahead of
     */
    private record Group(List<Transfer> members, List<List<Transfer>> passed) {}

    private final Subject subject;
    private final Shapes shapes;
    private final Guesses guesses;
    private final int lanes;
    private final @Nullable Transfer[] transfers;
    private final int[] privateCells;

    Transfers(Subject subject, Shapes shapes, int lanes) {
        this.subject = subject;
        this.shapes = shapes;
        this.lanes = lanes;
        guesses = new Guesses(subject.schedule, shapes, lanes);
        transfers = new Transfer[subject.function.instrLimit()];
        privateCells = findPrivateCells();
        for (Block block : subject.schedule.order()) {
            List<Group> open = new ArrayList<>();
            for (Instr instr : block.body()) {
                if (instr.op().form() == Op.Form.EFFECT) {
                    visit(instr, open);
                }
            }
            for (Group group : open) {
                merge(group.members());
            }
        }
    }

    /** What to do on reaching an access. It is null for one that is done together with another. */
    public @Nullable Transfer at(Instr access) {
        return transfers[access.id()];
    }

    /** The stride that a varying term is expected to have. */
    public long guessFor(Instr value) {
        return guesses.of(value);
    }

    /**
     * For each private variable that is always accessed in aligned cells of one size, that size. The lanes' copies of
     * such a variable alternate, so that one index for all lanes is one vector.
     */
    private int[] findPrivateCells() {
        int[] cells = new int[subject.layout.extents().size()];
        for (Block block : subject.schedule.order()) {
            for (Instr instr : block.body()) {
                if (instr.op().accessesMemory() && instr.space() == Space.PRIVATE) {
                    int extent = subject.extents.extentOf(instr);
                    int size = instr.cell().bytes();
                    boolean aligned = Shapes.isAbove(shapes.of(instr.arg(0)).zerosInAllLanes(), size - 1);
                    cells[extent] = aligned && (cells[extent] == 0 || cells[extent] == size) ? size : -1;
                }
            }
        }
        return cells;
    }

    @SuppressWarnings("ReferenceEquality")
    private void visit(Instr instr, List<Group> open) {
        Transfer transfer = instr.op().accessesMemory() ? single(instr) : null;
        transfers[instr.id()] = transfer;
        Group own = transfer == null ? null : join(transfer, open);
        for (int i = open.size() - 1; i >= 0; i--) {
            Group group = open.get(i);
            Instr leader = group.members().getFirst().first();
            boolean meets = group != own && separates(instr, leader);
            boolean loads = leader.op() == Op.LOAD;
            boolean ends =
                    meets && (own == null || !(loads || areApart(own.members().getLast(), group.members())));
            if (ends || i < open.size() - MOST_INTERLEAVED) {
                merge(open.remove(i).members());
            } else if (meets && own != null && loads) {
                group.passed().add(own.members());
            }
        }
    }

    /** The group that an access goes into, or null if it stands alone. */
    private @Nullable Group join(Transfer transfer, List<Group> open) {
        if (transfer.method() != Transfer.Method.VECTOR) {
            return null;
        }
        if (transfer.first().space() == Space.PRIVATE) {
            merge(List.of(transfer));
            return null;
        }
        for (Group group : open.reversed()) {
            boolean free = fits(group.members(), transfer);
            for (List<Transfer> stores : group.passed()) {
                free &= areApart(transfer, stores);
            }
            if (free) {
                group.members().add(transfer);
                return group;
            }
        }
        open.add(new Group(new ArrayList<>(List.of(transfer)), new ArrayList<>()));
        return open.getLast();
    }

    /** Whether a work-item's access is to another field of the same record than all of some others. */
    private static boolean areApart(Transfer access, List<Transfer> others) {
        for (Transfer other : others) {
            long distance =
                    Math.abs(access.address().constant() - other.address().constant());
            if (!access.address().hasTermsOf(other.address())
                    || distance < Math.max(access.width(), other.width())
                    || distance >= access.stride()) {
                return false;
            }
        }
        return true;
    }

    /** Whether an access may not be moved past an instruction. */
    private static boolean separates(Instr instr, Instr access) {
        if (!instr.op().accessesMemory() || instr.op() == Op.ATOMIC) {
            return instr.op() != Op.CALL;
        }
        boolean sameMemory = instr.space() == access.space()
                || (instr.arg(0).type() == Type.I64
                        && access.arg(0).type() == Type.I64
                        && instr.space() != Space.KERNARG);
        return sameMemory && (instr.op() == Op.STORE || access.op() == Op.STORE);
    }

    private static boolean fits(List<Transfer> group, Transfer next) {
        Transfer leader = group.getFirst();
        int size = leader.first().cell().bytes();
        boolean fits = next.first().op() == leader.first().op()
                && next.extent() == leader.extent()
                && next.first().space() == leader.first().space()
                && next.first().cell().bytes() == size
                && next.address().hasTermsOf(leader.address());
        for (int i = 0; fits && i < group.size(); i++) {
            long distance = next.address().constant() - group.get(i).address().constant();
            fits = distance != 0 && distance % size == 0 && distance > -leader.stride() && distance < leader.stride();
        }
        return fits;
    }

    /** Loads are done at the first of a group, and stores at the last. */
    private void merge(List<Transfer> group) {
        if (isTooSparse(group)) {
            for (Transfer member : group) {
                transfers[member.first().id()] = member.byLanes(lanes);
            }
            return;
        }
        if (group.size() == 1) {
            return;
        }
        Instr place = (group.getFirst().first().op() == Op.LOAD ? group.getFirst() : group.getLast()).first();
        group.sort(Comparator.comparingLong(member -> member.address().constant()));
        Transfer low = group.getFirst();
        List<Instr> members = new ArrayList<>();
        List<Integer> offsets = new ArrayList<>();
        boolean checked = false;
        for (Transfer member : group) {
            transfers[member.first().id()] = null;
            members.add(member.first());
            offsets.add((int) (member.address().constant() - low.address().constant()));
            checked |= member.checked();
        }
        transfers[place.id()] = new Transfer(
                members,
                offsets,
                low.address(),
                low.extent(),
                low.method(),
                low.stride(),
                low.guessed(),
                checked,
                low.placement(),
                low.margin());
    }

    /** A store that leaves gaps needs a mask, and AVX2's masked stores are slow, on AMD's processors above all. */
    private static boolean isTooSparse(List<Transfer> group) {
        Transfer leader = group.getFirst();
        long cells = leader.hostStride() / leader.width();
        boolean masks = leader.first().op() == Op.STORE && leader.margin() != Transfer.Margin.OWN;
        return !HostVectors.HAS_AVX512 && cells > (masks ? 1L : MOST_SPARSE) * group.size();
    }

    private Transfer.Margin marginOf(Instr access, int extent) {
        if (access.space() == Space.GROUP || access.space() == Space.PRIVATE) {
            return Transfer.Margin.OWN;
        }
        boolean pointee = extent != Layout.LOOKED_UP
                && subject.layout.extents().get(extent).kind() == Layout.Kind.POINTEE;
        return pointee && subject.assumed.hasMargins() ? Transfer.Margin.READABLE : Transfer.Margin.NONE;
    }

    private Transfer.Placement place(int extent) {
        if (privateCells[Layout.PRIVATE_SEGMENT] != 0) {
            return new Transfer.Placement(1, 0, subject.layout.privateBytes());
        }
        long start = subject.layout.extents().get(extent).start();
        return privateCells[extent] > 0
                ? new Transfer.Placement(lanes, 0, privateCells[extent])
                : new Transfer.Placement(1, start * (lanes - 1), subject.sizeOf(extent));
    }

    private Transfer single(Instr access) {
        Instr pointer = access.arg(0);
        boolean plain = lanes == 1 || shapes.of(pointer).isUniform();
        Address address =
                plain ? new Address(List.of(new Address.Term(pointer, null, 1)), 0) : Address.of(pointer, shapes);
        int extent = subject.extents.extentOf(access);
        int size = access.cell().bytes();
        Transfer.Placement placement =
                access.space() == Space.PRIVATE && lanes > 1 ? place(extent) : Transfer.Placement.SHARED;
        long stride = 0;
        boolean guessed = false;
        boolean steady = true;
        for (Address.Term term : address.terms()) {
            long guess = guesses.of(term.value());
            guessed |= !shapes.of(term.value()).linear();
            steady &= guess > -(1 << 20) && guess < 1 << 20;
            stride += guess * term.scale();
        }
        stride = pointer.type().canonical(stride);
        boolean regular = steady
                && stride >= 0
                && stride < 1 << 20
                && (access.op() != Op.ATOMIC || lanes == 1 || shapes.of(access).isUniform());
        long step = stride * placement.spread() + placement.pitch();
        Transfer.Method method = Transfer.Method.SCATTERED;
        if (regular && step == 0) {
            method = Transfer.Method.UNIFORM;
        } else if (regular && step % size == 0 && step / size <= MOST_INTERLEAVED) {
            method = Transfer.Method.VECTOR;
        }
        boolean checked = !subject.staysInBounds(access, extent);
        var transfer = new Transfer(
                List.of(access),
                List.of(0),
                address,
                extent,
                method,
                stride,
                guessed,
                checked,
                placement,
                marginOf(access, extent));
        return steady && method == Transfer.Method.SCATTERED ? transfer.byLanes(lanes) : transfer;
    }
}
