package dev.heterodyne.hsail.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A type or modifier of an instruction: its size in BRIG, and the spelling of each value from zero upward. */
public enum Field {
    TYPE,
    /** Also the type of an image or a signal. */
    SOURCE_TYPE,
    COORDINATE_TYPE,
    SEGMENT("none flat global readonly kernarg group private spill arg"),
    ALIGN("none 1 2 4 8 16 32 64 128 256"),
    EQUIV("0"),
    WIDTH("none 1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 16384 32768 65536 131072 262144 524288 1048576"
            + " 2097152 4194304 8388608 16777216 33554432 67108864 134217728 268435456 536870912 1073741824"
            + " 2147483648 WAVESIZE all"),
    CONST("none const"),
    FTZ("none ftz"),
    NO_NULL("none nonull"),
    ROUND("none default near zero up down neari zeroi upi downi neari_sat zeroi_sat upi_sat downi_sat"
            + " sneari szeroi supi sdowni sneari_sat szeroi_sat supi_sat sdowni_sat"),
    PACK("none pp ps sp ss s p pp_sat ps_sat sp_sat ss_sat s_sat p_sat"),
    COMPARE("eq ne lt le gt ge equ neu ltu leu gtu geu num nan seq sne slt sle sgt sge"
            + " sgeu sequ sneu sltu sleu snum snan sgtu"),
    OPERATION("add and cas exch ld max min or st sub wrapdec wrapinc xor wait_eq wait_ne wait_lt wait_gte"
            + " waittimeout_eq waittimeout_ne waittimeout_lt waittimeout_gte"),
    ORDER("none rlx scacq screl scar"),
    SCOPE(Words.SCOPES),
    GROUP_SCOPE(Words.SCOPES),
    IMAGE_SCOPE(Words.SCOPES),
    GEOMETRY("1d 2d 3d 1da 2da 1db 2ddepth 2dadepth"),
    IMAGE_QUERY("width height depth array channelorder channeltype"),
    SAMPLER_QUERY("addressing coord filter");

    private static final class Words {
        static final String SCOPES = "none wi wave wg agent system";
        static final String[] TYPES = new String[DataType.LIMIT];

        static {
            Arrays.fill(TYPES, "");
            for (DataType type : DataType.values()) {
                TYPES[type.number()] = type.spelling();
            }
        }
    }

    public static final int COUNT = values().length;

    private final int bytes;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed.
    private final String[] spellings;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed.
    private final Map<String, Integer> numbers = new HashMap<>();

    Field() {
        this(2, Words.TYPES);
    }

    Field(String spellings) {
        this(1, spellings.split(" ", -1));
    }

    Field(int bytes, String[] spellings) {
        this.bytes = bytes;
        this.spellings = spellings;
        for (int i = 0; i < spellings.length; i++) {
            if (!spellings[i].isEmpty()) {
                numbers.put(spellings[i], i);
            }
        }
    }

    public int bytes() {
        return bytes;
    }

    /** Its place in an array that has an element for each field. */
    @SuppressWarnings("EnumOrdinal")
    public int index() {
        return ordinal();
    }

    /** One more than the greatest value that the field can have. */
    public int limit() {
        return this == EQUIV ? 256 : spellings.length;
    }

    /** Negative if no value is spelled so. */
    public int find(String spelling) {
        return numbers.getOrDefault(spelling, -1);
    }

    public int value(String spelling) {
        int value = find(spelling);
        if (value < 0) {
            throw new IllegalArgumentException(this + " has no value " + spelling);
        }
        return value;
    }

    /** A value that has no name is given as a number. */
    public String spelling(int value) {
        return value < spellings.length && !spellings[value].isEmpty() ? spellings[value] : Integer.toString(value);
    }

    /** Whether the text gives its value in parentheses, after its name. */
    public boolean isParenthesized() {
        return this == ALIGN || this == EQUIV || this == WIDTH;
    }
}
