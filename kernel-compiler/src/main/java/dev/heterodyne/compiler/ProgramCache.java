package dev.heterodyne.compiler;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Built programs on disk. An entry holds its whole key, so the hash in its name may be cheap, and appears by renaming,
 * so processes need no lock. Whatever goes wrong only costs a build.
 */
final class ProgramCache {
    /** Each is trimmed by itself, so that a write has few files to look at. */
    private static final int SHARDS = 16;

    private static final long DEFAULT_BYTES = 512L << 20;
    private static final int MAX_SHARD_ENTRIES = 256;
    private static final String SUFFIX = ".program";

    private record Stored(File file, long lastUse) implements Comparable<Stored> {
        @Override
        public int compareTo(Stored other) {
            return Long.compare(other.lastUse, lastUse);
        }
    }

    private final File root;
    private final long shardBytes;

    ProgramCache(Path directory) {
        this(directory, DEFAULT_BYTES);
    }

    ProgramCache(Path directory, long maxBytes) {
        root = new File(directory.toFile(), "programs");
        shardBytes = maxBytes / SHARDS;
    }

    KernelCompiler.@Nullable Result find(byte[] key) {
        File file = fileFor(key);
        if (!file.isFile() || file.length() > shardBytes) {
            return null;
        }
        try (InputStream in = new FileInputStream(file)) {
            List<byte[]> parts = Container.CACHE_ENTRY.unpack(in.readAllBytes());
            if (parts.size() != 3 || !Arrays.equals(parts.get(0), key)) {
                return null;
            }
            file.setLastModified(System.currentTimeMillis());
            return new KernelCompiler.Result(parts.get(1), new String(parts.get(2), StandardCharsets.UTF_8));
        } catch (IOException | CompileException _) {
            return null;
        }
    }

    void store(byte[] key, KernelCompiler.Result result) {
        byte[] entry = Container.CACHE_ENTRY.pack(
                List.of(key, result.binary(), result.log().getBytes(StandardCharsets.UTF_8)));
        if (entry.length > shardBytes) {
            return;
        }
        File file = fileFor(key);
        File shard = file.getParentFile();
        File draft = new File(shard, "draft-" + Long.toHexString(System.nanoTime()) + SUFFIX);
        try {
            shard.mkdirs();
            if (!draft.createNewFile()) {
                return;
            }
            try (OutputStream out = new FileOutputStream(draft)) {
                out.write(entry);
            }
            trim(shard);
            if (!draft.renameTo(file)) {
                draft.delete();
            }
        } catch (IOException _) {
            draft.delete();
        }
    }

    /** Deletes what was used longest ago, drafts of processes that died among it. */
    private void trim(File shard) {
        File[] files = shard.listFiles();
        List<Stored> entries = new ArrayList<>();
        for (File file : files == null ? new File[0] : files) {
            if (file.getName().endsWith(SUFFIX)) {
                entries.add(new Stored(file, file.lastModified()));
            }
        }
        entries.sort(null);
        long bytes = 0;
        for (int i = 0; i < entries.size(); i++) {
            bytes += entries.get(i).file().length();
            if (bytes > shardBytes || i >= MAX_SHARD_ENTRIES) {
                entries.get(i).file().delete();
            }
        }
    }

    private File fileFor(byte[] key) {
        CRC32 crc = new CRC32();
        Adler32 adler = new Adler32();
        crc.update(key);
        adler.update(key);
        File shard = new File(root, Long.toHexString(crc.getValue() % SHARDS));
        return new File(shard, Long.toHexString(crc.getValue() << 32 | adler.getValue()) + SUFFIX);
    }
}
