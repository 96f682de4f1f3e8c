package dev.heterodyne.hsail.link;

import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.real.Rounding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Modules that make one program. Nothing changes it once it is made. */
public final class Linkage {
    private final SideTable side = new SideTable();
    private final Rounding usualRounding;
    private final int alignment;
    private final int computeUnits;
    private final int groupSize;

    /** The definition for each declaration, or else the program's first declaration. */
    private final Map<Linkable, Linkable> resolved = new HashMap<>();

    private final Map<Linkable, HsailModule> homes = new HashMap<>();
    private final List<Linkable> entries = new ArrayList<>();
    private final Map<Routine, Uses> uses = new HashMap<>();
    private final Map<Linkable, Variable> variables = new HashMap<>();
    private final List<Symbol> statics = new ArrayList<>();
    private final List<Routine> indirectFunctions = new ArrayList<>();
    private final List<Footprint> kernels = new ArrayList<>();

    /**
     * Links modules for an agent.
     *
     * @param usualRounding for the modules that leave it to the program
     * @param controls directives that hold for every kernel
     * @param alignment the least for global and readonly variables
     */
    public Linkage(
            List<HsailModule> modules,
            Rounding usualRounding,
            List<Statement.Control> controls,
            int alignment,
            AgentInfo agent)
            throws BadCodeException {
        this.alignment = alignment;
        this.usualRounding = usualRounding;
        computeUnits = agent.computeUnits();
        groupSize = agent.maxGroupSize();
        Map<String, Linkable> exported = exportsOf(modules);
        for (HsailModule module : modules) {
            if (!module.header().large()) {
                throw new BadCodeException("module " + module.header().name()
                        + " is for the small machine model, and the agent has only the large one");
            }
            side.gather(module.entries());
            resolve(module, exported);
        }
        for (Linkable entry : entries) {
            define(entry);
        }
        for (Linkable entry : entries) {
            if (entry instanceof Routine routine && routine.isKernel() && routine.hasBody()) {
                kernels.add(new Footprint(this, routine, controls));
            }
        }
    }

    /** What each name of program linkage stands for. Refuses modules that disagree about one. */
    public static Map<String, Linkable> exportsOf(List<HsailModule> modules) throws BadCodeException {
        Map<String, Linkable> exported = new HashMap<>();
        for (HsailModule module : modules) {
            for (Statement entry : module.entries()) {
                if (entry instanceof Linkable linkable && linkable.isExported()) {
                    Linkable earlier = exported.get(linkable.name());
                    if (earlier != null
                            && !(earlier.agreesWith(linkable)
                                    && (earlier.isDeclaration() || linkable.isDeclaration()))) {
                        throw new BadCodeException(linkable.name() + " in module "
                                + module.header().name()
                                + (earlier.agreesWith(linkable)
                                        ? " is defined twice"
                                        : " differs from its other declaration"));
                    }
                    exported.put(linkable.name(), earlier == null || !linkable.isDeclaration() ? linkable : earlier);
                }
            }
        }
        return exported;
    }

    private void resolve(HsailModule module, Map<String, Linkable> exported) {
        Map<String, Linkable> own = new HashMap<>();
        for (Statement entry : module.entries()) {
            if (entry instanceof Linkable linkable && !linkable.isDeclaration()) {
                own.put(linkable.name(), linkable);
            }
        }
        for (Statement entry : module.entries()) {
            if (entry instanceof Linkable linkable) {
                Linkable meant = (linkable.isExported() ? exported : own).getOrDefault(linkable.name(), linkable);
                resolved.put(linkable, meant);
                if (meant == linkable) {
                    homes.put(linkable, module);
                    entries.add(linkable);
                }
            }
        }
    }

    private void define(Linkable linkable) {
        if (linkable instanceof Routine routine) {
            var body = new Uses(routine);
            uses.put(routine, body);
            if (routine.kind() == Routine.Kind.INDIRECT_FUNCTION && routine.hasBody()) {
                indirectFunctions.add(routine);
            }
            for (Linkable local : body.defined) {
                define(local);
            }
            for (Symbol input : routine.isKernel() ? routine.inputs() : List.<Symbol>of()) {
                define(input);
            }
        } else if (linkable instanceof Symbol symbol) {
            if (!isCell(symbol) && !symbol.isDeclaration()) {
                variables.put(symbol, side.variable(symbol, symbol.segment().isStatic() ? alignment : 1));
            }
            if (symbol.segment().isStatic() && !symbol.isDeclaration()) {
                statics.add(symbol);
            }
        } else if (!linkable.isDeclaration()) {
            variables.put(linkable, new Variable(linkable.name().substring(1), Space.GROUP, Long.BYTES, Long.BYTES));
        }
    }

    /** Whether a spill or arg variable is kept as a register is. The others are in private memory. */
    public static boolean isCell(Symbol symbol) {
        return !symbol.segment().isAddressable() && !symbol.isArray() && symbol.bytes() <= Long.BYTES;
    }

    /** The definition, if the program has one. */
    public Linkable meaning(Linkable named) {
        return named.isDeclaration() ? resolved.getOrDefault(named, named) : named;
    }

    /** The memory of a variable or an fbarrier. Null for a cell, a function's argument, and what is only declared. */
    public @Nullable Variable variable(Linkable named) {
        return variables.get(meaning(named));
    }

    /** What stands at module scope, once each. */
    public List<Linkable> entries() {
        return entries;
    }

    public HsailModule moduleOf(Linkable entry) {
        return Objects.requireNonNull(homes.get(entry));
    }

    /** The global and readonly variables that it defines. */
    public List<Symbol> statics() {
        return statics;
    }

    public List<Routine> indirectFunctions() {
        return indirectFunctions;
    }

    /** Those that an {@code icall} with a signature may reach. */
    public List<Routine> matching(Routine signature) {
        return indirectFunctions.stream().filter(signature::hasArgumentsOf).toList();
    }

    public List<Footprint> kernels() {
        return kernels;
    }

    public String nameOf(Routine routine) {
        return side.name(routine);
    }

    public Rounding roundingOf(Routine routine) {
        int stated = moduleOf(routine).header().rounding();
        return stated == Field.ROUND.value("default") ? usualRounding : Rounding.ofField(stated);
    }

    /** Whether our compiler made it from OpenCL C. */
    public boolean isOurs() {
        return side.isPresent();
    }

    public List<List<String>> notes() {
        return side.notes();
    }

    public int computeUnits() {
        return computeUnits;
    }

    public int greatestGroupSize() {
        return groupSize;
    }

    /** The variables that are to be given memory. Aggregates, images and samplers are left for the loader to put in. */
    public Program memory() {
        var program = new Program();
        for (Symbol symbol : statics) {
            program.variables().add(Objects.requireNonNull(variable(symbol)));
        }
        for (Statement.Pragma fact : side.relocations()) {
            Variable holder = variable((Symbol) fact.named(1));
            Variable target = variable((Symbol) fact.named(3));
            if (holder != null && target != null) {
                program.relocations().add(new Program.Relocation(holder, fact.number(2), target, fact.number(4)));
            }
        }
        return program;
    }

    Uses usesOf(Routine routine) {
        return Objects.requireNonNull(uses.get(routine));
    }
}
