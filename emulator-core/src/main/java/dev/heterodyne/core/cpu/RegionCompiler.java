package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.jvm.Piece;
import dev.heterodyne.core.translate.RegionTranslator;
import dev.heterodyne.core.translate.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles the hottest entries on a thread of its own, which starts when first needed. */
final class RegionCompiler implements Runnable {
    /** Most loops fit, and C2 takes a tenth of a second over one. */
    private static final int MOST_INSTRUCTIONS = 400;

    private final Machine machine;
    private final Consumer<String> complaints;
    private final List<Entry> waiting = new ArrayList<>();
    private @Nullable Thread thread;
    private boolean closed;

    RegionCompiler(Machine machine, Consumer<String> complaints) {
        this.machine = machine;
        this.complaints = complaints;
    }

    synchronized void add(Entry entry) {
        entry.queued = true;
        waiting.add(entry);
        if (thread == null) {
            thread = new Thread(this, "heterodyne-translator");
            thread.setDaemon(true);
            thread.start();
        }
        notifyAll();
    }

    @Override
    public void run() {
        for (Entry entry = takeHottest(); entry != null; entry = takeHottest()) {
            // A region that has taken it in since has cooled it.
            entry.queued = Machine.isHot(entry) && !compile(entry);
        }
    }

    private synchronized @Nullable Entry takeHottest() {
        while (waiting.isEmpty() && !closed) {
            try {
                wait();
            } catch (InterruptedException e) {
                return null;
            }
        }
        int best = 0;
        for (int i = 1; i < waiting.size(); i++) {
            best = waiting.get(i).heat > waiting.get(best).heat ? i : best;
        }
        return closed ? null : waiting.remove(best);
    }

    /** Returns false if it is no use to try again. */
    boolean compile(Entry entry) {
        try {
            for (int most = MOST_INSTRUCTIONS; most > 0; most /= 2) {
                CodeCache.Translation translation = machine.cache.new Translation(entry, true);
                RegionPlan plan = new RegionPlan(machine.cache, entry, most);
                if (plan.isEmpty()) {
                    return true;
                }
                Function region = new RegionEmitter(machine, translation, plan).lift();
                Piece code = RegionTranslator.translate(region, machine.registers.type, machine.registers.names);
                if (code != null) {
                    translation.install(code);
                    plan.cool();
                    return true;
                }
            }
        } catch (GuestException e) {
            // The code has changed or gone since it was interpreted.
            entry.heat = 0;
            return true;
        } catch (RuntimeException | LinkageError | InternalError e) {
            complaints.accept("the code at 0x" + Long.toHexString(entry.pc) + " stays interpreted: " + e);
        }
        return false;
    }

    void close() {
        Thread working;
        synchronized (this) {
            closed = true;
            working = thread;
            notifyAll();
        }
        try {
            if (working != null) {
                working.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
