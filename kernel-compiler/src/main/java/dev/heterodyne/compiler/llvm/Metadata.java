package dev.heterodyne.compiler.llvm;

import dev.heterodyne.core.ir.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbered metadata of a module: source lines, and the lists that describe kernels. */
public final class Metadata {
    private final LlvmModule module;
    private final Map<Integer, Integer> positions = new HashMap<>();
    private final Map<Integer, Location> locations = new HashMap<>();
    private final Map<Integer, String> files = new HashMap<>();

    Metadata(LlvmModule module) {
        this.module = module;
    }

    void define(int number, int position) {
        positions.put(number, position);
    }

    /** Where an instruction or a function was written. For inlined code that is its own line, not its caller's. */
    public Location location(int number) {
        if (number == Instruction.NONE) {
            return Location.UNKNOWN;
        }
        Location location = locations.get(number);
        if (location == null) {
            int line = field(number, "line: ");
            // A function names its file; an instruction leaves that to its scope.
            boolean hasFile = field(number, "file: !") != Instruction.NONE;
            location = line <= 0
                    ? Location.UNKNOWN
                    : new Location(fileOf(hasFile ? number : field(number, "scope: !")), line);
            locations.put(number, location);
        }
        return location;
    }

    private String fileOf(int scope) {
        String file = files.get(scope);
        if (file == null) {
            Cursor in = node(field(scope, "file: !"));
            file = in.skipPast("filename: ") ? in.name() : "";
            file = file.startsWith("./") ? file.substring(2) : file;
            files.put(scope, file);
        }
        return file;
    }

    private int field(int number, String label) {
        Cursor in = node(number);
        return in.skipPast(label) ? in.count() : Instruction.NONE;
    }

    /** The members of a list of strings. */
    public List<String> strings(int number) {
        List<String> strings = new ArrayList<>();
        for (Cursor in = list(number); !in.accept('}'); in.accept(',')) {
            in.expect('!');
            strings.add(in.name());
        }
        return strings;
    }

    /** The members of a list of constants. */
    public List<Value> values(int number) {
        List<Value> values = new ArrayList<>();
        Cursor in = list(number);
        for (OperandReader reader = new OperandReader(in, module.types()); !in.accept('}'); in.accept(',')) {
            values.add(reader.typedValue());
        }
        return values;
    }

    private Cursor list(int number) {
        Cursor in = node(number);
        if (!in.skipPast("!{")) {
            throw in.error("expected a list");
        }
        return in;
    }

    private Cursor node(int number) {
        Integer position = positions.get(number);
        if (position == null) {
            throw new Refusal("cannot read clang's output: metadata " + number + " is missing");
        }
        return module.cursor(position);
    }
}
