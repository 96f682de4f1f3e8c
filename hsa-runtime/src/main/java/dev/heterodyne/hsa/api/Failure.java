package dev.heterodyne.hsa.api;

import org.jspecify.annotations.Nullable;

/** Ends a call with a status. If it has a message, the user is told that too. */
final class Failure extends Exception {
    final Status status;

    Failure(Status status, @Nullable String cause) {
        super(cause, null, false, false);
        this.status = status;
    }
}
