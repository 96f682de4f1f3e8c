package dev.heterodyne.cli;

/** Text for a POSIX shell to evaluate. */
final class Shell {
    private Shell() {}

    static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    static String export(String variable, String value) {
        return "export " + variable + "=" + quote(value);
    }
}
