package dev.heterodyne.x86.linux;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSymbol;
import org.jspecify.annotations.Nullable;

/** Names addresses from the symbol tables of the files that are mapped there. */
final class Symbols {
    private Symbols() {}

    static @Nullable CodePlace placeOf(Mappings mappings, long address) {
        HostFile file;
        long offset;
        synchronized (mappings) {
            Mapping mapping = mappings.at(address);
            if (mapping == null || mapping.file() == null) {
                return null;
            }
            file = mapping.file().hold();
            offset = mapping.offset() + address - mapping.start();
        }
        var place = new CodePlace(Raw.decoded(file.path()), offset, null, 0);
        try (file;
                FileChannel channel = FileChannel.open(Path.of(file.link()))) {
            place = new CodePlace(place.file(), new ElfImage(file).addressOf(offset), null, 0);
            ElfSymbol symbol = ElfFile.from(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()))
                    .getELFSymbol(place.address());
            return symbol == null
                    ? place
                    : new CodePlace(place.file(), place.address(), symbol.getName(), place.address() - symbol.st_value);
        } catch (IOException | RuntimeException e) {
            // A file need not have sections, or sound ones, in order to run.
            return place;
        }
    }
}
