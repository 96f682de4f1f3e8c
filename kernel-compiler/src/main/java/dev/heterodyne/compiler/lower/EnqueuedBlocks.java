package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.BlockTable;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.core.ir.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The blocks that a program enqueues, each of which becomes a kernel, and the rest of its {@link BlockTable}. */
final class EnqueuedBlocks {
    /** The function's first parameter is the block's literal, and the others are its local arguments. */
    record Entry(int number, Symbol function, Captures captures) {
        String kernelName() {
            return "__block_" + number;
        }

        int locals() {
            return function.body().parameters().size() - 1;
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Map<Symbol, Entry> byFunction = new HashMap<>();
    private final Set<String> parents = new LinkedHashSet<>();
    private final Map<String, Integer> sites = new LinkedHashMap<>();
    private int taken;
    private boolean anyPrints;

    Entry entry(Symbol function, @Nullable LlvmType literal) {
        Entry entry = byFunction.get(function);
        if (entry == null) {
            entry = new Entry(entries.size(), function, new Captures(literal));
            entries.add(entry);
            byFunction.put(function, entry);
        }
        return entry;
    }

    /** A block that has no kernel yet, if there is one. */
    @Nullable
    Entry takeNew() {
        return taken < entries.size() ? entries.get(taken++) : null;
    }

    void noteParent(String kernel) {
        parents.add(kernel);
    }

    void notePrinting() {
        anyPrints = true;
    }

    /** Whether a kernel may have a descendant that prints. All its blocks must have been lowered. */
    boolean mayPrintFor(String kernel) {
        return anyPrints && parents.contains(kernel);
    }

    int siteNumber(Location location) {
        int next = sites.size();
        Integer known = sites.putIfAbsent(location.toString(), next);
        return known == null ? next : known;
    }

    BlockTable table() {
        List<BlockTable.Block> blocks = new ArrayList<>();
        for (Entry entry : entries) {
            blocks.add(new BlockTable.Block(entry.kernelName(), entry.captures().words(), entry.locals()));
        }
        return new BlockTable(List.copyOf(parents), blocks, List.copyOf(sites.keySet()));
    }
}
