package dev.heterodyne.hsa;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.heterodyne.hsa.UserFiles.UnreadableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a platform description. It is a class of its own so that Jackson is loaded only when there is a file. */
final class PlatformFile {
    private static final int VERSION = 1;
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_NAME_LENGTH = 100;
    private static final long MAX_MEMORY_BYTES = 1L << 40;
    private static final String AGENT_KEYS = "name, computeUnits, clockMegahertz, globalMemoryBytes,"
            + " maxAllocationBytes, groupMemoryBytes, maxGroupSize";

    /** Null for a single change, whose messages have no place. */
    private final @Nullable Path file;

    private final JsonParser json;

    private PlatformFile(@Nullable Path file, JsonParser json) {
        this.file = file;
        this.json = json;
    }

    static PlatformDescription read(Path file, PlatformDescription defaults) {
        JsonFactory factory = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        try (JsonParser json = factory.createParser(UserFiles.read(file, MAX_FILE_BYTES))) {
            return new PlatformFile(file, json).description(defaults);
        } catch (UnreadableException e) {
            throw new BadSettingException(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new BadSettingException(file + ": not valid JSON: " + e.getMessage());
        }
    }

    /** Reads one change as a file that names only it, so that both follow the same rules. */
    static PlatformDescription change(PlatformDescription base, List<String> keys, String value) {
        String text = value.matches("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?") ? value : quoted(value);
        for (String key : keys.reversed()) {
            text = "{" + quoted(key) + ":" + text + "}";
        }
        try (JsonParser json = new JsonFactory().createParser(text)) {
            return new PlatformFile(null, json).description(base);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    private PlatformDescription description(PlatformDescription defaults) throws IOException {
        Map<String, AgentInfo> agents = new LinkedHashMap<>();
        Map<String, AgentInfo.Parameter> host = new TreeMap<>(defaults.host());
        defaults.agents().forEach(agent -> agents.put(agent.id(), agent));
        try {
            beginObject("a platform description");
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                switch (json.currentName()) {
                    case "version" -> version();
                    case "agents" -> agents(agents);
                    case "host" -> timing(host);
                    default -> throw unknown("key", "version, agents, host");
                }
            }
            if (json.nextToken() != null) {
                throw refusal("text follows the platform description");
            }
        } catch (JsonProcessingException e) {
            throw refusal(json.currentLocation(), "not valid JSON: " + cause(e));
        }
        return new PlatformDescription(List.copyOf(agents.values()), Map.copyOf(host));
    }

    /** Jackson's message without its advice to programmers. */
    private static String cause(JsonProcessingException e) {
        return e instanceof JsonEOFException
                ? "the file ends too early"
                : e.getOriginalMessage().split(" \\((for \\w+ starting|not recognized)|: enable `|, from `", 2)[0];
    }

    private void version() throws IOException {
        long version = integer(1, Integer.MAX_VALUE);
        if (version != VERSION) {
            throw refusal("the file has version " + version + ", and this release reads version " + VERSION);
        }
    }

    private void agents(Map<String, AgentInfo> agents) throws IOException {
        beginObject("\"agents\"");
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            AgentInfo base = agents.get(json.currentName());
            if (base == null) {
                throw unknown("agent", String.join(", ", agents.keySet()));
            }
            agents.put(base.id(), agent(base));
        }
    }

    private AgentInfo agent(AgentInfo base) throws IOException {
        String name = base.name();
        int computeUnits = base.computeUnits();
        int clock = base.clockMegahertz();
        long globalBytes = base.globalMemoryBytes();
        long allocationBytes = base.maxAllocationBytes();
        JsonLocation allocationGivenAt = null;
        int groupBytes = base.groupMemoryBytes();
        int groupSize = base.maxGroupSize();
        Map<String, AgentInfo.Parameter> timing = new TreeMap<>(base.timing());
        beginObject('"' + base.id() + '"');
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            switch (json.currentName()) {
                case "name" -> name = name();
                case "computeUnits" -> computeUnits = (int) integer(1, 8192);
                case "clockMegahertz" -> clock = (int) integer(1, 100_000);
                case "globalMemoryBytes" -> globalBytes = integer(1024, MAX_MEMORY_BYTES);
                case "maxAllocationBytes" -> {
                    allocationBytes = integer(1024, MAX_MEMORY_BYTES);
                    allocationGivenAt = json.currentTokenLocation();
                }
                case "groupMemoryBytes" -> groupBytes = (int) integer(1024, 1 << 20);
                case "maxGroupSize" -> groupSize = (int) integer(1, 1024);
                default -> {
                    if (timing.isEmpty() || !json.currentName().equals("timing")) {
                        throw unknown("key", timing.isEmpty() ? AGENT_KEYS : AGENT_KEYS + ", timing");
                    }
                    timing(timing);
                }
            }
        }
        if (allocationGivenAt != null && allocationBytes > globalBytes) {
            throw refusal(allocationGivenAt, "\"maxAllocationBytes\" exceeds \"globalMemoryBytes\", " + globalBytes);
        }
        return new AgentInfo(
                base.id(),
                name,
                base.kind(),
                computeUnits,
                clock,
                globalBytes,
                Math.min(allocationBytes, globalBytes),
                groupBytes,
                groupSize,
                base.wavefrontSize(),
                base.features(),
                Map.copyOf(timing));
    }

    private void timing(Map<String, AgentInfo.Parameter> timing) throws IOException {
        beginObject('"' + json.currentName() + '"');
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            AgentInfo.Parameter old = timing.get(key);
            if (old == null) {
                throw unknown("key", String.join(", ", timing.keySet()));
            }
            timing.put(key, old.with(old.names().isEmpty() ? integer(old.least(), old.most()) : choice(old.names())));
        }
    }

    private int choice(List<String> names) throws IOException {
        String key = json.currentName();
        int index = json.nextToken() == JsonToken.VALUE_STRING
                ? names.indexOf(json.getText().toLowerCase(Locale.ROOT))
                : -1;
        if (index < 0) {
            throw refusal('"' + key + "\" must be one of " + String.join(", ", names));
        }
        return index;
    }

    private void beginObject(String what) throws IOException {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw refusal(what + " must be a JSON object, {...}");
        }
    }

    private long integer(long least, long most) throws IOException {
        String key = json.currentName();
        // A double holds every number in range exactly, and JSON may spell one as 4e9 or 16.0.
        double number = json.nextToken().isNumeric() ? json.getDoubleValue() : Double.NaN;
        if (!(number >= least && number <= most && number == Math.rint(number))) {
            throw refusal('"' + key + "\" must be a whole number from " + least + " to " + most);
        }
        return (long) number;
    }

    private String name() throws IOException {
        if (json.nextToken() != JsonToken.VALUE_STRING
                || json.getText().isBlank()
                || json.getTextLength() > MAX_NAME_LENGTH
                || json.getText().chars().anyMatch(Character::isISOControl)) {
            throw refusal("\"name\" must be a string of 1 to " + MAX_NAME_LENGTH + " printable characters");
        }
        return json.getText();
    }

    private BadSettingException unknown(String what, String known) throws IOException {
        return refusal("unknown " + what + " \"" + UserFiles.excerpt(json.currentName()) + "\"; known here: " + known);
    }

    private BadSettingException refusal(String cause) {
        return refusal(json.currentTokenLocation(), cause);
    }

    private BadSettingException refusal(JsonLocation place, String cause) {
        return new BadSettingException(
                file == null ? cause : file + ":" + Math.max(1, place.getLineNr()) + ": " + cause);
    }
}
