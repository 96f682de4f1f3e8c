package dev.heterodyne.parallelizer.c;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;

/** Reads clang's JSON dump. A location leaves out the file and the line where they are those of the one before it. */
final class NodeReader {
    static final int DEEPEST = 2000;

    private final JsonParser json;
    private final String source;
    private String file = "";
    private int line;

    private NodeReader(JsonParser json, String source) {
        this.json = json;
        this.source = source;
    }

    /** @param source the main file's name, as clang was given it */
    static Node read(byte[] dump, String source) throws IOException {
        // Each level of the tree is an object in an array.
        var limits =
                StreamReadConstraints.builder().maxNestingDepth(2 * DEEPEST).build();
        try (JsonParser json =
                JsonFactory.builder().streamReadConstraints(limits).build().createParser(dump)) {
            json.nextToken();
            return new NodeReader(json, source).node();
        }
    }

    private Node node() throws IOException {
        var node = new Node();
        members(node, "");
        return node;
    }

    private void members(Node node, String prefix) throws IOException {
        while (json.nextToken() != JsonToken.END_OBJECT) {
            String name = json.currentName();
            JsonToken start = json.nextToken();
            if (start == JsonToken.START_ARRAY) {
                elements(node, name);
            } else if (start != JsonToken.START_OBJECT) {
                node.put((prefix + name).intern(), json.getText());
            } else {
                switch (name) {
                    case "loc" -> token();
                    case "begin" -> node.begin = token();
                    case "end" -> node.end = token();
                    default -> members(node, prefix + name + ".");
                }
            }
        }
    }

    private void elements(Node node, String name) throws IOException {
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (json.currentToken() == JsonToken.START_OBJECT) {
                Node child = node();
                // A list that leaves elements out has its own after the filler, and no "inner".
                if (name.equals("inner") || (name.equals("array_filler") && !child.is("ImplicitValueInitExpr"))) {
                    child.parent = node;
                    node.children.add(child);
                }
            }
        }
    }

    private Node.Token token() throws IOException {
        int offset = -1;
        int length = 0;
        Node.Token use = null;
        while (json.nextToken() != JsonToken.END_OBJECT) {
            String name = json.currentName();
            json.nextToken();
            switch (name) {
                case "offset" -> offset = json.getIntValue();
                case "tokLen" -> length = json.getIntValue();
                case "line" -> line = json.getIntValue();
                case "file" -> file = json.getText();
                case "spellingLoc" -> token();
                case "expansionLoc" -> use = token();
                default -> json.skipChildren();
            }
        }
        if (use != null) {
            return new Node.Token(use.offset(), use.length(), use.line(), use.inSource(), true);
        }
        return offset < 0 ? Node.Token.NONE : new Node.Token(offset, length, line, file.equals(source), false);
    }
}
