package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.image.Geometry;
import dev.heterodyne.hsa.image.Image;
import dev.heterodyne.hsa.image.ImageShape;
import dev.heterodyne.hsa.image.Sampler;
import dev.heterodyne.hsa.image.TexelFormat;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The images extension. */
final class ImageCalls {
    /** Any access, and a layout that does not depend on it. */
    private static final int CAPABILITIES = 0x1f;

    private static final int DESCRIPTOR_BYTES = 48;
    private static final int ALIGNMENT = 16;
    private static final int TRIPLE_BYTES = ImageShape.AXES * Integer.BYTES;

    /** Rows of texels in memory. */
    private record Rows(long start, long rowPitch, long slicePitch) {
        long at(long y, long z) {
            return start + y * rowPitch + z * slicePitch;
        }
    }

    private final Session session;

    ImageCalls(Session session) {
        this.session = session;
    }

    static void capability(Words in) throws Failure {
        Device agent = in.agent();
        Geometry geometry = Status.INVALID_ARGUMENT.unlessPresent(Geometry.numbered(in.integer()));
        TexelFormat format = format(in.read(in.word(), Long.BYTES), 0);
        in.answer(Value.u32(agent.finalizer != null && format.isSupported(geometry) ? CAPABILITIES : 0));
    }

    private static TexelFormat format(ByteBuffer fields, int at) throws Failure {
        var format = new TexelFormat(fields.getInt(at), fields.getInt(at + Integer.BYTES));
        Status.INVALID_ARGUMENT.unless(format.exists());
        return format;
    }

    /** Takes the agent and the descriptor. */
    private static ImageShape shape(Words in) throws Failure {
        Device agent = in.agent();
        ByteBuffer fields = in.read(in.word(), DESCRIPTOR_BYTES);
        var shape = new ImageShape(
                Status.INVALID_ARGUMENT.unlessPresent(Geometry.numbered(fields.getInt(0))),
                format(fields, 40),
                fields.getLong(8),
                fields.getLong(16),
                fields.getLong(24),
                fields.getLong(32));
        Status.IMAGE_FORMAT_UNSUPPORTED.unless(
                agent.finalizer != null && shape.format().isSupported(shape.geometry()));
        Status.IMAGE_SIZE_UNSUPPORTED.unless(shape.hasSupportedSize());
        return shape;
    }

    static void dataInfo(Words in) throws Failure {
        ImageShape shape = shape(in);
        MemoryCalls.permission(in);
        in.answer(Value.u64(shape.bytes(), ALIGNMENT));
    }

    void create(Words in) throws Failure {
        var image = new Image(shape(in), in.pointer());
        MemoryCalls.permission(in);
        in.put(in.pointer(), session.open(image));
    }

    void createSampler(Words in) throws Failure {
        in.agent();
        ByteBuffer fields = in.read(in.word(), TRIPLE_BYTES);
        int coordinates = fields.getInt();
        int filter = fields.getInt();
        var sampler = new Sampler(coordinates == 1, filter == 1, fields.getInt());
        Status.INVALID_ARGUMENT.unless((coordinates | filter) >>> 1 == 0 && sampler.isValid());
        in.put(in.pointer(), session.open(sampler));
    }

    private static Image image(Words in) throws Failure {
        return in.object(Image.class, Status.INVALID_ARGUMENT);
    }

    private static long[] triple(Words in, long address) throws Failure {
        ByteBuffer fields = in.read(address, TRIPLE_BYTES);
        return LongStream.range(0, ImageShape.AXES)
                .map(_ -> Integer.toUnsignedLong(fields.getInt()))
                .toArray();
    }

    private static Rows rowsOf(Image image, long[] offset, long[] range) throws Failure {
        for (int axis = 0; axis < ImageShape.AXES; axis++) {
            Status.INVALID_ARGUMENT.unless(
                    offset[axis] + range[axis] <= image.shape().extent(axis));
        }
        return new Rows(
                image.addressOf(offset[0], offset[1], offset[2]),
                image.addressOf(0, 1, 0) - image.data(),
                image.addressOf(0, 0, 1) - image.data());
    }

    /** A pitch that is too small stands for the least that will do. An array of lines has a slice for each. */
    private static Rows hostRows(Rows given, Image image, long[] range) {
        long slicePitch = given.slicePitch();
        long row = Math.max(given.rowPitch(), range[0] * image.shape().format().bytes());
        return new Rows(
                given.start(),
                image.shape().geometry() == Geometry.LINES ? Math.max(row, slicePitch) : row,
                Math.max(slicePitch, row * range[1]));
    }

    private void move(Rows to, Rows from, Image image, long[] range) {
        long bytes = range[0] * image.shape().format().bytes();
        HostProgram host = session.host;
        for (long z = 0; z < range[2]; z++) {
            for (long y = 0; y < range[1]; y++) {
                host.move(host.checked(to.at(y, z), bytes, true), host.checked(from.at(y, z), bytes, false), bytes);
            }
        }
    }

    void copy(Words in) throws Failure {
        in.agent();
        Image from = image(in);
        long[] fromOffset = triple(in, in.word());
        Image to = image(in);
        long[] toOffset = triple(in, in.word());
        long[] range = triple(in, in.word());
        Status.INVALID_ARGUMENT.unless(
                from.shape().format().bytes() == to.shape().format().bytes());
        move(rowsOf(to, toOffset, range), rowsOf(from, fromOffset, range), to, range);
    }

    void importRows(Words in) throws Failure {
        in.agent();
        var given = new Rows(in.pointer(), in.word(), in.word());
        Image image = image(in);
        long region = in.pointer();
        long[] range = triple(in, region + TRIPLE_BYTES);
        move(rowsOf(image, triple(in, region), range), hostRows(given, image, range), image, range);
    }

    void exportRows(Words in) throws Failure {
        in.agent();
        Image image = image(in);
        var given = new Rows(in.pointer(), in.word(), in.word());
        long region = in.pointer();
        long[] range = triple(in, region + TRIPLE_BYTES);
        move(hostRows(given, image, range), rowsOf(image, triple(in, region), range), image, range);
    }

    void clear(Words in) throws Failure {
        in.agent();
        Image image = image(in);
        int[] texel = new int[4];
        int components = image.shape().format().components();
        in.read(in.word(), (long) components * Integer.BYTES).asIntBuffer().get(texel, 0, components);
        long region = in.pointer();
        long[] offset = triple(in, region);
        long[] range = triple(in, region + TRIPLE_BYTES);
        Rows rows = rowsOf(image, offset, range);
        if (range[0] * range[1] * range[2] == 0) {
            return;
        }
        int size = image.shape().format().bytes();
        session.host.checked(rows.start(), range[0] * size, true);
        image.store(Arrays.stream(offset).mapToInt(at -> (int) at).toArray(), texel);
        for (long done = 1; done < range[0]; done *= 2) {
            session.host.move(rows.start() + done * size, rows.start(), Math.min(done, range[0] - done) * size);
        }
        move(rows, new Rows(rows.start(), 0, 0), image, range);
    }
}
