package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Checker;
import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.race.GridShape;
import dev.heterodyne.analysis.race.Order;
import dev.heterodyne.analysis.race.Races;
import dev.heterodyne.analysis.shadow.Poison;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.hsa.Monitor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checkers' state for one worker of a launch. It follows that from work-item to work-item. */
final class LaunchCheck implements Tool.Observation, Races.Namer {
    /** What the workers of a launch share. */
    record Subject(
            String kernel, List<Layout.Extent> extents, Monitor.Dispatch dispatch, long turn, Runnable giveWay) {}

    final Check check;
    final Patience patience;
    final Worker worker;
    final boolean checksRaces;
    final boolean checksPoison;
    final Order order;
    final Races races;
    final Scopes scopes;
    final Copies copies = new Copies(this);
    final Poison locals = new Poison();
    final Poison privates = new Poison();

    private final Subject subject;
    private final Launch launch;
    private final Monitor.Dispatch dispatch;

    private final GridShape shape;

    private final @Nullable Target[] targets;

    private long group = -1;
    private int item;
    private long privateBase;
    private int itemsStarted;

    /** The barrier that the first work-item of this round came from, that work-item, and how many have come. */
    private @Nullable BarrierSite barrier;

    private int firstResumed;
    private int itemsResumed;

    // Where the running work-item last read poison.
    private boolean hasReadPoison;
    private @Nullable Target poisonTarget;
    private long poisonAddress;

    /** The last is the first worker's, unless this is. */
    LaunchCheck(Check check, Subject subject, Worker worker, @Nullable LaunchCheck first) {
        this.subject = subject;
        this.check = check;

        this.worker = worker;
        dispatch = subject.dispatch();
        patience = new Patience(() -> {
            check.giveUp(subject.turn());
            subject.giveWay().run();
        });
        launch = worker.launch();
        checksRaces = check.findings.wants(Checker.RACES);
        checksPoison = check.findings.wants(Checker.UNINITIALIZED);
        shape = new GridShape(launch);
        targets = new Target[subject.extents().size()];
        scopes = new Scopes(launch.layout, launch.groupItems());
        order = first == null ? new Order(check.history, dispatch.moment(), shape) : new Order(first.order, shape);
        races = new Races(check.history, order);
        if (dispatch.enqueuer() != 0) {
            order.follow(dispatch.enqueuer(), dispatch.awaitsGroup());
        }
    }

    @Override
    public Tool.Observation beside(Worker other) {
        return new LaunchCheck(check, subject, other, this);
    }

    Target target(int extent) {
        Target target = targets[extent];
        if (target == null) {
            target = new Target(subject.extents().get(extent), this, dispatch.views());
            targets[extent] = target;
        }
        return target;
    }

    long privateAddress(long offset) {
        return privateBase + offset;
    }

    void start(int flatId) {
        copies.endTurn();
        if (flatId == 0) {
            endRound();
            copies.endGroup();
            shape.noteStart(++group, worker);
            patience.renew();
            itemsStarted = 0;
            order.startGroup();
            scopes.startGroup();
            if (checksPoison) {
                locals.fill(0, launch.groupBytes, true);
                privates.fill(0, launch.groupItems() * launch.privateStride, true);
            }
        }
        itemsStarted++;
        copies.startTurn(flatId == 0);
        switchTo(flatId);
    }

    void switchTo(int flatId) {
        item = flatId;
        privateBase = flatId * launch.privateStride;
        order.switchTo(flatId);
        scopes.switchTo(flatId);
        hasReadPoison = false;
    }

    /** Work-items take their turns in order, so one that is not past the last is the first of a new round. */
    void resume(BarrierSite site, int flatId) {
        copies.endTurn();
        copies.startTurn(barrier == null || flatId <= item);
        BarrierSite first = barrier;
        if (first == null || flatId <= item) {
            endRound();
            barrier = site;
            firstResumed = flatId;
            order.passBarrier(site.flags);
        }
        itemsResumed++;
        switchTo(flatId);
        if (first != null && barrier == first && site != first && !site.repeats(Kind.BARRIER_DIVERGENCE)) {
            String message = "work-items of one group wait at this " + site.noun() + " and at another";
            site.report(
                    this,
                    new Finding(
                            Kind.BARRIER_DIVERGENCE,
                            message,
                            placeOf(site.location),
                            placeOf(first.location, firstResumed)));
        }
    }

    private void endRound() {
        BarrierSite site = barrier;
        if (site != null && itemsResumed < itemsStarted && !site.repeats(Kind.BARRIER_DIVERGENCE)) {
            String message = "only " + itemsResumed + " of the " + itemsStarted + " work-items of a group reach this "
                    + site.noun();
            site.report(
                    this, new Finding(Kind.BARRIER_DIVERGENCE, message, placeOf(site.location, firstResumed), null));
        }
        barrier = null;
        itemsResumed = 0;
    }

    void notePoisonAt(@Nullable Target target, long address) {
        hasReadPoison = true;
        poisonTarget = target;
        poisonAddress = address;
    }

    @Nullable
    String lastPoisonRead() {
        return hasReadPoison ? (poisonTarget == null ? this : poisonTarget).describe(poisonAddress) : null;
    }

    @Override
    public String describe(long address) {
        return check.memory.describe(address);
    }

    Place placeOf(Location location) {
        return placeOf(location, item);
    }

    private Place placeOf(Location location, int flatId) {

        return new Place(
                subject.kernel(),
                location.file(),
                location.line(),
                dispatch.sources().at(location),
                shape.name(group, flatId),
                "");
    }

    @Override
    public void end(boolean completed) {
        if (completed) {
            copies.endTurn();
            copies.endGroup();
            endRound();
        }
        races.close();
        locals.close();
        privates.close();
        check.findings.flush();
        check.turns.end(subject.turn());
    }
}
