package dev.heterodyne.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The files of {@code benchmarks/kernels}, which the C host runs too. */
final class KernelSources {
    private KernelSources() {}

    static String read(String kernel) {
        try (InputStream source = KernelSources.class.getResourceAsStream(kernel + ".cl")) {
            if (source == null) {
                throw new IllegalArgumentException("benchmarks/kernels has no " + kernel + ".cl");
            }
            return new String(source.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
