package dev.heterodyne.icd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.icd.Hosts.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The library leaves its host's process as it found it. The cases are in src/test/c/icd/guest.c. */
class GuestTest extends HostedTest {
    private static final int KILLED_BY = 128;
    private static final int SIGSEGV = 11;
    private static final int SIGPIPE = 13;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keepsHandlersMaskLocaleAndLimits(boolean chained) throws Exception {
        assertThat(hosts.run("guest", "process_state", environment(chained))).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fatalSignalsEndTheHostAsUsual(boolean chained) throws Exception {
        assertThat(hosts.run("guest", "crashing", environment(chained)))
                .isEqualTo(new Outcome(KILLED_BY + SIGSEGV, "", ""));
        assertThat(hosts.run("guest", "broken_pipe", environment(chained)))
                .isEqualTo(new Outcome(KILLED_BY + SIGPIPE, "", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"floating_point_modes", "stacks"})
    void worksWhateverTheHostsThreadsAreLike(String name) throws Exception {
        assertThat(hosts.run("guest", name)).isEqualTo(Outcome.SILENT_SUCCESS);
    }

    @Test
    void aForkedChildGetsErrors() throws Exception {
        Outcome outcome = hosts.run("guest", "forking");
        assertThat(outcome.err()).contains("forked").hasLineCount(1);
        assertThat(outcome.status()).isZero();
    }

    @Test
    void servesExitHandlersAndExitsUnderARunningKernel() throws Exception {
        assertThat(hosts.run("guest", "exit_while_running")).isEqualTo(new Outcome(0, "ran at exit\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+NoSuchOption", "-XX:+UseParallelGC"})
    void aJvmThatCannotStartCostsOnlyThePlatform(String option) throws Exception {
        Outcome outcome = hosts.run("guest", "plain", Map.of("HETERODYNE_JVM_OPTIONS", option));
        assertThat(outcome.err()).endsWith("heterodyne: the Java runtime could not start\nno platform\n");
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void joinsASuitableJvm() throws Exception {
        assertThat(runJavaHost("@" + Hosts.ROOT.resolve("jvm.options"))).isEqualTo(new Outcome(0, "1", ""));
    }

    @Test
    void saysWhatAnUnsuitableJvmLacks() throws Exception {
        Outcome outcome = runJavaHost("--enable-native-access=ALL-UNNAMED");
        assertThat(outcome.out()).isEqualTo("0");
        assertThat(outcome.err()).contains("Java 25", "--add-exports").hasLineCount(1);
    }

    private Outcome runJavaHost(String option) throws Exception {
        String java = Hosts.JDK.resolve("bin/java").toString();
        String classes = Hosts.ROOT.resolve("cli/target/test-classes").toString();
        return hosts.execute(List.of(java, option, "-cp", classes, JavaHost.class.getName()), Map.of());
    }

    private static Map<String, String> environment(boolean chained) {
        Map<String, String> environment = new HashMap<>(Map.of("LC_ALL", "C.UTF-8", "JAVA_TOOL_OPTIONS", "-Da=b"));
        if (chained) {
            environment.put("LD_PRELOAD", Hosts.JDK.resolve("lib/libjsig.so").toString());
        }
        return environment;
    }
}
