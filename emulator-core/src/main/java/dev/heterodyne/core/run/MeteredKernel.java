package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.memory.Region;
import java.util.Map;

/** A kernel under a meter, as code that counts and, for a sample of its groups, as code that is traced too. */
final class MeteredKernel implements Runner {
    private final Meter.Gauge gauge;
    private final Tiers counted;
    private final Tiers traced;

    MeteredKernel(Engine engine, Meter meter, Preparer preparer, Function source, Map<Variable, Region> globals) {
        Function kernel = preparer.flatten(source, true);
        gauge = meter.attach(kernel);
        Function probed = gauge.traced();
        counted = new Tiers(engine, preparer.finish(kernel, globals, null, probed != null));
        traced = probed == null ? counted : new Tiers(engine, preparer.finish(probed, globals, null, true));
    }

    @Override
    public Layout layout() {
        return counted.layout();
    }

    @Override
    public void run(Launch launch) throws KernelAbort {
        launch.counts = new long[gauge.counters()];
        gauge.measure(launch, new Meter.Groups() {
            @Override
            public void run(long first, long end) throws KernelAbort {
                counted.run(launch, first, end, false);
            }

            @Override
            public void trace(long first, long end) throws KernelAbort {
                traced.run(launch.forLayout(traced.layout()), first, end, true);
            }
        });
    }
}
