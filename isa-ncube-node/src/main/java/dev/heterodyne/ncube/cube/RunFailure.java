package dev.heterodyne.ncube.cube;

/** Ends a run because of something that its program did. The message is the report. */
final class RunFailure extends RuntimeException {
    static final int USUAL_STATUS = 1;

    final Outcome.Ending ending;
    final int status;

    RunFailure(Outcome.Ending ending, String report) {
        this(ending, report, USUAL_STATUS);
    }

    RunFailure(Outcome.Ending ending, String report, int status) {
        super(report, null, false, false);
        this.ending = ending;
        this.status = status;
    }
}
