package dev.heterodyne.hsail.link;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.DirectiveMismatch;
import dev.heterodyne.hsail.helper.Exceptions;
import dev.heterodyne.hsail.helper.Wavefronts;
import dev.heterodyne.hsail.model.ControlKind;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one kernel needs, together with the functions that it can reach. */
public final class Footprint {
    /** The most that its kernarg, group and private variables may take, so that offsets fit an int. */
    private static final long MAX_BYTES = 1L << 30;

    private final Linkage linkage;
    private final Routine kernel;
    private final Map<Routine, Set<Routine>> callees = new LinkedHashMap<>();
    private final Set<Opcode> opcodes = EnumSet.noneOf(Opcode.class);
    private final Map<ControlKind, List<Long>> controls = new EnumMap<>(ControlKind.class);
    private final Set<Variable> own = new LinkedHashSet<>();
    private final List<Variable> all = new ArrayList<>();
    private final Set<Symbol> externals = new LinkedHashSet<>();
    private final Set<Routine> recursive;
    private @Nullable Variable waveWord;

    Footprint(Linkage linkage, Routine kernel, List<Statement.Control> given) throws BadCodeException {
        this.linkage = linkage;
        this.kernel = kernel;
        for (Symbol input : kernel.inputs()) {
            own.add(Objects.requireNonNull(linkage.variable(input)));
        }
        for (Statement.Control control : given) {
            add(control);
        }
        List<Routine> reached = new ArrayList<>(List.of(kernel));
        callees.put(kernel, new LinkedHashSet<>());
        for (int i = 0; i < reached.size(); i++) {
            for (Routine callee : visit(reached.get(i))) {
                if (callees.putIfAbsent(callee, new LinkedHashSet<>()) == null) {
                    reached.add(callee);
                }
            }
        }
        if (uses(Opcode.WAVEBARRIER)) {
            waveWord = new Variable(
                    "wavebarrier",
                    Space.GROUP,
                    (long) Integer.BYTES * Math.ceilDiv(linkage.greatestGroupSize(), Wavefronts.SIZE),
                    Integer.BYTES);
            own.add(waveWord);
        }
        all.addAll(0, own);
        recursive = cycles();
        if ((long) bytes(Space.KERNARG) + bytes(Space.GROUP) + bytes(Space.PRIVATE) > MAX_BYTES) {
            throw new BadCodeException("the variables of " + kernel.name() + " take more than 1 GiB");
        }
    }

    private Set<Routine> visit(Routine routine) throws BadCodeException {
        Uses uses = linkage.usesOf(routine);
        Set<Routine> called = calleesOf(routine);
        opcodes.addAll(uses.opcodes);
        for (Statement.Control control : uses.controls) {
            add(control);
        }
        for (Linkable local : uses.defined) {
            Variable variable = linkage.variable(local);
            if (variable != null && variable.space() == Space.PRIVATE && routine != kernel) {
                all.add(variable);
            } else {
                share(variable);
            }
        }
        for (Linkable named : uses.named) {
            Linkable meant = linkage.meaning(named);
            if (meant instanceof Symbol symbol
                    && symbol.isDeclaration()
                    && symbol.segment().isStatic()) {
                externals.add(symbol);
            } else if (meant.isDeclaration()) {
                throw new BadCodeException(routine.name() + " uses " + meant.name() + ", which no module defines");
            } else if (meant instanceof Routine callee) {
                called.addAll(callee.hasBody() ? List.of(callee) : linkage.matching(callee));
            } else {
                share(linkage.variable(meant));
            }
        }
        return called;
    }

    private void share(@Nullable Variable variable) {
        if (variable != null && (variable.space() == Space.GROUP || variable.space() == Space.PRIVATE)) {
            own.add(variable);
        }
    }

    /** Masks of exceptions add up. Any other directive has to say the same wherever it stands. */
    private void add(Statement.Control control) throws BadCodeException {
        List<Long> values = new ArrayList<>();
        for (Operand operand : control.operands()) {
            values.add(operand instanceof Operand.Constant constant ? constant.bits() : (long) Wavefronts.SIZE);
        }
        ControlKind kind = control.kind();
        if (kind == ControlKind.ENABLEBREAKEXCEPTIONS || kind == ControlKind.ENABLEDETECTEXCEPTIONS) {
            controls.put(kind, List.of(values.getFirst() | mask(kind)));
        } else if (!Objects.requireNonNullElse(controls.putIfAbsent(kind, values), values)
                .equals(values)) {
            throw new DirectiveMismatch(
                    kernel.name() + " has " + kind.spelling() + " " + controls.get(kind) + ", and also " + values);
        }
    }

    /** What is left when the routines that call nothing, or that nothing calls, are taken away again and again. */
    private Set<Routine> cycles() {
        Map<Routine, Set<Routine>> callers = new HashMap<>();
        for (Routine routine : callees.keySet()) {
            callers.put(routine, new HashSet<>());
        }
        for (Routine routine : callees.keySet()) {
            for (Routine callee : calleesOf(routine)) {
                Objects.requireNonNull(callers.get(callee)).add(routine);
            }
        }
        Set<Routine> left = new LinkedHashSet<>(callees.keySet());
        peel(left, callees, callers);
        peel(left, callers, callees);
        return left;
    }

    private static void peel(
            Set<Routine> left, Map<Routine, Set<Routine>> forward, Map<Routine, Set<Routine>> backward) {
        Map<Routine, Integer> edges = new HashMap<>();
        Deque<Routine> bare = new ArrayDeque<>();
        for (Routine routine : left) {
            int count = 0;
            for (Routine next : forward.getOrDefault(routine, Set.of())) {
                count += left.contains(next) ? 1 : 0;
            }
            edges.put(routine, count);
            if (count == 0) {
                bare.add(routine);
            }
        }
        while (!bare.isEmpty()) {
            left.remove(bare.getFirst());
            for (Routine before : backward.getOrDefault(bare.removeFirst(), Set.of())) {
                int count = edges.getOrDefault(before, 0) - 1;
                edges.put(before, count);
                if (count == 0) {
                    bare.add(before);
                }
            }
        }
    }

    private Set<Routine> calleesOf(Routine routine) {
        return Objects.requireNonNull(callees.get(routine));
    }

    public Routine kernel() {
        return kernel;
    }

    public boolean uses(Opcode opcode) {
        return opcodes.contains(opcode);
    }

    /** The functions that may be called while they are running. */
    public Set<Routine> recursive() {
        return recursive;
    }

    public boolean needsStack() {
        return uses(Opcode.ALLOCA) || !recursive.isEmpty();
    }

    /** Its arguments, its own private variables, and those of any segment that functions share with it. */
    public Set<Variable> variables() {
        return own;
    }

    /** A word of group memory for each wavefront, if it has a wavebarrier. */
    public @Nullable Variable waveWords() {
        return waveWord;
    }

    /** The global and readonly variables that it uses and that the program does not define. */
    public Set<Symbol> externals() {
        return externals;
    }

    /** Without the stack. */
    public int bytes(Space space) {
        return Layout.segmentBytes(all, space);
    }

    /** Empty if there is no such directive, or it has no operands. */
    public List<Long> control(ControlKind kind) {
        return controls.getOrDefault(kind, List.of());
    }

    public Exceptions exceptions() {
        return new Exceptions(mask(ControlKind.ENABLEDETECTEXCEPTIONS), mask(ControlKind.ENABLEBREAKEXCEPTIONS));
    }

    private int mask(ControlKind kind) {
        return control(kind).isEmpty() ? 0 : control(kind).getFirst().intValue();
    }
}
