package dev.heterodyne.opencl;

import org.jspecify.annotations.Nullable;

/** The host's view of a command's progress, or a user event. Commands that nobody asks about have none. */
final class Event extends ClObject {
    private final Context context;
    private final Progress progress;
    private final @Nullable Command command;

    Event(Command command) {
        this.command = command;
        context = command.queue().context();
        progress = command;
        command.queue().hold();
    }

    /** A user event. */
    Event(Context context) {
        this.context = context;
        command = null;
        progress = new Progress(Progress.SUBMITTED);
        context.hold();
    }

    Context context() {
        return context;
    }

    Progress progress() {
        return progress;
    }

    /** Null for a user event. */
    @Nullable
    Command command() {
        return command;
    }

    @Override
    void dispose() {
        (command == null ? context : command.queue()).drop();
    }
}
