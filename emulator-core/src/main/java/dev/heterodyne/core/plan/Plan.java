package dev.heterodyne.core.plan;

/** One way of running a function on lanes. With one lane every value is uniform, and that is the scalar path. */
public record Plan(Subject subject, Geometry geometry, Shapes shapes, Transfers transfers) {
    public static Plan of(Subject subject, Geometry geometry) {
        Shapes shapes = new Shapes(subject.schedule, subject.ranges, subject.layout, geometry);
        return new Plan(subject, geometry, shapes, new Transfers(subject, shapes, geometry.lanes()));
    }
}
