package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.race.Origin;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.launch.Layout;

/**
 * The quick way with a plain access that is aligned, to a known target, where all is plainly well. It leaves
 * anything else, untouched, to an {@link AccessSite}.
 */
abstract class WordSite extends Probe {
    final AccessSite general;
    final int extent;
    final int bytes;
    final long misalignment;

    private WordSite(AccessSite general) {
        this.general = general;
        extent = general.extent;
        bytes = general.cell.bytes();
        misalignment = Math.max(general.alignment, bytes) - 1L;
    }

    /** The best probe for an access. */
    static Probe around(AccessSite site) {
        if (site.op == Op.ATOMIC || site.extent == Layout.LOOKED_UP || site.internal || site.asynchronous) {

            return site;
        }
        if (site.cell.bytes() < Integer.BYTES) {
            return site.space == Space.GLOBAL || site.space == Space.GROUP ? new Narrow(site) : site;
        }
        return switch (site.space) {
            case PRIVATE -> new Private(site);
            case GLOBAL, GROUP -> site.writes ? new Store(site) : new Load(site);
            case READONLY, KERNARG, FLAT -> site;
        };
    }

    final boolean fits(Target target, long address, long room) {
        return address >= target.start && address - target.start <= room - bytes && (address & misalignment) == 0;
    }

    private static final class Load extends WordSite {
        Load(AccessSite general) {
            super(general);
        }

        @Override
        public long fire(Object worker, long address, long unused) {
            LaunchCheck launch = Site.launchOf(worker);
            launch.patience.spend(Patience.LOAD);
            Target target = launch.target(extent);
            Origin origin = general.origin;
            boolean plain = origin != null
                    && fits(target, address, target.readable)
                    && target.poison.isClean(address, bytes)
                    && target.races.read(address, origin)
                    && (bytes == Integer.BYTES || target.races.read(address + Integer.BYTES, origin));
            return plain ? 0 : general.fire(worker, address, 0);
        }
    }

    private static final class Store extends WordSite {
        Store(AccessSite general) {
            super(general);
        }

        @Override
        public long fire(Object worker, long address, long stored) {
            Target target = Site.launchOf(worker).target(extent);
            Origin origin = general.origin;
            boolean plain = origin != null
                    && stored == 0
                    && fits(target, address, target.writable)
                    && target.races.write(address, origin)
                    && (bytes == Integer.BYTES || target.races.write(address + Integer.BYTES, origin));
            if (!plain) {
                return general.fire(worker, address, stored);
            }
            target.poison.clean(address, bytes);
            return 0;
        }
    }

    private static final class Narrow extends WordSite {
        Narrow(AccessSite general) {
            super(general);
        }

        @Override
        public long fire(Object worker, long address, long stored) {
            LaunchCheck launch = Site.launchOf(worker);
            launch.patience.spend(Patience.LOAD);
            Target target = launch.target(extent);
            Origin origin = general.origin;
            boolean writes = general.writes;
            boolean plain = origin != null
                    && stored == 0
                    && fits(target, address, writes ? target.writable : target.readable)
                    && (writes || target.poison.read(address, general.cell) == 0)
                    && target.races.access(address, bytes, writes, origin);
            if (!plain) {
                return general.fire(worker, address, stored);
            }
            if (writes) {
                target.poison.write(address, general.cell, 0);
            }
            return 0;
        }
    }

    private static final class Private extends WordSite {
        private final boolean writes;

        Private(AccessSite general) {
            super(general);
            writes = general.writes;
        }

        @Override
        public long fire(Object worker, long address, long stored) {
            LaunchCheck launch = Site.launchOf(worker);
            Target target = launch.target(extent);
            if (stored == 0 && fits(target, address, target.size) && launch.scopes.isOpen(target.variable)) {
                if (writes) {
                    target.poison.clean(launch.privateAddress(address), bytes);
                    return 0;
                }
                if (target.poison.isClean(launch.privateAddress(address), bytes)) {
                    return 0;
                }
            }
            return general.fire(worker, address, stored);
        }
    }
}
