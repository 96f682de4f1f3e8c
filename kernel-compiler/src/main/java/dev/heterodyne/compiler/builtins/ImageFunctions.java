package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.image.Color;
import dev.heterodyne.compiler.image.ImageAccess;
import dev.heterodyne.compiler.image.ImageArguments;
import dev.heterodyne.compiler.image.ImageField;
import dev.heterodyne.compiler.image.ImageShape;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The image functions (OpenCL C 2.0, section 6.13.14). */
final class ImageFunctions {
    private static final String TYPE_PREFIX = "ocl_";
    private static final int COMPONENTS = 4;

    private final Call call;
    private final Emitter code;
    private final ImageShape shape;
    private final boolean depth;
    private final Instr image;

    private ImageFunctions(Call call, ImageShape shape, boolean depth) throws CompileException {
        this.call = call;
        this.shape = shape;
        this.depth = depth;
        code = call.code();
        image = handle(0);
    }

    /** Only the symbol tells the type of the image, as in {@code _Z15get_image_width14ocl_image2d_ro}. */
    static @Nullable List<Instr> lower(Call call, String symbol) throws CompileException {
        int start = symbol.indexOf(TYPE_PREFIX) + TYPE_PREFIX.length();
        int end = -1;
        for (String access : List.of("_ro", "_wo", "_rw")) {
            end = Math.max(end, symbol.indexOf(access, start));
        }
        String type = end < 0 ? "" : symbol.substring(start, end);
        ImageShape shape = ImageShape.named(type);
        return shape == null ? null : new ImageFunctions(call, shape, type.endsWith("_depth")).lower();
    }

    private @Nullable List<Instr> lower() throws CompileException {
        return switch (call.name()) {
            case "read_imagef" -> read(Color.REAL);
            case "read_imageh" -> converted(Op.F_TO_HALF, Type.I32, read(Color.REAL));
            case "read_imagei" -> read(Color.SIGNED);
            case "read_imageui" -> read(Color.UNSIGNED);
            case "write_imagef" -> write(Color.REAL, call.lanes(2, Element.FLOAT));
            case "write_imageh" -> write(Color.REAL, converted(Op.HALF_TO_F, Type.F32, call.lanes(2, Element.HALF)));
            case "write_imagei" -> write(Color.SIGNED, call.lanes(2, Element.INT));
            case "write_imageui" -> write(Color.UNSIGNED, call.lanes(2, Element.UINT));
            case "get_image_width" -> List.of(field(ImageField.WIDTH));
            case "get_image_height" -> List.of(field(ImageField.HEIGHT));
            case "get_image_depth" -> List.of(field(ImageField.SLICES));
            case "get_image_array_size" -> List.of(code.resize(field(ImageField.SLICES), Type.I64));
            case "get_image_dim" -> dimensions();
            case "get_image_channel_order" -> formatCode(true);
            case "get_image_channel_data_type" -> formatCode(false);
            default -> null;
        };
    }

    private List<Instr> read(Color color) throws CompileException {
        boolean sampled = call.parameter(1).element() == Element.OPAQUE;
        Instr sampler = sampled ? handle(1) : code.builder().i64(0);
        Instr[] position = position(sampled ? 2 : 1, sampled);
        return List.of(access().read(color, sampler, position)).subList(0, depth ? 1 : COMPONENTS);
    }

    private List<Instr> write(Color color, List<Instr> lanes) throws CompileException {
        call.require(lanes.size() == (depth ? 1 : COMPONENTS));
        Instr[] values = new Instr[COMPONENTS];
        for (int i = 0; i < COMPONENTS; i++) {
            values[i] = i < lanes.size() ? lanes.get(i) : code.integer(lanes.getFirst(), 0);
        }
        access().write(color, position(1, false), values);
        return List.of();
    }

    private Instr[] position(int index, boolean mayBeReal) throws CompileException {
        boolean real = mayBeReal && call.parameter(index).element() == Element.FLOAT;
        List<Instr> lanes = call.lanes(index, real ? Element.FLOAT : Element.INT);
        call.require(lanes.size() >= shape.coordinates());
        return lanes.subList(0, shape.coordinates()).toArray(new Instr[0]);
    }

    private List<Instr> dimensions() {
        Instr width = field(ImageField.WIDTH);
        Instr height = field(ImageField.HEIGHT);
        return shape == ImageShape.IMAGE3D
                ? List.of(width, height, field(ImageField.SLICES), code.integer(width, 0))
                : List.of(width, height);
    }

    private List<Instr> formatCode(boolean order) {
        return List.of(ImageAccess.formatCode(code.builder(), field(ImageField.TRAITS), order));
    }

    private List<Instr> converted(Op op, Type type, List<Instr> lanes) {
        List<Instr> result = new ArrayList<>();
        for (Instr lane : lanes) {
            result.add(code.convert(op, type, lane));
        }
        return result;
    }

    private Instr handle(int index) throws CompileException {
        Instr value = call.opaque(index).getFirst();
        call.require(value.type() == Type.I64);
        return value;
    }

    private ImageAccess access() {
        return new ImageAccess(code.builder(), shape, this::field);
    }

    private Instr field(ImageField field) {
        return ImageArguments.load(code.builder(), image, field);
    }
}
