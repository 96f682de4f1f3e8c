package dev.heterodyne.parallelizer.analysis;

/** How the iteration of a dependence's source stands to that of its sink, in one loop. */
public enum Direction {
    BEFORE("<"),
    SAME("="),
    AFTER(">"),
    ANY("*");

    private final String symbol;

    Direction(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String toString() {
        return symbol;
    }
}
