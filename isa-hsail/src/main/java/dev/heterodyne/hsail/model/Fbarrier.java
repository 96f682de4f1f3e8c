package dev.heterodyne.hsail.model;

/** A fine-grain barrier, which wavefronts join and leave. */
public final class Fbarrier extends Linkable {
    public Fbarrier(String name) {
        super(name);
    }

    @Override
    public boolean agreesWith(Linkable other) {
        return other instanceof Fbarrier;
    }
}
