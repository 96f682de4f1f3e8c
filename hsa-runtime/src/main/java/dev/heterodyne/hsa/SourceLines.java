package dev.heterodyne.hsa;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.core.ir.Location;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The text of a program's lines, for reports. Thread-safe. */
public final class SourceLines {
    /** Generated source may be one endless line. */
    private static final int LONGEST = 200;

    /** Text that exists in no file, such as that of a disassembled module, by the name that its lines go under. */
    private static final Map<String, String> LISTINGS = new ConcurrentHashMap<>();

    private final String name;
    private final byte[] source;
    private final Map<String, List<String>> files = new HashMap<>();

    /** Lines of any other name are looked for in the file of that name. */
    public SourceLines(String name, byte[] source) {
        this.name = name;
        this.source = source;
    }

    public static SourceLines ofFiles() {
        return new SourceLines("", new byte[0]);
    }

    /** Keeps a listing for the rest of the process. Returns its name, which is the given one unless another has that. */
    public static String keep(String name, String listing) {
        String free = name;
        for (int copy = 2; !listing.equals(LISTINGS.computeIfAbsent(free, _ -> listing)); copy++) {
            free = name + "#" + copy;
        }
        return free;
    }

    /** Empty if it is not known. */
    public String at(Location location) {
        List<String> lines = linesOf(location.file());
        String line = location.isKnown() && location.line() <= lines.size()
                ? lines.get(location.line() - 1).trim()
                : "";
        return line.length() > LONGEST ? line.substring(0, LONGEST) + "..." : line;
    }

    /** None if the file is not known. */
    public synchronized List<String> linesOf(String file) {
        return files.computeIfAbsent(
                file, _ -> new String(read(file), UTF_8).lines().toList());
    }

    private byte[] read(String file) {
        String listing = LISTINGS.get(file);
        if (listing != null) {
            return listing.getBytes(UTF_8);
        }
        try {
            boolean onDisk = !file.equals(name) && Files.isRegularFile(Path.of(file));
            return onDisk
                    ? UserFiles.read(Path.of(file), UserFiles.MAX_PROGRAM_BYTES)
                    : file.equals(name) ? source : new byte[0];
        } catch (UserFiles.UnreadableException | InvalidPathException e) {
            return new byte[0];
        }
    }
}
