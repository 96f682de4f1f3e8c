package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.analysis.profile.Page;
import dev.heterodyne.analysis.profile.Recorder;
import dev.heterodyne.analysis.profile.Study;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The report and the live page, in a real browser. */
class ProfilePageTest extends Sandbox {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

    @Test
    void aLargeReportDrawsEveryViewAndShowsTextAsText() throws Exception {
        requireTool("chromium");
        Path recorded = Files.createDirectory(directory.resolve("recorded"));
        record(new Recorder(recorded, PlatformDescription.defaults()));
        var study = new Study(
                HOSTILE, new Study.Verdicts(HOSTILE, List.of(HOSTILE), List.of(new Study.Verdict(1, true, HOSTILE))));
        study.catchUp(recorded);
        study.finish(0);
        Path page = Files.write(directory.resolve("index.html"), Page.of(study));
        try (Browser browser = new Browser(directory.resolve("browser"))) {
            browser.open(page.toUri().toString());
            assertThat(browser.await("document.querySelector('.parallel') && document.body.innerText"))
                    .contains(
                            HOSTILE + " on hsail takes",
                            "load imbalance",
                            "100,000",
                            "parallel: " + HOSTILE,
                            "Roofline",
                            "Load balance",
                            "Communication matrix",
                            "Link load");
            assertThat(browser.await("document.querySelectorAll('canvas').length + ' ' + document.images.length"))
                    .isEqualTo("5 0");
            String timeline = "echarts.getInstanceByDom(document.querySelector('.chart'))";
            String whole = browser.await(timeline + ".getDataURL()");
            browser.await(
                    timeline + ".dispatchAction({type: 'dataZoom', dataZoomIndex: 0, start: 99.9, end: 100}) ?? true");
            assertThat(browser.await(timeline + ".getDataURL()")).isNotEqualTo(whole);
            browser.await("document.querySelectorAll('tr.choice')[1].click() ?? true");
            assertThat(browser.await("document.body.innerText"))
                    .contains("Counters of small on hsail")
                    .doesNotContain("Link load");
        }
    }

    /** One launch on 1,024 units, of which the first has most to do, and then 100,000 small ones. */
    private static void record(Recorder recorder) {
        AgentInfo agent = PlatformDescription.defaults().agents().getFirst();
        var wide = new LaunchProfile(HOSTILE);
        var line = new Location(HOSTILE, 1);
        wide.unit = "node";
        wide.cycles = 1_000_000;
        wide.listing = List.of(new LaunchProfile.Row(line, HOSTILE));
        wide.at(line)
                .add(Counter.FLOAT_OPERATIONS, 1000)
                .add(Counter.GLOBAL_BYTES, 1000)
                .add(Counter.CYCLES, 1000);
        for (int node = 0; node < 1024; node++) {
            long end = node == 0 ? 1_000_000_000 : 100_000_000;
            wide.span(node, LaunchProfile.Activity.COMPUTING, 0, end);
            wide.span(node, LaunchProfile.Activity.WAITING, end, 1_000_000_000);
            wide.message(line, new LaunchProfile.Message(node, node ^ 1, 64, end / 2, end));
            wide.carried(node, node ^ 1, 64);
        }
        recorder.launched(agent, 0, wide);
        var small = new LaunchProfile("small");
        small.cycles = 1;
        for (int i = 0; i < 100_000; i++) {
            recorder.launched(agent, 0, small);
        }
    }

    @Test
    void theLivePageRunsAgainWithAChangeAndServesNoOtherOrigin() throws Exception {
        requireTool("chromium");
        write("k.cl", SQUARES);
        write("k.sim", "k.cl k 65536 1 1 64 1 1 <size=262144 fill=0>\n");
        var builder = new ProcessBuilder(launcher.toString(), "profile", "--live", "0", "--", "k.sim")
                .directory(directory.toFile());
        builder.environment().putAll(environment);
        Process server = builder.start();
        try (Browser browser = new Browser(directory.resolve("browser"))) {
            BufferedReader messages = server.errorReader();
            URI address = URI.create(messages.readLine().replace("heterodyne: the live page is ", ""));
            browser.open(address.toString());
            assertThat(messages.lines()
                            .filter(line -> line.contains("still serving"))
                            .findFirst())
                    .isPresent();
            browser.await("document.querySelector('.sentence')?.innerText.startsWith('k on hsail')");

            change(browser, "hsail.computeUnits", "0");
            assertThat(browser.await("document.querySelector('form span').innerText"))
                    .contains("\"computeUnits\" must be a whole number");
            change(browser, "hsail.computeUnits", "1");
            assertThat(
                            browser.await(
                                    "document.querySelectorAll('.code').length == 2 && document.querySelectorAll('h1')[1].innerText"))
                    .isEqualTo("k.sim with hsail.computeUnits = 1");
            assertThat(browser.await(
                            "new Set([...document.querySelectorAll('.sentence')].map(each => each.innerText)).size"))
                    .isEqualTo("2");

            String host = "Host: " + address.getAuthority();
            assertThat(status(address, "GET /runs", host)).contains("200");
            assertThat(status(address, "GET /runs", "Host: example.test:" + address.getPort()))
                    .contains("403");
            assertThat(status(address, "GET /runs", host, "Sec-Fetch-Site: cross-site"))
                    .contains("403");
            assertThat(status(address, "POST /stop", host, "Origin: http://example.test"))
                    .contains("403");
            assertThat(status(address, "POST /stop", host)).contains("403");

            browser.await("document.querySelector('button[type=button]').click() ?? true");
            assertThat(server.waitFor()).isZero();
        } finally {
            server.destroyForcibly();
        }
    }

    private static void change(Browser browser, String name, String value) throws Exception {
        browser.await(
                "(form => { form[0].value = '%s'; form[1].value = '%s'; form[2].click(); return true; })(document.forms[0])"
                        .formatted(name, value));
    }

    private static String status(URI server, String request, String... headers) throws IOException {
        try (Socket socket = new Socket(java.net.InetAddress.getLoopbackAddress(), server.getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }
}
