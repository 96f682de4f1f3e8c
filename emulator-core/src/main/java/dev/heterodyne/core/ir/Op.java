package dev.heterodyne.core.ir;

/** Every operation of the IR. All are total: no operand makes an arithmetic operation trap. */
public enum Op {
    /** Its bits are the immediate. A constant belongs to its function and stands in no block. */
    CONST(Form.SPECIAL),
    /** The function's parameter numbered by the immediate. Like a constant, it stands in no block. */
    PARAM(Form.SPECIAL),
    PHI(Form.SPECIAL),
    /** Reads the mutable slot numbered by the immediate; zero before any write. Slots give way to phis before use. */
    GET(Form.SPECIAL),
    SET(Form.SPECIAL),
    /** The address, in its own space, of the {@link Variable} that is the detail. */
    ADDRESS_OF(Form.SPECIAL),
    /**
     * The flat form of an address in the {@link Space} that is the detail. Null stays null. With {@code FLAT} it changes
     * nothing, and says that the value is a pointer.
     */
    TO_FLAT(Form.SPECIAL),
    /** The reverse. With {@code FLAT} it changes nothing, and says that the value is a mere number. */
    FROM_FLAT(Form.SPECIAL),
    /** Whether a flat address lies in the space that is the detail. Of null it may say either. */
    POINTS_INTO(Form.SPECIAL),

    ADD(Form.INTEGER_BINARY),
    SUB(Form.INTEGER_BINARY),
    MUL(Form.INTEGER_BINARY),
    MULHI_S(Form.INTEGER_BINARY),
    MULHI_U(Form.INTEGER_BINARY),
    /** Division and remainder by zero give zero, and MIN / -1 gives MIN. */
    DIV_S(Form.INTEGER_BINARY),
    DIV_U(Form.INTEGER_BINARY),
    REM_S(Form.INTEGER_BINARY),
    REM_U(Form.INTEGER_BINARY),
    MIN_S(Form.INTEGER_BINARY),
    MIN_U(Form.INTEGER_BINARY),
    MAX_S(Form.INTEGER_BINARY),
    MAX_U(Form.INTEGER_BINARY),
    AND(Form.BITWISE),
    OR(Form.BITWISE),
    XOR(Form.BITWISE),
    SHL(Form.SHIFT),
    SHR_S(Form.SHIFT),
    SHR_U(Form.SHIFT),
    ROTL(Form.SHIFT),
    POPCOUNT(Form.INTEGER_UNARY),
    /** Leading and trailing zeros of zero are the width. */
    CLZ(Form.INTEGER_UNARY),
    CTZ(Form.INTEGER_UNARY),
    EQ(Form.INTEGER_COMPARE),
    NE(Form.INTEGER_COMPARE),
    LT_S(Form.INTEGER_COMPARE),
    LE_S(Form.INTEGER_COMPARE),
    LT_U(Form.INTEGER_COMPARE),
    LE_U(Form.INTEGER_COMPARE),

    /** Floating point is IEEE 754, to nearest even, with subnormals. Which NaN results is left open. */
    FADD(Form.FLOAT_BINARY),
    FSUB(Form.FLOAT_BINARY),
    FMUL(Form.FLOAT_BINARY),
    FDIV(Form.FLOAT_BINARY),
    /** The second operand if it is less (for FMAX, greater) or the first is NaN; otherwise the first. */
    FMIN(Form.FLOAT_BINARY),
    FMAX(Form.FLOAT_BINARY),
    COPYSIGN(Form.FLOAT_BINARY),
    FMA(Form.FLOAT_TERNARY),
    FSQRT(Form.FLOAT_UNARY),
    FNEG(Form.FLOAT_UNARY),
    FABS(Form.FLOAT_UNARY),
    FLOOR(Form.FLOAT_UNARY),
    CEIL(Form.FLOAT_UNARY),
    TRUNC(Form.FLOAT_UNARY),
    RINT(Form.FLOAT_UNARY),
    FEQ(Form.FLOAT_COMPARE),
    /** The only comparison that is true of a NaN. */
    FNE(Form.FLOAT_COMPARE),
    FLT(Form.FLOAT_COMPARE),
    FLE(Form.FLOAT_COMPARE),

    /** I32 to I64. */
    SEXT(Form.CONVERSION),
    ZEXT(Form.CONVERSION),
    /** I64 to I32. */
    NARROW(Form.CONVERSION),
    /** Either integer to either float, to nearest even. */
    S_TO_F(Form.CONVERSION),
    U_TO_F(Form.CONVERSION),
    /** Either float to either integer: toward zero, saturating, and zero for NaN. */
    F_TO_S(Form.CONVERSION),
    F_TO_U(Form.CONVERSION),
    /** F32 to F64, or back. */
    F_RESIZE(Form.CONVERSION),
    /** Between the integer and the float of one width. */
    BITCAST(Form.CONVERSION),
    /** The binary16 in the low half of an I32 to F32. */
    HALF_TO_F(Form.CONVERSION),
    /** F32 to binary16, to nearest even, zero-extended to I32. */
    F_TO_HALF(Form.CONVERSION),

    /** Takes an I1, the value for true and the value for false. */
    SELECT(Form.SELECT),

    /** Ids count from zero; an unused dimension has id 0 and size 1. */
    GLOBAL_ID(Form.GRID_QUERY),
    LOCAL_ID(Form.GRID_QUERY),
    GROUP_ID(Form.GRID_QUERY),
    /** The size of a whole group. */
    GROUP_SIZE(Form.GRID_QUERY),
    /** The size of this group, which is less at the end of a grid that is no multiple of the group size. */
    CURRENT_GROUP_SIZE(Form.GRID_QUERY),
    GROUP_COUNT(Form.GRID_QUERY),
    GRID_SIZE(Form.GRID_QUERY),
    /** The number of dimensions of the grid. Its immediate is zero. */
    DIMENSIONS(Form.GRID_QUERY),

    /** Takes an address; the detail is an {@link Access}. Outside its allocation it gives zero. */
    LOAD(Form.EFFECT),
    /** Takes an address and a value; the detail is an {@link Access}. Outside its allocation it does nothing. */
    STORE(Form.EFFECT),
    /** Takes an address and the operands of its {@link Atomic} detail. */
    ATOMIC(Form.EFFECT),
    /** The detail is an {@link Ordering}. */
    FENCE(Form.EFFECT),
    /** Holds the work-group. The immediate has OpenCL's fence flags: 1 for local memory, 2 for global. */
    BARRIER(Form.EFFECT),
    /** Calls the {@link Function} that is the detail. */
    CALL(Form.EFFECT),
    /** Takes the address of a private variable, whose scope starts if the immediate is 1 and ends if it is 0. */
    LIFETIME(Form.EFFECT),
    /** Takes two I64, and calls the {@link Probe} that is the detail. Its result is an I64. */
    PROBE(Form.EFFECT),
    /** Adds one to the launch's counter that the immediate numbers. Unlike a probe, it does not hinder vector code. */
    COUNT(Form.EFFECT),

    JUMP(Form.TERMINATOR),
    /** Goes to its first target if its I1 operand is true, else to its second. The two differ. */
    BRANCH(Form.TERMINATOR),
    RETURN(Form.TERMINATOR),
    /** Code that must not be reached. It ends the launch with an error. */
    TRAP(Form.TERMINATOR);

    /** The operand and result types that a family of operations shares. */
    public enum Form {
        SPECIAL,
        INTEGER_UNARY,
        INTEGER_BINARY,
        /** Two integers or two I1. */
        BITWISE,
        /** An integer and an I32 count, which is taken modulo the width. */
        SHIFT,
        INTEGER_COMPARE,
        FLOAT_UNARY,
        FLOAT_BINARY,
        FLOAT_TERNARY,
        FLOAT_COMPARE,
        CONVERSION,
        SELECT,
        /** An I32 fact about the work-item or its launch, in the dimension that the immediate names. */
        GRID_QUERY,
        EFFECT,
        TERMINATOR
    }

    private final Form form;

    Op(Form form) {
        this.form = form;
    }

    public Form form() {
        return form;
    }

    /** Whether the result is a function of the operands alone. */
    public boolean isArithmetic() {
        return form != Form.SPECIAL && form != Form.GRID_QUERY && form != Form.EFFECT && form != Form.TERMINATOR;
    }

    /** Whether an instruction may be moved, merged with its twin, or dropped when unused. */
    public boolean isPure() {
        return isArithmetic() || form == Form.GRID_QUERY || this == ADDRESS_OF || isAboutFlatAddress();
    }

    public boolean isAboutFlatAddress() {
        return this == TO_FLAT || this == FROM_FLAT || this == POINTS_INTO;
    }

    public boolean isComparison() {
        return form == Form.INTEGER_COMPARE || form == Form.FLOAT_COMPARE;
    }

    public boolean accessesMemory() {
        return this == LOAD || this == STORE || this == ATOMIC;
    }
}
