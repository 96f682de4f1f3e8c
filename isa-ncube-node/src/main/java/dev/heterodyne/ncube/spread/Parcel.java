package dev.heterodyne.ncube.spread;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.cube.Burst;
import dev.heterodyne.ncube.cube.Call;
import dev.heterodyne.ncube.cube.Resume;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What one process sends another, being written or being read. */
@SuppressWarnings("EnumOrdinal")
final class Parcel {
    /** What the first process asks of another. */
    enum Order {
        /** With the image. */
        LOAD,
        RUN,
        SERVE,
        SITE,
        END
    }

    private static final Order[] ORDERS = Order.values();
    private static final Call.Kind[] KINDS = Call.Kind.values();

    private ByteBuffer buffer;

    Parcel() {
        buffer = ByteBuffer.allocate(256);
    }

    Parcel(Order order) {
        this();
        buffer.putLong(order.ordinal());
    }

    Parcel(byte[] received) {
        buffer = ByteBuffer.wrap(received);
    }

    byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            int needed = Math.addExact(buffer.position(), bytes);
            buffer =
                    ByteBuffer.allocate(Math.max(needed, 2 * buffer.capacity())).put(buffer.flip());
        }
        return buffer;
    }

    Parcel put(long number) {
        room(Long.BYTES).putLong(number);
        return this;
    }

    long getLong() {
        return buffer.getLong();
    }

    int getInt() {
        return (int) buffer.getLong();
    }

    Order getOrder() {
        return ORDERS[getInt()];
    }

    Parcel put(byte[] bytes) {
        put(bytes.length).room(bytes.length).put(bytes);
        return this;
    }

    byte[] getBytes() {
        byte[] bytes = new byte[getInt()];
        buffer.get(bytes);
        return bytes;
    }

    Parcel put(String text) {
        return put(text.getBytes(StandardCharsets.UTF_8));
    }

    String getText() {
        return new String(getBytes(), StandardCharsets.UTF_8);
    }

    Parcel put(Location line) {
        return put(line.file()).put(line.line());
    }

    Location getLocation() {
        return new Location(getText(), getInt());
    }

    Parcel putResumes(List<Resume> round) {
        return putAll(round, resume -> {
            Integer result = resume.result();
            put(resume.node()).put(resume.cycle()).put(result == null ? Long.MIN_VALUE : result.longValue());
            putAll(resume.writes(), write -> put(write.address()).put(write.data()));
        });
    }

    List<Resume> getResumes() {
        return getAll(() -> {
            int node = getInt();
            long cycle = getLong();
            long result = getLong();
            List<Resume.Write> writes = getAll(() -> new Resume.Write(getInt(), getBytes()));
            return new Resume(node, cycle, result == Long.MIN_VALUE ? null : Integer.valueOf((int) result), writes);
        });
    }

    Parcel putBursts(List<Burst> bursts) {
        return putAll(bursts, burst -> {
            put(burst.node()).putAll(burst.calls(), this::putCall);
            put(burst.cycle()).put(burst.instructions()).put(burst.runsOn() ? 1 : 0);
        });
    }

    List<Burst> getBursts() {
        return getAll(() -> new Burst(getInt(), getAll(this::getCall), getLong(), getLong(), getInt() != 0));
    }

    private void putCall(Call call) {
        put(call.kind().ordinal()).put(call.cycle()).put(call.site()).put(call.routine());
        put(call.words().length);
        for (int word : call.words()) {
            put(word);
        }
        put(call.data());
    }

    private Call getCall() {
        return new Call(KINDS[getInt()], getLong(), getLocation(), getText(), getWords(), getBytes());
    }

    private int[] getWords() {
        int[] words = new int[getInt()];
        Arrays.setAll(words, _ -> getInt());
        return words;
    }

    private <T> Parcel putAll(List<T> items, Consumer<T> put) {
        put(items.size());
        items.forEach(put);
        return this;
    }

    private <T> List<T> getAll(Supplier<T> get) {
        List<T> items = new ArrayList<>();
        for (int left = getInt(); left > 0; left--) {
            items.add(get.get());
        }
        return items;
    }
}
