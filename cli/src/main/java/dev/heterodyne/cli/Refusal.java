package dev.heterodyne.cli;

/** A request that a command understands and declines. The message is all that the user sees. */
final class Refusal extends RuntimeException {
    Refusal(String message) {
        super(message);
    }
}
