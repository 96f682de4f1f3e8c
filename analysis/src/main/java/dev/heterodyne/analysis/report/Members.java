package dev.heterodyne.analysis.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;

/** The members of a JSON object. */
public interface Members {
    void write(JsonGenerator json) throws IOException;

    /** The whole object, without white space. */
    default String toJson() throws IOException {
        var text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            write(json);
            json.writeEndObject();
        }
        return text.toString();
    }
}
