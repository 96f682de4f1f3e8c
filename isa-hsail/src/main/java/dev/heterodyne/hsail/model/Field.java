package dev.heterodyne.hsail.model;

import java.util.List;

/** A type or modifier of an instruction: its size in BRIG, and the spelling of each value from zero upward. */
public enum Field {
    TYPE(2, Words.TYPES),
    SOURCE_TYPE(2, Words.TYPES),
    SEGMENT(1, "none flat global readonly kernarg group private spill arg"),
    ALIGN(1, "none 1 2 4 8 16 32 64 128 256"),
    EQUIV(1, "0"),
    WIDTH(
            1,
            "none 1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 16384 32768 65536 131072 262144 524288 1048576"
                    + " 2097152 4194304 8388608 16777216 33554432 67108864 134217728 268435456 536870912 1073741824"
                    + " 2147483648 WAVESIZE all"),
    CONST(1, "none const"),
    FTZ(1, "none ftz"),
    ROUND(
            1,
            "none default near zero up down neari zeroi upi downi neari_sat zeroi_sat upi_sat downi_sat"
                    + " sneari szeroi supi sdowni sneari_sat szeroi_sat supi_sat sdowni_sat"),
    PACK(1, "none pp ps sp ss s p pp_sat ps_sat sp_sat ss_sat s_sat p_sat"),
    COMPARE(
            1,
            "eq ne lt le gt ge equ neu ltu leu gtu geu num nan seq sne slt sle sgt sge"
                    + " sgeu sequ sneu sltu sleu snum snan sgtu"),
    OPERATION(1, "add and cas exch ld max min or st sub wrapdec wrapinc xor"),
    ORDER(1, "none rlx scacq screl scar"),
    SCOPE(1, Words.SCOPES),
    GROUP_SCOPE(1, Words.SCOPES),
    IMAGE_SCOPE(1, Words.SCOPES);

    private static final class Words {
        static final String TYPES = "none u8 u16 u32 u64 s8 s16 s32 s64 f16 f32 f64 b1 b8 b16 b32 b64 b128"
                + " samp roimg woimg rwimg sig32 sig64";
        static final String SCOPES = "none wi wave wg agent system";
    }

    static final int COUNT = values().length;

    private final int bytes;

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot change.
    private final List<String> spellings;

    Field(int bytes, String spellings) {
        this.bytes = bytes;
        this.spellings = List.of(spellings.split(" ", -1));
    }

    public int bytes() {
        return bytes;
    }

    /** Its place in an array that has an element for each field. */
    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }

    /** One more than the greatest value that the field can have. */
    public int limit() {
        return this == EQUIV ? 256 : spellings.size();
    }

    public int value(String spelling) {
        int value = spellings.indexOf(spelling);
        if (value < 0) {
            throw new IllegalArgumentException(this + " has no value " + spelling);
        }
        return value;
    }

    /** A value that has no name is given as a number. */
    public String spelling(int value) {
        if (value < spellings.size()) {
            return spellings.get(value);
        }
        int element = value & 31;
        int packing = value >> 5;
        if ((this == TYPE || this == SOURCE_TYPE) && packing >= 1 && packing <= 3 && DataType.isScalar(element)) {
            return spellings.get(element) + "x"
                    + (2 << packing) / DataType.numbered(element).bytes();
        }
        return Integer.toString(value);
    }
}
