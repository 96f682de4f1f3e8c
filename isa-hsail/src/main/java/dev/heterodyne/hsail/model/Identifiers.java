package dev.heterodyne.hsail.model;

/** What HSAIL allows after the sigil of a name. */
public final class Identifiers {
    private Identifiers() {}

    public static boolean mayStart(char c) {
        return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    public static boolean mayFollow(char c) {
        return mayStart(c) || c == '.' || (c >= '0' && c <= '9');
    }

    public static boolean isLegal(String name, char sigil) {
        if (name.length() < 2 || name.charAt(0) != sigil || !mayStart(name.charAt(1))) {
            return false;
        }
        for (int i = 2; i < name.length(); i++) {
            if (!mayFollow(name.charAt(i))) {
                return false;
            }
        }
        return true;
    }
}
