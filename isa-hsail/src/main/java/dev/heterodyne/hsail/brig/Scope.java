package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Named;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** The definitions that can be referred to at the point that the reader has reached, by their place in the code. */
final class Scope {
    private final Section code;
    private final Map<Integer, Named> visible = new HashMap<>();

    /** Labels that a branch has named and that the routine has yet to reach. */
    private final Map<Integer, Label> awaited = new HashMap<>();

    /** For the module, the routine and the arg block that are open: the place of each of its names. */
    private final Deque<Map<String, Integer>> levels = new ArrayDeque<>();

    Scope(Section code) {
        this.code = code;
        open();
    }

    void open() {
        levels.push(new HashMap<>());
    }

    void close() throws BadCodeException {
        for (int entry : levels.pop().values()) {
            visible.remove(entry);
        }
        if (levels.size() == 1 && !awaited.isEmpty()) {
            throw code.refuse(Collections.min(awaited.keySet()), "a label is used outside its routine");
        }
    }

    void define(int entry, Named named) throws BadCodeException {
        if (levels.element().put(named.name(), entry) != null) {
            throw code.refuse(entry, named.name() + " is defined twice");
        }
        visible.put(entry, named);
    }

    Label defineLabel(int entry, DataReader data) throws BadCodeException {
        Label label = label(entry, data);
        awaited.remove(entry);
        define(entry, label);
        return label;
    }

    /** Follows a reference into the code. Only a label may come after its use. */
    Named resolve(Section from, int at, DataReader data) throws BadCodeException {
        int entry = code.target(from, at);
        Named named = visible.get(entry);
        if (named != null) {
            return named;
        }
        if (levels.size() == 1 || code.u16(entry + 2) != Brig.KIND_DIRECTIVE_LABEL) {
            throw from.refuse(at, "hsa_code+" + entry + " is no definition that is complete and in scope here");
        }
        code.kind(entry);
        return label(entry, data);
    }

    private Label label(int entry, DataReader data) throws BadCodeException {
        Label label = awaited.get(entry);
        if (label == null) {
            code.requireBytes(entry, 8);
            label = new Label(data.identifier(code, entry + 4, '@'));
            awaited.put(entry, label);
        }
        return label;
    }
}
