package dev.heterodyne.compiler;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A build option that turns one of a target's transformations off. A target without it takes no notice. */
public enum Switch {
    NO_SERIALIZE("-fno-serialize"),
    NO_VECTORIZE("-fno-vectorize");

    private final String option;

    Switch(String option) {
        this.option = option;
    }

    /** Null for any other word. */
    public static @Nullable Switch named(String word) {
        for (Switch candidate : values()) {
            if (candidate.option.equals(word)) {
                return candidate;
            }
        }
        return null;
    }

    /** An object remembers its switches until it is linked, in comments at the end of its text. */
    static byte[] remember(byte[] module, Set<Switch> switches) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.writeBytes(module);
        for (Switch each : switches) {
            text.writeBytes(each.comment().getBytes(StandardCharsets.ISO_8859_1));
        }
        return text.toByteArray();
    }

    static Set<Switch> rememberedBy(List<byte[]> modules) {
        Set<Switch> switches = new HashSet<>();
        for (byte[] module : modules) {
            String text = new String(module, StandardCharsets.ISO_8859_1);
            for (Switch each : values()) {
                if (text.contains(each.comment())) {
                    switches.add(each);
                }
            }
        }
        return switches;
    }

    private String comment() {
        return "\n; built with " + option + "\n";
    }
}
