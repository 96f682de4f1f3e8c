package dev.heterodyne.interconnect;

import java.util.List;

/** A message of a test, which starts at a time in microseconds. */
record Flow(int source, int destination, long bytes, long start) {
    /** When each arrives, in microseconds. */
    static double[] arrivals(Topology topology, int nodes, LinkCost cost, List<Flow> flows) {
        var events = new EventQueue();
        Network network = topology.connect(nodes, cost, events);
        double[] arrivals = new double[flows.size()];
        for (int i = 0; i < arrivals.length; i++) {
            int index = i;
            Flow flow = flows.get(i);
            Runnable arrive = () -> arrivals[index] = VirtualTime.toMicroseconds(events.now());
            events.at(
                    flow.start * VirtualTime.MICROSECOND,
                    () -> network.send(flow.source, flow.destination, flow.bytes, arrive));
        }
        events.runAll();
        return arrivals;
    }
}
