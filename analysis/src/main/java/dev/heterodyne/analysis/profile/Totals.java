package dev.heterodyne.analysis.profile;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.Profiler;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The sums over all launches, for a program that has an emulator inside it. Thread-safe. */
public final class Totals implements Profiler {
    private final Counts counts = new Counts();
    private long cycles;

    @Override
    public synchronized void launched(AgentInfo agent, long kernargAddress, LaunchProfile launch) {
        launch.lines.values().forEach(line -> counts.add(line, 1));
        cycles += launch.cycles;
    }

    /** The launches' own cycles, which include their fixed costs, stand for the lines'. */
    public synchronized OptionalLong get(String key) {
        return Stream.of(Counter.values())
                .filter(counter -> counter.key().equals(key))
                .mapToLong(counter -> counter == Counter.CYCLES ? cycles : counts.get(counter))
                .findAny();
    }
}
