package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.hsa.Monitor;

/** A launch without probes, of which only the accesses that its machine refuses are known. */
record UnseenLaunch(Check check, String kernel, Monitor.Dispatch dispatch) implements Tool.Glimpse {
    @Override
    public void refused(Location location, String message) {
        var place = new Place(
                kernel, location.file(), location.line(), dispatch.sources().at(location), "", "");
        check.findings.add(new Finding(Kind.OUT_OF_BOUNDS, message, place, null));
    }

    /** It may have written any buffer that it could. */
    @Override
    public void end() {
        for (Monitor.View view : dispatch.views()) {
            if (view.writable()) {
                check.poison.fill(view.base(), view.size(), false);
            }
        }
        check.findings.flush();
    }
}
