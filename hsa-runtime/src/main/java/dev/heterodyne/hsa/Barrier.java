package dev.heterodyne.hsa;

import java.util.ArrayList;
import java.util.List;

/** The wait that a barrier packet asks for. */
final class Barrier {
    private Barrier() {}

    /** False if the queue stopped running first. A null handle is met for AND and unmet for OR, so both skip it. */
    static boolean await(long[] handles, boolean needsAll, WatchedSignal running) throws DispatchException {
        List<WatchedSignal> unmet = new ArrayList<>();
        for (long handle : handles) {
            WatchedSignal signal = Signals.namedByPacket(handle);
            if (signal != null) {
                unmet.add(signal);
            }
        }
        int mayStayUnmet = needsAll ? 0 : unmet.size() - 1;
        WatchedSignal[] watched = unmet.toArray(new WatchedSignal[unmet.size() + 1]);
        watched[unmet.size()] = running;
        try (var wait = new Wait(watched)) {
            while (running.load() != 0) {
                unmet.removeIf(signal -> signal.load() == 0);
                if (unmet.size() <= mayStayUnmet) {
                    return true;
                }
                wait.pause();
            }
        }
        return false;
    }
}
