package dev.heterodyne.parallelizer.analysis;

/** The tests that can rule out a dependence, in the order in which they are tried. */
enum DependenceTest {
    GCD("the GCD test"),
    BANERJEE("the Banerjee-Wolfe test"),
    TRIANGULAR("the triangular Banerjee-Wolfe test"),
    EXACT("isl's exact test");

    private final String words;

    DependenceTest(String words) {
        this.words = words;
    }

    @Override
    public String toString() {
        return words;
    }
}
