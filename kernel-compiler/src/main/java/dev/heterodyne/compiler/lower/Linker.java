package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.library.DeviceLibrary;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.core.ir.Location;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which definition each name in each module stands for. */
public final class Linker {
    private final Map<String, Symbol> exported = new LinkedHashMap<>();
    private @Nullable DeviceLibrary library;

    private boolean genericPointers;

    private Linker() {}

    /** Takes modules of LLVM IR text, and fails if two define one name. */
    public static Linker link(List<byte[]> modules) throws CompileException {
        Linker linker = new Linker();
        try {
            for (byte[] text : modules) {
                linker.genericPointers |=
                        new String(text, StandardCharsets.ISO_8859_1).contains("addrspace(" + Pointers.GENERIC + ")");
                for (Symbol symbol : new LlvmModule(text).symbols()) {
                    boolean external =
                            symbol.linkage() == Symbol.Linkage.EXTERNAL || symbol.linkage() == Symbol.Linkage.WEAK;
                    // Some clangs export the kernels that they make of blocks.
                    if (external && !(symbol.kind() == Symbol.Kind.KERNEL && symbol.isBlock())) {
                        linker.export(symbol);
                    }
                }
            }
        } catch (Refusal e) {
            throw error(Location.UNKNOWN, e.getMessage());
        }
        return linker;
    }

    private void export(Symbol symbol) throws CompileException {
        Symbol earlier = exported.get(symbol.name());
        if (earlier == null || (givesWay(earlier) && !givesWay(symbol))) {
            exported.put(symbol.name(), symbol);
        } else if (!givesWay(symbol)) {
            Location first = locationOf(earlier);
            throw error(
                    locationOf(symbol),
                    "'" + symbol.name() + "' is defined twice" + (first.isKnown() ? ", first at " + first : ""));
        }
    }

    /** Each module that includes an inline function has a definition of it. */
    private static boolean givesWay(Symbol symbol) {
        return symbol.linkage() == Symbol.Linkage.WEAK
                || symbol.hasAttribute("inlinehint")
                || symbol.hasAttribute("alwaysinline");
    }

    boolean hasGenericPointers() {
        return genericPointers;
    }

    Collection<Symbol> exported() {
        return exported.values();
    }

    @Nullable
    Symbol resolve(LlvmModule user, String name) {
        Symbol own = user.symbol(name);
        if (own != null && own.linkage() != Symbol.Linkage.WEAK && own.linkage() != Symbol.Linkage.FALLBACK) {
            return own.definition();
        }
        // A program's functions do not replace the built-ins that the library calls.
        Symbol chosen = isLibrary(user) ? own : exported.getOrDefault(name, own);
        return chosen == null ? null : chosen.definition();
    }

    /** The device library's definition of a function, which is the last resort. */
    @Nullable
    Symbol resolveInLibrary(String name) {
        if (library == null) {
            library = new DeviceLibrary();
        }
        return library.find(name);
    }

    boolean isLibrary(LlvmModule module) {
        return library != null && library.has(module);
    }

    static Location locationOf(Symbol symbol) {
        return symbol.module().metadata().location(symbol.location());
    }

    /** A line of a build log, in clang's manner. */
    static CompileException error(Location location, @Nullable String cause) {
        return new CompileException((location.isKnown() ? location + ": error: " : "error: ") + cause + "\n");
    }
}
