package dev.heterodyne.analysis.compare;

/** Why a launch cannot be compared. The message continues "not compared: ". */
public final class NotRepeatable extends Exception {
    public NotRepeatable(String reason) {
        super(reason, null, false, false);
    }
}
