package dev.heterodyne.cli;

import dev.heterodyne.analysis.profile.LiveServer;
import dev.heterodyne.analysis.profile.Study;
import dev.heterodyne.hsa.BadSettingException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** The runs that the live page shows and asks for. One goes at a time. */
final class LiveSession implements LiveServer.Subject {
    private static final long POLL_MILLIS = 200;

    private final Interruption interruption;
    private final BlockingQueue<StudiedRun> started = new ArrayBlockingQueue<>(1);
    private Variation latest;
    private List<Study> runs = List.of();
    private boolean running = true;

    LiveSession(Variation first, Interruption interruption) {
        latest = first;
        this.interruption = interruption;
    }

    synchronized void show(Study study) {
        runs = runs.isEmpty() ? List.of(study) : List.of(runs.getLast(), study);
    }

    /** Follows each run that the page asks for, until it is time to stop. */
    void serve() throws IOException, InterruptedException {
        setIdle();
        while (!interruption.isAsked() || !started.isEmpty()) {
            try (StudiedRun run = started.poll(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (run != null) {
                    run.await(interruption);
                    setIdle();
                }
            }
        }
    }

    private synchronized void setIdle() {
        running = false;
    }

    @Override
    public synchronized Map<String, String> parameters() {
        return latest.parameters();
    }

    @Override
    public synchronized List<Study> runs() {
        return runs;
    }

    @Override
    public synchronized Optional<String> runAgain(String parameter, String value) {
        if (running || interruption.isAsked()) {
            return Optional.of("The last run has not ended.");
        }
        try {
            Variation next = latest.with(parameter, value.strip());
            StudiedRun run = new StudiedRun(next);
            latest = next;
            running = true;
            show(run.study);
            started.add(run);
            return Optional.empty();
        } catch (Refusal | BadSettingException | IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void stop() {
        interruption.ask();
    }
}
