package dev.heterodyne.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.heterodyne.analysis.report.Members;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/** One tab of a headless Chromium, driven through its DevTools protocol on loopback. */
final class Browser implements AutoCloseable, WebSocket.Listener {
    private final Process process;
    private final HttpClient client = HttpClient.newHttpClient();
    private final WebSocket socket;
    private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private final StringBuilder partial = new StringBuilder();
    private String session = "";
    private int requests;

    Browser(Path profile) throws Exception {
        // The sandbox cannot start as root. No name resolves, which also shows that a page needs no network.
        var builder = new ProcessBuilder(
                "chromium",
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--window-size=1400,1300",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "about:blank");
        builder.environment().put("TMPDIR", Files.createDirectory(profile).toString());
        process = builder.start();
        BufferedReader log = process.errorReader();
        String line =
                log.lines().filter(each -> each.contains("ws://")).findFirst().orElseThrow();
        socket = client.newWebSocketBuilder()
                .buildAsync(URI.create(line.substring(line.indexOf("ws://"))), this)
                .get();
        String target = member(call("Target.createTarget", Map.of("url", "about:blank")), "targetId");
        session = member(call("Target.attachToTarget", Map.of("targetId", target, "flatten", true)), "sessionId");
        call("Runtime.enable", Map.of());
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            received.add(partial.toString());
            partial.setLength(0);
        }
        from.request(1);
        return null;
    }

    void open(String address) throws Exception {
        call("Page.navigate", Map.of("url", address));
    }

    /** Waits until an expression has a value that counts as true, and gives that as text. */
    String await(String expression) throws Exception {
        while (true) {
            String value = member(
                    call("Runtime.evaluate", Map.of("expression", "String((" + expression + ") || '')")), "value");
            if (!value.isEmpty()) {
                return value;
            }
            Thread.sleep(50);
        }
    }

    /** Fails at any exception in the page. */
    private String call(String method, Map<String, Object> parameters) throws Exception {
        int id = ++requests;
        Members request = json -> {
            json.writeNumberField("id", id);
            json.writeStringField("method", method);
            if (!session.isEmpty()) {
                json.writeStringField("sessionId", session);
            }
            json.writeObjectFieldStart("params");
            for (Map.Entry<String, Object> parameter : parameters.entrySet()) {
                json.writeObjectField(parameter.getKey(), parameter.getValue());
            }
            json.writeEndObject();
        };
        socket.sendText(request.toJson(), true).get();
        while (true) {
            String message = received.take();
            if (message.contains("\"exceptionDetails\"")) {
                throw new AssertionError(message);
            }
            if (message.startsWith("{\"id\":" + id + ",")) {
                return message;
            }
        }
    }

    /** The first member of a name, at any depth. */
    private static String member(String message, String name) throws IOException {
        try (JsonParser json = new JsonFactory().createParser(message)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.FIELD_NAME && json.currentName().equals(name)) {
                    return json.nextTextValue();
                }
            }
        }
        return "";
    }

    @Override
    public void close() {
        client.shutdownNow();
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
