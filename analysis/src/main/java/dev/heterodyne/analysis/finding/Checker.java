package dev.heterodyne.analysis.finding;

/** A family of checks that can be turned off together. */
public enum Checker {
    MEMORY,
    RACES,
    UNINITIALIZED,
    BARRIERS,
    API,
    LEAKS
}
