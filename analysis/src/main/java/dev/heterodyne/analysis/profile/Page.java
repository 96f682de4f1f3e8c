package dev.heterodyne.analysis.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.analysis.report.Members;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** The report as one file, which holds its scripts and its data. What it shows depends on the data: see report.js. */
public final class Page {
    private static final List<String> SCRIPTS = List.of(
            "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js",
            "elements.js",
            "timeline.js",
            "charts.js",
            "code.js",
            "report.js");

    private Page() {}

    public static byte[] of(Study study) throws IOException {
        return of(json -> StudyJson.writeForPage(study, json));
    }

    public static byte[] of(Members content) throws IOException {
        // In JSON a bracket can stand only inside a string, where its escape means the same and ends no element.
        StringBuilder scripts = new StringBuilder("<script id=\"content\" type=\"application/json\">")
                .append(content.toJson().replace("<", "\\u003c"))
                .append("</script>\n");
        for (String script : SCRIPTS) {
            scripts.append("<script>\n").append(resource(script)).append("\n</script>\n");
        }
        return resource("page.html").replace("<!-- scripts -->", scripts).getBytes(UTF_8);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
