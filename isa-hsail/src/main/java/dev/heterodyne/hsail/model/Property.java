package dev.heterodyne.hsail.model;

import java.util.List;
import java.util.Locale;

/** What the constant for an image or a sampler says of it, in the order of the text. */
public enum Property {
    GEOMETRY(6, "1d 2d 3d 1da 2da 1db 2ddepth 2dadepth"),
    WIDTH(12, ""),
    HEIGHT(20, ""),
    DEPTH(28, ""),
    ARRAY(36, ""),
    CHANNEL_TYPE(
            8,
            "snorm_int8 snorm_int16 unorm_int8 unorm_int16 unorm_int24 unorm_short_555 unorm_short_565"
                    + " unorm_int_101010 signed_int8 signed_int16 signed_int32 unsigned_int8 unsigned_int16 unsigned_int32 half_float float"),
    CHANNEL_ORDER(
            7,
            "a r rx rg rgx ra rgb rgbx rgba bgra argb abgr srgb srgbx srgba sbgra intensity luminance depth depth_stencil"),
    COORD(6, "unnormalized normalized"),
    FILTER(7, "nearest linear"),
    ADDRESSING(8, "undefined clamp_to_edge clamp_to_border repeat mirrored_repeat");

    private final int offset;

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot change.
    private final List<String> words;

    Property(int offset, String words) {
        this.offset = offset;
        this.words = words.isEmpty() ? List.of() : List.of(words.split(" ", -1));
    }

    public static List<Property> of(DataType type) {
        return type == DataType.SAMP
                ? List.of(COORD, FILTER, ADDRESSING)
                : List.of(GEOMETRY, WIDTH, HEIGHT, DEPTH, ARRAY, CHANNEL_TYPE, CHANNEL_ORDER);
    }

    /** Its place in BRIG's operand. A size takes eight bytes, and any other one. */
    public int offset() {
        return offset;
    }

    public boolean isSize() {
        return words.isEmpty();
    }

    /** The spelling of each value from zero upward. */
    public List<String> words() {
        return words;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether an image of some geometry has this size. */
    public boolean appliesTo(int geometry) {
        String shape = GEOMETRY.words.get(geometry);
        return switch (this) {
            case HEIGHT -> !shape.startsWith("1d");
            case DEPTH -> shape.equals("3d");
            case ARRAY -> shape.contains("da");
            default -> true;
        };
    }
}
