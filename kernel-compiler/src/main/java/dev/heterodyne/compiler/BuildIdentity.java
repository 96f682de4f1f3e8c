package dev.heterodyne.compiler;

import java.io.File;
import java.net.URISyntaxException;
import java.security.CodeSource;
import org.jspecify.annotations.Nullable;

/** Tells one build of our own code from another, so that a cached program never outlives its compiler. */
final class BuildIdentity {
    private BuildIdentity() {}

    /** Describes the jars or directories that some classes came from; null if one came from anywhere else. */
    static @Nullable String of(Class<?>... classes) {
        StringBuilder identity = new StringBuilder();
        for (Class<?> each : classes) {
            CodeSource source = each.getProtectionDomain().getCodeSource();
            if (source == null || source.getLocation() == null) {
                return null;
            }
            try {
                File place = new File(source.getLocation().toURI());
                identity.append(place).append(' ').append(stamp(place)).append('\n');
            } catch (URISyntaxException | IllegalArgumentException _) {
                return null;
            }
        }
        return identity.toString();
    }

    private static long stamp(File file) {
        File[] children = file.listFiles();
        if (children == null) {
            return file.lastModified() * 1_000_003 + file.length();
        }
        long sum = 0;
        for (File child : children) {
            sum += stamp(child);
        }
        return sum;
    }
}
