package dev.heterodyne.core.run;

import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;

/** What runs the launches of one prepared kernel. */
interface Runner {
    Layout layout();

    void run(Launch launch) throws KernelAbort;
}
