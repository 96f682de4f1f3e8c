package dev.heterodyne.x86.gdb;

import dev.heterodyne.core.cpu.AccessObserver;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.cpu.Processor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The breakpoints and watchpoints that are in force. None of them changes the guest's memory. */
final class Points implements AccessObserver {
    private final Machine machine;
    private final BiConsumer<Processor, Point> onTouch;
    private final Set<Point> breakpoints = ConcurrentHashMap.newKeySet();
    private final Set<Point> watchpoints = new CopyOnWriteArraySet<>();

    /** The action comes before each access to what is watched, on the processor's thread. */
    Points(Machine machine, BiConsumer<Processor, Point> onTouch) {
        this.machine = machine;
        this.onTouch = onTouch;
    }

    void set(Point point, boolean on) {
        boolean wasWatching = !watchpoints.isEmpty();
        Set<Point> points = point.watches() ? watchpoints : breakpoints;
        if (on) {
            points.add(point);
        } else {
            points.remove(point);
        }
        if (!point.watches()) {
            machine.setBreakpoint(point.start(), breakpointAt(point.start()) != null);
        } else if (wasWatching == watchpoints.isEmpty()) {
            machine.observe(this, !wasWatching);
        }
    }

    void clear() {
        for (Set<Point> points : List.of(breakpoints, watchpoints)) {
            points.forEach(point -> set(point, false));
        }
    }

    boolean contains(Point point) {
        return breakpoints.contains(point) || watchpoints.contains(point);
    }

    @Nullable
    Point breakpointAt(long address) {
        for (Point.Kind kind : List.of(Point.Kind.SOFTWARE, Point.Kind.HARDWARE)) {
            Point point = new Point(kind, address, 1);
            if (breakpoints.contains(point)) {
                return point;
            }
        }
        return null;
    }

    @Override
    public void see(Processor processor, long address, long bytes, boolean write) {
        for (Point point : watchpoints) {
            if (point.isTouchedBy(address, bytes, write)) {
                onTouch.accept(processor, point);
            }
        }
    }
}
