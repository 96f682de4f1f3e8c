package dev.heterodyne.analysis.finding;

/**
 * Where something happened. What is not known, or does not apply, is empty or zero.
 *
 * @param kernel the kernel, or for the host the call, command or function
 * @param text the source line
 * @param workItem as in "work-item (1, 0, 0) of work-group (2, 0, 0)"
 * @param instruction for an access by the emulated CPU, as in "main+0x1c (/usr/bin/sort)"
 */
public record Place(String kernel, String file, int line, String text, String workItem, String instruction) {
    public static Place onHost(String call) {
        return new Place(call, "", 0, "", "", "");
    }

    /** What two occurrences have in common if they are repeats. */
    String key() {
        return kernel + '\n' + file + '\n' + line + '\n' + text;
    }
}
