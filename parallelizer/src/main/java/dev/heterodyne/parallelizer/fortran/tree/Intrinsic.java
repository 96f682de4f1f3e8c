package dev.heterodyne.parallelizer.fortran.tree;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The intrinsic functions by generic name, with their specific names and their rules for types. */
public enum Intrinsic {
    INT("IRC", 1, 2, Result.INTEGER, "IFIX IDINT"),
    REAL("IRC", 1, 2, Result.REAL, "FLOAT SNGL DBLE DFLOAT DREAL"),
    CMPLX("IRC", 1, 3, Result.COMPLEX, "DCMPLX"),
    ICHAR("S", 1, 1, Result.INTEGER, "IACHAR"),
    CHAR("I", 1, 1, Result.CHARACTER, "ACHAR"),
    AINT("R", 1, 1, Result.SAME, "DINT"),
    ANINT("R", 1, 1, Result.SAME, "DNINT"),
    NINT("R", 1, 1, Result.INTEGER, "IDNINT"),
    FLOOR("R", 1, 1, Result.INTEGER, ""),
    CEILING("R", 1, 1, Result.INTEGER, ""),
    ABS("IRC", 1, 1, Result.PART, "IABS DABS CABS CDABS ZABS"),
    MOD("IR", 2, 2, Result.SAME, "AMOD DMOD"),
    MODULO("IR", 2, 2, Result.SAME, ""),
    SIGN("IR", 2, 2, Result.SAME, "ISIGN DSIGN"),
    DIM("IR", 2, 2, Result.SAME, "IDIM DDIM"),
    DPROD("R", 2, 2, Result.DOUBLE, ""),
    MAX("IR", 2, Integer.MAX_VALUE, Result.SAME, "MAX0 AMAX1 DMAX1 AMAX0 MAX1"),
    MIN("IR", 2, Integer.MAX_VALUE, Result.SAME, "MIN0 AMIN1 DMIN1 AMIN0 MIN1"),
    LEN("S", 1, 1, Result.INTEGER, ""),
    LEN_TRIM("S", 1, 1, Result.INTEGER, "LNBLNK"),
    TRIM("S", 1, 1, Result.CHARACTER, ""),
    INDEX("S", 2, 2, Result.INTEGER, ""),
    AIMAG("C", 1, 1, Result.PART, "DIMAG IMAG"),
    CONJG("C", 1, 1, Result.SAME, "DCONJG"),
    SQRT("RC", 1, 1, Result.SAME, "DSQRT CSQRT CDSQRT ZSQRT"),
    EXP("RC", 1, 1, Result.SAME, "DEXP CEXP CDEXP ZEXP"),
    LOG("RC", 1, 1, Result.SAME, "ALOG DLOG CLOG CDLOG ZLOG"),
    LOG10("R", 1, 1, Result.SAME, "ALOG10 DLOG10"),
    SIN("RC", 1, 1, Result.SAME, "DSIN CSIN CDSIN ZSIN"),
    COS("RC", 1, 1, Result.SAME, "DCOS CCOS CDCOS ZCOS"),
    TAN("R", 1, 1, Result.SAME, "DTAN"),
    ASIN("R", 1, 1, Result.SAME, "DASIN"),
    ACOS("R", 1, 1, Result.SAME, "DACOS"),
    ATAN("R", 1, 1, Result.SAME, "DATAN"),
    ATAN2("R", 2, 2, Result.SAME, "DATAN2"),
    SINH("R", 1, 1, Result.SAME, "DSINH"),
    COSH("R", 1, 1, Result.SAME, "DCOSH"),
    TANH("R", 1, 1, Result.SAME, "DTANH"),
    LGE("S", 2, 2, Result.LOGICAL, ""),
    LGT("S", 2, 2, Result.LOGICAL, ""),
    LLE("S", 2, 2, Result.LOGICAL, ""),
    LLT("S", 2, 2, Result.LOGICAL, ""),
    IAND("I", 2, 2, Result.SAME, "AND"),
    IOR("I", 2, 2, Result.SAME, "OR"),
    IEOR("I", 2, 2, Result.SAME, "XOR"),
    NOT("I", 1, 1, Result.SAME, ""),
    ISHFT("I", 2, 2, Result.FIRST, ""),
    IBSET("I", 2, 2, Result.FIRST, ""),
    IBCLR("I", 2, 2, Result.FIRST, ""),
    IBITS("I", 3, 3, Result.FIRST, ""),
    BTEST("I", 2, 2, Result.LOGICAL, ""),
    ASINH("R", 1, 1, Result.SAME, "DASINH"),
    ACOSH("R", 1, 1, Result.SAME, "DACOSH"),
    ATANH("R", 1, 1, Result.SAME, "DATANH"),
    ERF("R", 1, 1, Result.SAME, "DERF"),
    ERFC("R", 1, 1, Result.SAME, "DERFC"),
    GAMMA("R", 1, 1, Result.SAME, "DGAMMA"),
    LOG_GAMMA("R", 1, 1, Result.SAME, "ALGAMA DLGAMA LGAMMA"),
    MERGE("IRCL", 3, 3, Result.FIRST, ""),
    /** From here on, a function of whole arrays or of types: its result is always a scalar. */
    SUM("IRC", 1, 1, Result.SAME, ""),
    PRODUCT("IRC", 1, 1, Result.SAME, ""),
    MAXVAL("IR", 1, 1, Result.SAME, ""),
    MINVAL("IR", 1, 1, Result.SAME, ""),
    DOT_PRODUCT("IRC", 2, 2, Result.SAME, ""),
    COUNT("L", 1, 1, Result.INTEGER, ""),
    ANY("L", 1, 1, Result.LOGICAL, ""),
    ALL("L", 1, 1, Result.LOGICAL, ""),
    SIZE("IRCLS", 1, 2, Result.INTEGER, ""),
    LBOUND("IRCLS", 2, 2, Result.INTEGER, ""),
    UBOUND("IRCLS", 2, 2, Result.INTEGER, ""),
    ALLOCATED("IRCLS", 1, 1, Result.LOGICAL, ""),
    KIND("IRCL", 1, 1, Result.INTEGER, ""),
    EPSILON("R", 1, 1, Result.SAME, ""),
    TINY("R", 1, 1, Result.SAME, ""),
    HUGE("IR", 1, 1, Result.SAME, ""),
    NUMBER_OF_PROCESSORS("", 0, 0, Result.INTEGER, "");

    private enum Result {
        SAME,
        FIRST,
        PART,
        INTEGER,
        REAL,
        DOUBLE,
        COMPLEX,
        LOGICAL,
        CHARACTER
    }

    private static final Map<String, Intrinsic> BY_NAME = new HashMap<>();

    static {
        for (Intrinsic function : values()) {
            BY_NAME.put(function.name(), function);
            Arrays.stream(function.specificNames.split(" ", -1)).forEach(name -> BY_NAME.put(name, function));
        }
        BY_NAME.remove("");
    }

    /** The initials of the types that it takes, with S for strings. */
    private final String takes;

    private final int fewest;
    private final int most;
    private final Result result;
    private final String specificNames;

    Intrinsic(String takes, int fewest, int most, Result result, String specificNames) {
        this.takes = takes;
        this.fewest = fewest;
        this.most = most;
        this.result = result;
        this.specificNames = specificNames;
    }

    /** The function of a generic or specific name. */
    public static @Nullable Intrinsic named(String name) {
        return BY_NAME.get(name);
    }

    /** A Fortran 77 program may give any other name to a function of its own, without saying EXTERNAL. */
    public boolean isFortran77() {
        return compareTo(IAND) < 0
                && !EnumSet.of(FLOOR, CEILING, MODULO, LEN_TRIM, TRIM).contains(this);
    }

    /** Whether it applies to each element of arrays in turn. */
    public boolean isElemental() {
        return compareTo(SUM) < 0 && this != LEN;
    }

    /** Whether it combines the elements of arrays. */
    public boolean isReduction() {
        return compareTo(SUM) >= 0 && compareTo(ALL) <= 0;
    }

    public int fewestArguments() {
        return fewest;
    }

    /** A call by the generic name. */
    public Expr call(Expr... arguments) {
        return call(Place.NOWHERE, name(), List.of(arguments));
    }

    /** A call by one of its names, once the arguments are checked. */
    public Expr call(Place place, String name, List<Expr> arguments) {
        if (arguments.size() < fewest || arguments.size() > most) {
            throw place.error(
                    isReduction() && arguments.size() > most
                            ? name + " with DIM or MASK is not supported"
                            : name + " cannot take " + arguments.size() + " argument(s)");
        }
        for (Expr argument : arguments) {
            Type type = argument.type();
            if (takes.indexOf(type.isCharacter() ? 'S' : type.base().name().charAt(0)) < 0) {
                throw place.error(name + " cannot take an argument of type " + type);
            }
            if (compareTo(SUM) >= 0
                    && compareTo(ALLOCATED) <= 0
                    && arguments.getFirst().rank() == 0) {
                throw place.error(name + " needs an array");
            }
        }
        int kindAt = this == CMPLX ? 2 : this == INT || this == REAL ? 1 : Integer.MAX_VALUE;
        if (arguments.size() <= kindAt) {
            return new Expr.IntrinsicCall(this, name, arguments, type(name, arguments));
        }
        long kind = Constants.integer(arguments.get(kindAt)).orElse(0);
        if (kind != 4 && kind != 8 && !(this == INT && (kind == 1 || kind == 2))) {
            throw place.error(name + " is given a kind that does not exist");
        }
        Type type = new Type(type(name, arguments).base(), (int) kind * kindAt);
        return new Expr.IntrinsicCall(this, name, arguments.subList(0, kindAt), type);
    }

    /** The type that a call has without a kind argument. */
    public Type type(String name, List<Expr> arguments) {
        Type first = arguments.isEmpty() ? Type.NONE : arguments.getFirst().type();
        return switch (name) {
            case "DBLE", "DFLOAT", "DREAL" -> Type.DOUBLE;
            case "DCMPLX" -> Type.DOUBLE_COMPLEX;
            case "AMAX0", "AMIN0" -> Type.REAL;
            case "MAX1", "MIN1" -> Type.INTEGER;
            default ->
                switch (result) {
                    case SAME -> commonType(arguments);
                    case FIRST -> first;
                    case PART -> first.part();
                    case INTEGER -> Type.INTEGER;
                    case REAL -> first.isComplex() ? first.part() : Type.REAL;
                    case DOUBLE -> Type.DOUBLE;
                    case COMPLEX -> Type.COMPLEX;
                    case LOGICAL -> Type.LOGICAL;
                    case CHARACTER -> Type.character(this == CHAR ? 1 : Type.UNKNOWN_LENGTH);
                };
        };
    }

    public static Type commonType(List<Expr> numbers) {
        return numbers.stream().map(Expr::type).reduce(Type::common).orElseThrow();
    }
}
