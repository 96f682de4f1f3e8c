package dev.heterodyne.analysis.check;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Space;

/** The probes that only keep a launch's checkers up to date. */
final class Events {
    private Events() {}

    /** Fires with a work-item's flat id as it starts. */
    static final class Start extends Probe {
        @Override
        public long fire(Object worker, long item, long unused) {
            Site.launchOf(worker).start((int) item);
            return 0;
        }
    }

    /** The same as it goes on after others have had a turn. */
    static final class Turn extends Probe {
        @Override
        public long fire(Object worker, long item, long unused) {
            Site.launchOf(worker).switchTo((int) item);
            Site.launchOf(worker).patience.spend(Patience.TURN);
            return 0;
        }
    }

    /** Fires with the address and the size of a private variable. */
    static final class Lifetime extends Probe {
        private final boolean starts;

        Lifetime(boolean starts) {
            this.starts = starts;
        }

        @Override
        public long fire(Object worker, long address, long size) {
            LaunchCheck launch = Site.launchOf(worker);
            launch.scopes.set(address, starts);
            if (starts && launch.checksPoison) {
                launch.privates.fill(launch.privateAddress(address), size, true);
            }
            return 0;
        }
    }

    static final class Fence extends Probe {
        private final Ordering ordering;

        Fence(Ordering ordering) {
            this.ordering = ordering;
        }

        @Override
        public long fire(Object worker, long first, long second) {
            Site.launchOf(worker).order.fence(ordering);
            return 0;
        }
    }

    /** Fires with the address and the result of an atomic operation. The same again may be a turn of a spin loop. */
    static final class Poll extends Probe {
        private long lastAddress;
        private long lastResult;

        @Override
        public long fire(Object worker, long address, long result) {
            LaunchCheck launch = Site.launchOf(worker);
            launch.patience.spend(
                    address == lastAddress && result == lastResult ? Patience.REPEATED_ATOMIC : Patience.LOAD);
            lastAddress = address;
            lastResult = result;
            return 0;
        }
    }

    /** Fires with the address after an atomic operation. */
    static final class AtomicRead extends Probe {
        private final Atomic atomic;

        AtomicRead(Atomic atomic) {
            this.atomic = atomic;
        }

        @Override
        public long fire(Object worker, long address, long unused) {
            Site.launchOf(worker).order.afterAtomicRead(address, atomic.space() == Space.GROUP, atomic.ordering());
            return 0;
        }
    }
}
