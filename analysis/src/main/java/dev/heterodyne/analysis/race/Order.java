package dev.heterodyne.analysis.race;

import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.hsa.Moment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the running work-item comes after: by its own order, by barriers, by what it has acquired, and by the order of
 * commands. It relies on one worker running its groups in turn, and the work-items of each from barrier to barrier.
 */
public final class Order {
    private static final int LOCAL_FENCE = 1;

    /** What one work-item has done to synchronise. */
    private static final class Item {
        final Knowledge acquired = new Knowledge();

        // What relaxed reads have seen, for a later fence to acquire.
        final Knowledge seenInGroup = new Knowledge();
        final Knowledge seenWidely = new Knowledge();

        // What fences have released, for later relaxed writes to carry.
        @Nullable
        SyncPoint fencedInGroup;

        @Nullable
        SyncPoint fencedWidely;
    }

    private final History history;
    private final Activity activity;
    private final Knowledge ofGroup = new Knowledge();
    private final Map<Integer, Item> items = new LinkedHashMap<>();

    /** By address, what this group has released with any scope. Local addresses are complemented. */
    private final Map<Long, SyncPoint> groupPoints = new HashMap<>();

    private Clock.Span span;
    private int now;
    private int item;

    /** From this time on, no other activity has had a span. */
    private int aloneSince;

    private int groupStart;

    // The times of the last barriers that ordered each space.
    private int globalBarrier;
    private int localBarrier;

    /** The time and work-item of the accesses being made. */
    long stamp;

    final Horizon localHorizon = new Horizon();
    final Horizon globalHorizon = new Horizon();

    /** When it started, if it follows every activity before it; else zero. */
    private final int followsAllBefore;

    private @Nullable Activity lastPreceding;

    /** The shape is null for a host command. */
    public Order(History history, Moment moment, @Nullable GridShape shape) {
        this(history, new Activity(moment, shape, new Knowledge()));
        synchronized (history) {
            activity.inherited.addAll(history.ofCpu);
        }
    }

    static Order ofCpu(History history, Moment moment) {
        var order = new Order(history, new Activity(moment, null, history.ofCpu));
        order.startGroup();
        return order;
    }

    private Order(History history, Activity activity) {
        this.history = history;
        this.activity = activity;
        synchronized (history) {
            span = history.clock.take(activity, null);
            followsAllBefore = history.start(activity.moment) ? span.start : 0;
        }
        aloneSince = span.start;
        now = span.start - 1;
    }

    /** For another worker of the same launch. */
    public Order(Order first, GridShape shape) {
        history = first.history;
        activity = new Activity(first.activity.moment, shape, first.activity.inherited);
        span = history.clock.take(activity, null);
        followsAllBefore = first.followsAllBefore;
        aloneSince = span.start;
        now = span.start - 1;
    }

    private boolean isOfThisLaunch(Activity other) {
        return other.moment.equals(activity.moment);
    }

    /** Makes a child follow what the work-item that made a write had done by then, or all that its group did. */
    public void follow(long write, boolean wholeGroup) {
        int time = Stamp.time(write);
        Clock.Span parent = history.clock.spanAt(time);
        SyncPoint point = new SyncPoint();
        synchronized (history) {
            point.release(parent.groupStartAt(time), Stamp.item(write), time + 1);
            point.release(parent.groupStartAt(time), SyncPoint.ALL_GLOBAL, wholeGroup ? Integer.MAX_VALUE : time);
            parent.owner.inherited.passTo(point);
            activity.inherited.add(point, point.length());
        }
    }

    private void tick() {
        if (++now == span.start + Clock.SPAN_TICKS) {
            span = history.clock.take(activity, span);
            aloneSince = span.start == now ? aloneSince : span.start;
            now = span.start;
        }
        refresh();
    }

    /** Moves on to a new time, unless it is already past this one. */
    void leave(int time) {
        if (now <= time) {
            tick();
        }
    }

    private void refresh() {
        boolean alone = aloneSince <= groupStart;
        localHorizon.set(localBarrier, groupStart, localBarrier, now);
        localHorizon.isExact = true;
        globalHorizon.set(followsAllBefore, alone ? groupStart : Integer.MAX_VALUE, globalBarrier, now);
        globalHorizon.isExact = alone && followsAllBefore != 0;
        switchTo(item);
    }

    public void startGroup() {
        tick();
        span.startGroupAt(now);
        groupStart = now;
        globalBarrier = now;
        localBarrier = now;
        items.clear();
        groupPoints.clear();
        ofGroup.clear();
        refresh();
    }

    public void switchTo(int flatId) {
        item = flatId;
        stamp = Stamp.of(now, item);
        localHorizon.stamp = stamp;
        globalHorizon.stamp = stamp;
    }

    /** The group has passed a barrier with some fence flags. */
    public void passBarrier(int flags) {
        tick();
        localBarrier = (flags & LOCAL_FENCE) != 0 ? now : localBarrier;
        globalBarrier = (flags & ~LOCAL_FENCE) != 0 ? now : globalBarrier;
        refresh();
        if (flags != 0 && !items.isEmpty()) {
            synchronized (history) {
                for (Item each : items.values()) {
                    ofGroup.addAll(each.acquired);
                    each.acquired.clear();
                }
            }
        }
    }

    private boolean isOwn(int time) {
        return (time >= aloneSince && time <= now) || history.clock.spanAt(time).owner == activity;
    }

    boolean isOfThisGroup(long earlier) {
        return Stamp.time(earlier) >= groupStart && isOwn(Stamp.time(earlier));
    }

    /** Whether an access is ordered before now for a reason that is quick to see. Local memory ends with its group. */
    boolean plainlyFollows(long earlier, boolean local) {
        int time = Stamp.time(earlier);
        if (isOwn(time)) {
            return time < groupStart
                    ? local
                    : time < (local ? localBarrier : globalBarrier) || Stamp.item(earlier) == Stamp.item(stamp);
        }
        Activity other = history.clock.spanAt(time).owner;
        if (other != lastPreceding && (isOfThisLaunch(other) || !other.moment.precedes(activity.moment))) {
            return false;
        }
        lastPreceding = other;
        return true;
    }

    boolean hasAcquired() {
        return !items.isEmpty() || !activity.inherited.isEmpty();
    }

    /** Whether an access is ordered before now by releases and acquires. */
    boolean acquired(long earlier, boolean local) {
        Clock.Span then = history.clock.spanAt(Stamp.time(earlier));
        Item own = items.get(item);
        synchronized (history) {
            return (own != null && own.acquired.covers(then, earlier, local))
                    || ofGroup.covers(then, earlier, local)
                    || activity.inherited.covers(then, earlier, local);
        }
    }

    private Item own() {
        Item own = items.get(item);
        if (own == null) {
            own = new Item();
            items.put(item, own);
        }
        return own;
    }

    private static boolean releases(Ordering ordering) {
        return ordering.order() == Ordering.Order.RELEASE || ordering.order() == Ordering.Order.ACQUIRE_RELEASE;
    }

    private static boolean acquires(Ordering ordering) {
        return ordering.order() == Ordering.Order.ACQUIRE || ordering.order() == Ordering.Order.ACQUIRE_RELEASE;
    }

    private static SyncPoint pointIn(Map<Long, SyncPoint> points, long address) {
        SyncPoint point = points.get(address);
        if (point == null) {
            point = new SyncPoint();
            points.put(address, point);
        }
        return point;
    }

    /** Logs all that the work-item comes after. Its next accesses need a later time. */
    private void releaseTo(SyncPoint point) {
        point.release(groupStart, Stamp.item(stamp), now + 1);
        point.release(groupStart, SyncPoint.ALL_GLOBAL, globalBarrier);
        point.release(groupStart, SyncPoint.ALL_LOCAL, localBarrier);
        point.inherit(activity.moment);
        own().acquired.passTo(point);
        ofGroup.passTo(point);
        activity.inherited.passTo(point);
    }

    /** Comes before an atomic operation that writes, since a kernel on another thread may see that at once. */
    public void beforeAtomicWrite(long address, boolean local, Ordering ordering) {
        Item own = items.isEmpty() ? null : items.get(item);
        SyncPoint fenced = own == null ? null : own.fencedInGroup;
        if ((!releases(ordering) && fenced == null) || ordering.scope() == Ordering.Scope.WORK_ITEM) {
            return;
        }
        synchronized (history) {
            boolean wide = !local && History.isWide(ordering.scope());
            SyncPoint fencedWidely = own == null ? null : own.fencedWidely;
            if (wide && (releases(ordering) || fencedWidely != null)) {

                carry(pointIn(history.points, address), ordering, fencedWidely);
            }
            carry(pointIn(groupPoints, local ? ~address : address), ordering, fenced);
        }
        if (releases(ordering)) {
            tick();
        }
    }

    private void carry(SyncPoint point, Ordering ordering, @Nullable SyncPoint fenced) {
        if (releases(ordering)) {
            releaseTo(point);
        } else if (fenced != null) {
            point.inherit(fenced, fenced.length());
        }
    }

    /** Comes after any atomic operation. */
    public void afterAtomicRead(long address, boolean local, Ordering ordering) {
        if ((local && groupPoints.isEmpty()) || ordering.scope() == Ordering.Scope.WORK_ITEM) {
            return;
        }
        synchronized (history) {
            SyncPoint narrow = groupPoints.isEmpty() ? null : groupPoints.get(local ? ~address : address);
            boolean looksWidely = !local && History.isWide(ordering.scope()) && !history.points.isEmpty();
            SyncPoint wide = looksWidely ? history.points.get(address) : null;
            if (narrow != null) {
                (acquires(ordering) ? own().acquired : own().seenInGroup).add(narrow, narrow.length());
            }
            if (wide != null) {
                (acquires(ordering) ? own().acquired : own().seenWidely).add(wide, wide.length());
            }
            SyncPoint ofCpu =
                    !local && ordering.scope() == Ordering.Scope.SYSTEM ? history.releasedByCpu(address) : null;
            if (ofCpu != null) {
                (acquires(ordering) ? own().acquired : own().seenWidely).add(ofCpu, ofCpu.length());
            }
        }
    }

    public void fence(Ordering ordering) {
        if (ordering.scope() == Ordering.Scope.WORK_ITEM) {
            return;
        }
        Item own = own();
        boolean wide = History.isWide(ordering.scope());
        synchronized (history) {
            if (acquires(ordering)) {
                own.acquired.addAll(own.seenInGroup);
                if (wide) {
                    own.acquired.addAll(own.seenWidely);
                }
            }
            if (releases(ordering)) {
                SyncPoint fenced = new SyncPoint();
                releaseTo(fenced);
                own.fencedInGroup = fenced;
                own.fencedWidely = wide ? fenced : own.fencedWidely;
                tick();
            }
        }
    }

    /** The work-item that made an access; empty for the host. */
    String workItemOf(long access) {
        int time = Stamp.time(access);
        Clock.Span then = history.clock.spanAt(time);
        GridShape shape = then.owner.shape;
        return shape == null ? "" : shape.name(then.groupAt(time), Stamp.item(access));
    }

    /** What would have ordered an access before now. */
    String remedyFor(long earlier, boolean local) {
        Activity other = history.clock.spanAt(Stamp.time(earlier)).owner;
        if (history.isOfCpu(other) || history.isOfCpu(activity)) {
            return "no wait by the CPU, and no atomic operation of all_svm_devices scope, orders them";
        }
        if (!isOfThisLaunch(other)) {
            return "no queue, event or wait orders the two commands";
        }
        return isOfThisGroup(earlier)
                ? "no barrier with " + (local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE") + " lies between them"
                : "they are in different work-groups, and no release and acquire of device scope orders them";
    }
}
