package dev.heterodyne.ncube.spread;

import dev.heterodyne.ncube.cube.LocalNodes;
import dev.heterodyne.ncube.cube.Nodes;
import dev.heterodyne.ncube.cube.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.function.BiFunction;

/** A process other than the first. It runs its nodes when told to, and hands over what they print. */
public final class Worker {
    private Worker() {}

    /** Returns when it is dismissed. {@code load} makes the nodes for an image. */
    public static void serve(Mpich processes, BiFunction<byte[], Terminal, LocalNodes> load) {
        var order = new Parcel(processes.receive(0));
        if (order.getOrder() == Parcel.Order.END) {
            return;
        }
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        try (LocalNodes nodes = load.apply(order.getBytes(), new Terminal(InputStream.nullInputStream(), out, err))) {
            while (true) {
                order = new Parcel(processes.receive(0));
                var answer = new Parcel();
                switch (order.getOrder()) {
                    case RUN -> answer.putBursts(nodes.run(order.getResumes()));
                    case SERVE -> {
                        Nodes.Served served = nodes.serve(order.getInt());
                        answer.put(out.toByteArray()).put(err.toByteArray());
                        answer.put(served.time()).put(served.fault());
                        out.reset();
                        err.reset();
                    }
                    case SITE -> answer.put(nodes.site(order.getInt()));
                    case LOAD, END -> {
                        return;
                    }
                }
                processes.send(0, answer.toBytes());
            }
        }
    }
}
