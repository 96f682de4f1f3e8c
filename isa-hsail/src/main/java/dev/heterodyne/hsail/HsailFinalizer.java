package dev.heterodyne.hsail;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.CodeSymbol;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.Finalizer;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.PacketOrigin;
import dev.heterodyne.hsail.link.Footprint;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.ControlKind;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.real.Rounding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;

/** The agent as the HSA runtime sees it. */
final class HsailFinalizer implements Finalizer {
    /** In the order of {@code hsa_default_float_rounding_mode_t}. */
    private static final List<String> ROUNDINGS = List.of("default", "zero", "near");

    private static final int KERNARG_ALIGNMENT = 16;

    private record Read(HsailModule module) implements Module {
        @Override
        public boolean isLarge() {
            return module.header().large();
        }

        @Override
        public boolean hasFullProfile() {
            return module.header().fullProfile();
        }

        @Override
        public int rounding() {
            return ROUNDINGS.indexOf(Field.ROUND.spelling(module.header().rounding()));
        }
    }

    private final Loader loader;
    private final Dispatcher dispatcher;
    private final Engine engine;

    HsailFinalizer(Loader loader, Dispatcher dispatcher, Engine engine) {
        this.loader = loader;
        this.dispatcher = dispatcher;
        this.engine = engine;
    }

    @Override
    public Module read(byte[] brig) throws BadCodeException {
        return new Read(loader.read(brig));
    }

    private static List<HsailModule> unwrap(List<Module> modules) {
        return modules.stream().map(module -> ((Read) module).module()).toList();
    }

    @Override
    public void requireConsistent(List<Module> modules) throws BadCodeException {
        Linkage.exportsOf(unwrap(modules));
    }

    @Override
    public Code link(List<Module> modules, int rounding, Map<Integer, List<Long>> controls, int alignment)
            throws BadCodeException {
        List<Statement.Control> directives = new ArrayList<>();
        for (ControlKind kind : ControlKind.values()) {
            List<Long> values = controls.get(kind.number());
            if (values != null) {
                directives.add(new Statement.Control(
                        kind,
                        values.stream()
                                .<Operand>map(value -> new Operand.Constant(kind.type(), value))
                                .toList()));
            }
        }
        return new Linked(loader.link(
                unwrap(modules),
                ROUNDINGS.get(rounding).equals("zero") ? Rounding.ZERO : Rounding.NEAR,
                directives,
                alignment));
    }

    @Override
    public void dispatch(KernelDispatch packet, PacketOrigin origin) throws DispatchException {
        dispatcher.dispatch(packet, origin);
    }

    @Override
    public void cancel(PacketOrigin origin) {
        engine.interrupt(origin);
    }

    private final class Linked implements Code {
        private final Linkage linkage;
        private final List<CodeSymbol> symbols = new ArrayList<>();

        /** Two modules of one name may hold symbols that are equal. */
        private final IdentityHashMap<CodeSymbol, Linkable> meanings = new IdentityHashMap<>();

        Linked(Linkage linkage) {
            this.linkage = linkage;
            Set<Symbol> needed = new HashSet<>();
            for (Footprint kernel : linkage.kernels()) {
                needed.addAll(kernel.externals());
                int alignment = kernel.kernel().inputs().stream()
                        .mapToInt(Symbol::alignment)
                        .reduce(KERNARG_ALIGNMENT, Math::max);
                add(
                        kernel.kernel(),
                        true,
                        new CodeSymbol.Kernel(
                                (kernel.bytes(Space.KERNARG) + KERNARG_ALIGNMENT - 1) & -KERNARG_ALIGNMENT,
                                alignment,
                                kernel.bytes(Space.GROUP),
                                kernel.bytes(Space.PRIVATE),
                                kernel.needsStack()));
            }
            linkage.indirectFunctions().forEach(function -> add(function, true, new CodeSymbol.IndirectFunction()));
            for (Linkable entry : linkage.entries()) {
                if (entry instanceof Symbol symbol && symbol.segment().isStatic()) {
                    add(
                            symbol,
                            !symbol.isDeclaration() || needed.contains(symbol),
                            new CodeSymbol.Variable(
                                    symbol.segment() == Segment.READONLY,
                                    symbol.isPerAgent(),
                                    symbol.isConstant(),
                                    symbol.bytes(),
                                    symbol.alignment()));
                }
            }
        }

        private void add(Linkable entry, boolean used, CodeSymbol.Detail detail) {
            symbols.add(new CodeSymbol(
                    entry.name(),
                    linkage.moduleOf(entry).header().name(),
                    entry.isExported(),
                    !entry.isDeclaration(),
                    used,
                    detail));
            meanings.put(symbols.getLast(), entry);
        }

        @Override
        public List<CodeSymbol> symbols() {
            return symbols;
        }

        @Override
        public Loaded load(ToLongFunction<String> externals) throws BadCodeException {
            HsailExecutable executable = loader.load(linkage, externals);
            return new Loaded() {
                @Override
                public long valueOf(CodeSymbol symbol) {
                    return executable.valueOf(Objects.requireNonNull(meanings.get(symbol)));
                }

                @Override
                public void close() {
                    executable.close();
                }
            };
        }
    }
}
