package dev.heterodyne.hsa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformDescriptionTest {
    @TempDir
    Path directory;

    private PlatformDescription read(String text) throws IOException {
        return PlatformDescription.read(Files.writeString(directory.resolve("p.json"), text));
    }

    @Test
    void aFileNamesOnlyWhatDiffers() throws IOException {
        assertThat(read("{}")).isEqualTo(PlatformDescription.defaults());
        String text = """
                \uFEFF{\r
                \t"version": 1,\r
                "agents": {"hsail": {"name": "Small", "globalMemoryBytes": 4096}}}\r
                """;
        AgentInfo usual = PlatformDescription.defaults().agents().getFirst();
        assertThat(read(text).agents())
                .startsWith(new AgentInfo(
                        "hsail",
                        "Small",
                        AgentInfo.Kind.GPU,
                        8,
                        1000,
                        4096,
                        4096,
                        65536,
                        1024,
                        64,
                        usual.features(),
                        usual.timing()));
    }

    @Test
    void aWholeNumberMayHaveAPointOrAnExponent() throws IOException {
        AgentInfo agent = read("{\"agents\": {\"hsail\": {\"computeUnits\": 16.0, \"globalMemoryBytes\": 8e9}}}")
                .agents()
                .getFirst();
        assertThat(agent.computeUnits()).isEqualTo(16);
        assertThat(agent.globalMemoryBytes()).isEqualTo(8_000_000_000L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                         | :1: a platform description must be a JSON object
            {~"agent": {}}                                             | :2: unknown key "agent"
            {"version": 2}                                             | :1: the file has version 2
            {"agents": []}                                             | :1: "agents" must be a JSON object
            {"agents":~~{"gpu": {}}}                                   | :3: unknown agent "gpu"; known here: hsail
            {"agents": {"hsail": {~"computeUnits": "8"}}}              | :2: "computeUnits" must be a whole number
            {"agents": {"hsail": {"computeUnits": 0}}}                 | :1: "computeUnits" must be a whole number from 1
            {"agents": {"hsail": {"maxGroupSize": 1.5}}}               | :1: "maxGroupSize" must be a whole number
            {"agents": {"hsail": {"maxGroupSize": 99999999999999999999}}} | :1: "maxGroupSize" must be a whole number
            {"agents": {"hsail": {"name": "a\\nb"}}}                   | :1: "name" must be a string
            {"agents": {"hsail": {~"maxAllocationBytes": 8589934592~}}} | :2: "maxAllocationBytes" exceeds
            {"version": 1,~"version": 1}                               | :2: not valid JSON: Duplicate field
            {"agents": {~                                              | :2: not valid JSON: the file ends too early
            {} {}                                                      | :1: text follows
            """)
    void aWrongFileIsRefusedWithItsLineAndCause(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('~', '\n')))
                .isInstanceOf(BadSettingException.class)
                .hasMessageContaining("p.json" + message);
    }

    @Test
    void aMissingOrHugeFileIsRefused() {
        assertThatThrownBy(() -> PlatformDescription.read(directory.resolve("absent")))
                .hasMessageEndingWith("absent: No such file or directory");
        assertThatThrownBy(() -> read(" ".repeat(2 << 20))).hasMessageEndingWith("larger than the limit of 1 MiB");
    }
}
