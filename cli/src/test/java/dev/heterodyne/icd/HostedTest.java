package dev.heterodyne.icd;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one installation. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class HostedTest {
    Hosts hosts;

    @BeforeAll
    void install(@TempDir Path directory) throws Exception {
        hosts = new Hosts(directory);
    }

    @AfterAll
    void uninstall() throws Exception {
        hosts.unlinkRuntime();
    }
}
