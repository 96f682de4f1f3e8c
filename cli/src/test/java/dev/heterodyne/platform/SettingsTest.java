package dev.heterodyne.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.core.run.Tier;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static Settings of(Map<String, String> environment) {
        return new Settings(environment, Map.of());
    }

    @Test
    void theCacheFollowsOurVariableThenXdgThenHome() {
        assertThat(of(Map.of("HETERODYNE_CACHE", "/a", "XDG_CACHE_HOME", "/b")).cacheDirectory())
                .isEqualTo(Path.of("/a"));
        assertThat(of(Map.of("HETERODYNE_CACHE", "", "XDG_CACHE_HOME", "/b", "HOME", "/c"))
                        .cacheDirectory())
                .isEqualTo(Path.of("/b/heterodyne"));
        assertThat(of(Map.of("XDG_CACHE_HOME", "relative", "HOME", "/c")).cacheDirectory())
                .isEqualTo(Path.of("/c/.cache/heterodyne"));
        assertThat(of(Map.of("HETERODYNE_CACHE", "off", "HOME", "/c")).cacheDirectory())
                .isNull();
        assertThat(of(Map.of()).cacheDirectory()).isNull();
    }

    @Test
    void anOptionOverridesItsVariableAndEachIsBlamedByName() {
        Settings settings = of(Map.of("HETERODYNE_THREADS", "many", "HETERODYNE_TIER", "Scalar"));
        assertThat(settings.tier()).isEqualTo(Tier.SCALAR);
        assertThat(settings.with(Setting.THREADS, "3", "--threads").threads()).isEqualTo(3);
        assertThatThrownBy(settings::check)
                .hasMessage("HETERODYNE_THREADS must be a whole number from 1 to 1024, not 'many'");
        assertThatThrownBy(settings.with(Setting.THREADS, "1.5", "--threads")::check)
                .hasMessageStartingWith("--threads must");
    }
}
