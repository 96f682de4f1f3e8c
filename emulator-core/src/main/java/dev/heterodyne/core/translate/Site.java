package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.Action;
import dev.heterodyne.core.jvm.Host;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.memory.Region;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instruction at which translated code may need help. The code names a site as a constant, and calls these methods.
 */
public final class Site {
    private static final String NAME = "dev/heterodyne/core/translate/Site";
    private static final String HOST = "(L" + Host.NAME + ";";

    static final Action FAULT = Action.virtual(NAME, "fault", HOST + "J)V", true);
    static final Action LOCATE = Action.virtual(NAME, "locate", HOST + "JJ)V", true);
    static final Action ABORT = Action.virtual(NAME, "abort", HOST + ")V", true);
    static final Action CALL = Action.virtual(NAME, "call", HOST + "J)V", true);

    private final Instr instr;
    private final int extent;
    private final @Nullable Callee callee;

    private Site(Instr instr, int extent, @Nullable Callee callee) {
        this.instr = instr;
        this.extent = extent;
        this.callee = callee;
    }

    static Value of(Instr instr, int extent, @Nullable Callee callee) {
        return Value.object(new Site(instr, extent, callee), "L" + NAME + ";");
    }

    public void fault(Host host, long address) {
        ((Worker) host).fault(instr, extent, address);
    }

    /** Describes the region that holds an address in an entry of the frame. */
    public void locate(Host host, long address, long entry) {
        Region region = ((Worker) host).regionAt(address);
        if (region == null) {
            Frame.describe(entry, 0, 0, 0);
        } else {
            Frame.describe(entry, region.base(), region.end(), region.writable() ? region.end() : region.base());
        }
    }

    public void abort(Host host) {
        Worker worker = (Worker) host;
        throw instr.op() == Op.TRAP ? worker.trapped(instr.location()) : worker.stopped(instr.location());
    }

    public void call(Host host, long frame) {
        Objects.requireNonNull(callee).run((Worker) host, frame);
    }
}
