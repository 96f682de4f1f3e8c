package dev.heterodyne.analysis.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.hsa.BadSettingException;
import dev.heterodyne.hsa.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The findings that a user has chosen not to hear of. docs/check.md gives the format. */
public final class Suppressions {
    public static final Suppressions NONE = new Suppressions(List.of());

    private static final int MAX_BYTES = 1 << 20;
    private static final String VERSION = "1";
    private static final String ANY = "*";
    private static final Pattern FILE_AND_LINE = Pattern.compile("(.*):(\\d{1,9})");

    /** Each part but the line is a pattern. A line of zero is any. */
    private record Rule(String kind, String kernel, String file, int line) {
        boolean covers(Kind other, Place place) {
            return matches(kind, other.label())
                    && matches(kernel, place.kernel())
                    && (matches(file, place.file()) || matches("*/" + file, place.file()))
                    && (line == 0 || line == place.line());
        }
    }

    private final List<Rule> rules;

    private Suppressions(List<Rule> rules) {
        this.rules = rules;
    }

    /** Throws {@link BadSettingException}, with the line and the cause, if the file is not right. */
    public static Suppressions read(Path file) {
        String text;
        try {
            text = new String(UserFiles.read(file, MAX_BYTES), UTF_8);
        } catch (UserFiles.UnreadableException e) {
            throw new BadSettingException(String.valueOf(e.getMessage()));
        }
        List<Rule> rules = new ArrayList<>();
        int number = 0;
        for (String line : text.replace("\uFEFF", "").lines().toList()) {
            String where = file + ":" + ++number + ": ";
            String[] words = line.replaceFirst("(^|\\s)#.*", "").strip().split("\\s+", 3);
            String kind = words[0].toLowerCase(Locale.ROOT);
            if (kind.equals("version")) {
                if (words.length != 2 || !words[1].equals(VERSION)) {
                    throw new BadSettingException(where + "this release reads suppression files of version " + VERSION);
                }
            } else if (!kind.isEmpty()) {
                requireKind(kind, where);
                String place = words.length > 2 ? words[2] : ANY;
                Matcher parts = FILE_AND_LINE.matcher(place);
                boolean hasLine = parts.matches();
                rules.add(new Rule(
                        kind,
                        words.length > 1 ? words[1] : ANY,
                        hasLine ? parts.group(1) : place,
                        hasLine ? Integer.parseInt(parts.group(2)) : 0));
            }
        }
        return new Suppressions(rules);
    }

    private static void requireKind(String pattern, String where) {
        List<String> labels = Arrays.stream(Kind.values()).map(Kind::label).toList();
        if (labels.stream().noneMatch(label -> matches(pattern, label))) {
            String cause = pattern.contains("\0")
                    ? "the file is not UTF-8 text"
                    : "'" + UserFiles.excerpt(pattern) + "' is not one of the kinds " + String.join(", ", labels);
            throw new BadSettingException(where + cause);
        }
    }

    /** A star stands for any text. Taking each piece at its first chance never needs to be undone. */
    private static boolean matches(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1 || !text.startsWith(pieces[0])) {
            return pattern.equals(text);
        }
        int at = pieces[0].length();
        for (int i = 1; at >= 0 && i < pieces.length - 1; i++) {
            int found = text.indexOf(pieces[i], at);
            at = found < 0 ? found : found + pieces[i].length();
        }
        return at >= 0 && text.substring(at).endsWith(pieces[pieces.length - 1]);
    }

    /** Either end of a race will do. */
    boolean silence(Finding finding) {
        return rules.stream()
                .anyMatch(rule -> finding.places().stream().anyMatch(place -> rule.covers(finding.kind(), place)));
    }
}
