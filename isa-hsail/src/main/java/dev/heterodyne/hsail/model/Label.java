package dev.heterodyne.hsail.model;

/** A place that a branch can go to. */
public final class Label implements Named {
    private final String name;

    public Label(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }
}
