package dev.heterodyne.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.Symbol;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The units of the device library that one program has needed. A module is not safe to share between threads. */
public final class DeviceLibrary {
    /** Has a line for each unit: its name, then those of its functions, each followed by a space. */
    public static final String INDEX = "index.txt";

    private final Map<String, LlvmModule> units = new HashMap<>();
    private @Nullable String index;

    /** The library's function of this name. Its unit is read at the first use. */
    public @Nullable Symbol find(String name) {
        if (index == null) {
            index = new String(read(INDEX), ISO_8859_1);
        }
        int at = index.indexOf(" " + name + " ");
        if (at < 0) {
            return null;
        }
        int line = index.lastIndexOf('\n', at) + 1;
        String unit = index.substring(line, index.indexOf(' ', line));
        LlvmModule module = units.get(unit);
        if (module == null) {
            module = new LlvmModule(read(unit + ".ll"));
            units.put(unit, module);
        }
        return module.symbol(name);
    }

    public boolean has(LlvmModule module) {
        return units.containsValue(module);
    }

    private static byte[] read(String file) {
        try (InputStream bytes = DeviceLibrary.class.getResourceAsStream("units/" + file)) {
            if (bytes == null) {
                throw new IllegalStateException("this build of the device library lacks " + file);
            }
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file + " of the device library", e);
        }
    }
}
