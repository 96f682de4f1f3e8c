package dev.heterodyne.hsail;

import dev.heterodyne.core.run.Engine;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.SourceLines;
import dev.heterodyne.hsail.brig.BrigReader;
import dev.heterodyne.hsail.link.AmdKernel;
import dev.heterodyne.hsail.link.Footprint;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.real.Rounding;
import dev.heterodyne.hsail.text.HsailPrinter;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads, links and loads BRIG for one agent. */
final class Loader {
    private final AddressSpace memory;
    private final AgentInfo info;
    private final Engine engine;
    private final KernelObjects objects;
    private final boolean watched;

    Loader(AddressSpace memory, AgentInfo info, Engine engine, KernelObjects objects, boolean watched) {
        this.memory = memory;
        this.info = info;
        this.engine = engine;
        this.objects = objects;
        this.watched = watched;
    }

    /** A module that knows no text of its own takes the lines of its disassembly, unless our compiler made it. */
    HsailModule read(byte[] brig) throws BadCodeException {
        HsailModule module = BrigReader.read(brig);
        if (!module.file().isEmpty()
                || (module.entries().size() > 1
                        && module.entries().get(1) instanceof Statement.Pragma first
                        && SideFact.claims(first))) {
            return module;
        }
        String listing = HsailPrinter.printNumbering(module);
        String name = module.header().name();
        return new HsailModule(module.header(), module.entries(), watched ? SourceLines.keep(name, listing) : name);
    }

    Linkage link(List<HsailModule> modules, Rounding rounding, List<Statement.Control> controls, int alignment)
            throws BadCodeException {
        return new Linkage(modules, rounding, controls, alignment, info);
    }

    HsailExecutable load(Linkage linkage, @Nullable ToLongFunction<String> externals) throws BadCodeException {
        try {
            return new HsailExecutable(linkage, new Statics(linkage, engine, memory, info), objects, externals);
        } catch (OutOfGuestMemoryException noRoom) {
            throw new BadCodeException("the module's variables do not fit: " + noRoom.getMessage());
        }
    }

    /** One module that needs nothing from elsewhere, and whose kernels go by their plain names. */
    HsailExecutable loadAlone(byte[] brig) throws BadCodeException {
        Linkage linkage = link(List.of(read(brig)), Rounding.NEAR, List.of(), 1);
        Set<String> names = new HashSet<>();
        for (Footprint kernel : linkage.kernels()) {
            String name = linkage.nameOf(kernel.kernel());
            if (!names.add(name)) {
                throw new BadCodeException("two kernels of the module are both called " + name);
            }
            for (Symbol external : kernel.externals()) {
                if (external.isDeclaration()) {
                    throw new BadCodeException(
                            "kernel " + name + " uses " + external.name() + ", which the module does not define");
                }
            }
        }
        List<List<String>> notes = linkage.isOurs() ? linkage.notes() : AmdKernel.notes(linkage);
        HsailExecutable executable = load(linkage, null);
        executable.setNotes(notes);
        return executable;
    }
}
