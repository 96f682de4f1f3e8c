package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases are in images.c and image_kernels.c, under src/test/c/icd. */
class ImagesTest extends HostedTest {
    @Test
    void hostCallsFollowTheSpecification() throws Exception {
        assertThat(hosts.run("images", "")).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @ParameterizedTest
    @CsvSource({
        "formats,INTERPRETER",
        "srgb,SIMD",
        "sampling,INTERPRETER",
        "sampling,SIMD",
        "outside,SIMD",
        "indirect,INTERPRETER"
    })
    void kernelsFollowTheSpecification(String name, String tier) throws Exception {
        assertThat(hosts.run("image_kernels", name, Map.of("HETERODYNE_JVM_OPTIONS", "-Dtier=" + tier)))
                .isEqualTo(Outcome.SILENT_SUCCESS);
    }
}
