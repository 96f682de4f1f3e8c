package dev.heterodyne.pacdsp.isa;

import static dev.heterodyne.pacdsp.isa.Family.ARITHMETIC;
import static dev.heterodyne.pacdsp.isa.Family.ATOMIC;
import static dev.heterodyne.pacdsp.isa.Family.BITS;
import static dev.heterodyne.pacdsp.isa.Family.BRANCH;
import static dev.heterodyne.pacdsp.isa.Family.COMPARE;
import static dev.heterodyne.pacdsp.isa.Family.LOAD;
import static dev.heterodyne.pacdsp.isa.Family.MOVE;
import static dev.heterodyne.pacdsp.isa.Family.MULTIPLY;
import static dev.heterodyne.pacdsp.isa.Family.SIMD;
import static dev.heterodyne.pacdsp.isa.Family.STORE;
import static dev.heterodyne.pacdsp.isa.Family.SYSTEM;
import static dev.heterodyne.pacdsp.isa.Provenance.OURS;
import static dev.heterodyne.pacdsp.isa.Provenance.PUBLISHED;

import java.util.ArrayList;
import java.util.List;

/**
 * The instruction table. A row has the family, the {@link Unit units} that can issue it, its operands' {@link Role
 * roles}, its latency, where it comes from, and its meaning. A row's position is its code in stored images, so new rows
 * go at the end.
 */
@SuppressWarnings("ImmutableEnumChecker") // The list of roles is unmodifiable.
public enum Opcode {
    B(BRANCH, "S", "l", 1, PUBLISHED, "Go to l"),
    BL(BRANCH, "S", "dl", 1, OURS, "Call l; d = the address after the delay slots"),
    BR(BRANCH, "S", "s", 1, PUBLISHED, "Go to the address s"),
    BLR(BRANCH, "S", "ds", 1, OURS, "Call the address s; d as for BL"),
    LBCB(BRANCH, "S", "ul", 1, PUBLISHED, "If u > 1, unsigned, decrement it and go to l; else u = 0"),

    TRAP(SYSTEM, "S", "n", 1, PUBLISHED, "Ask the firmware for service n"),
    RDC(SYSTEM, "S", "di", 3, OURS, "d = control register i"),
    WRC(SYSTEM, "S", "si", 1, OURS, "Control register i = s"),

    FENCE(MOVE, "SL", "", 1, OURS, "Order this core's accesses for other agents"),
    MOVI(MOVE, "SLA", "di", 1, PUBLISHED, "d = i"),
    COPY(MOVE, "SLA", "ds", 1, PUBLISHED, "d = s"),
    SEL(MOVE, "SLA", "dqsi", 1, OURS, "d = q ? s : i"),
    BDT(MOVE, "SL", "s", 1, PUBLISHED, "Send s to every BDR of this packet"),
    BDR(MOVE, "SL", "d", 2, PUBLISHED, "d = what this packet's BDT sends"),
    DEX(MOVE, "L", "ds", 2, PUBLISHED, "d = the s of the other cluster's DEX in this packet"),

    ADD(ARITHMETIC, "SLA", "dsi", 1, PUBLISHED, "d = s + i"),
    SUB(ARITHMETIC, "SLA", "dsi", 1, PUBLISHED, "d = s - i"),
    RSUB(ARITHMETIC, "SLA", "dsi", 1, OURS, "d = i - s"),
    NEG(ARITHMETIC, "SLA", "ds", 1, PUBLISHED, "d = -s"),
    ABS(ARITHMETIC, "SLA", "ds", 1, PUBLISHED, "d = abs(s); the least integer stays as it is"),
    MIN(ARITHMETIC, "SLA", "dsi", 1, PUBLISHED, "Signed minimum"),
    MINU(ARITHMETIC, "SLA", "dsi", 1, PUBLISHED, "Unsigned minimum"),
    MAX(ARITHMETIC, "SLA", "dsi", 1, PUBLISHED, "Signed maximum"),
    MAXU(ARITHMETIC, "SLA", "dsi", 1, PUBLISHED, "Unsigned maximum"),
    ADDS(ARITHMETIC, "LA", "dsi", 1, PUBLISHED, "Signed saturating sum"),
    SUBS(ARITHMETIC, "LA", "dsi", 1, PUBLISHED, "Signed saturating difference"),
    ADDC(ARITHMETIC, "LA", "dpsiq", 1, PUBLISHED, "d = s + i + q; p = the carry"),
    SUBB(ARITHMETIC, "LA", "dpsiq", 1, OURS, "d = s - i - q; p = the borrow"),
    SHADD(ARITHMETIC, "SLA", "dsni", 1, OURS, "d = (s << n) + i"),

    SEQ(
            COMPARE,
            "SLA",
            "dppsi",
            1,
            PUBLISHED,
            "s == i: d = 1 or 0, the first p = the answer, the second its complement"),
    SLT(COMPARE, "SLA", "dppsi", 1, PUBLISHED, "The same for s < i, signed"),
    SLTU(COMPARE, "SLA", "dppsi", 1, PUBLISHED, "The same for s < i, unsigned"),
    SGT(COMPARE, "SLA", "dppsi", 1, PUBLISHED, "The same for s > i, signed"),
    SGTU(COMPARE, "SLA", "dppsi", 1, PUBLISHED, "The same for s > i, unsigned"),
    ANDP(COMPARE, "SLA", "pqq", 1, PUBLISHED, "And of predicates"),
    ORP(COMPARE, "SLA", "pqq", 1, PUBLISHED, "Or of predicates"),
    XORP(COMPARE, "SLA", "pqq", 1, PUBLISHED, "Exclusive or of predicates"),
    NOTP(COMPARE, "SLA", "pq", 1, PUBLISHED, "p = not q"),

    AND(BITS, "SLA", "dsi", 1, PUBLISHED, "d = s and i"),
    OR(BITS, "SLA", "dsi", 1, PUBLISHED, "d = s or i"),
    XOR(BITS, "SLA", "dsi", 1, PUBLISHED, "d = s xor i"),
    NOT(BITS, "SLA", "ds", 1, PUBLISHED, "d = not s"),
    SLL(BITS, "SLA", "dsi", 1, PUBLISHED, "Shift left by i modulo 32"),
    SRL(BITS, "SLA", "dsi", 1, PUBLISHED, "Shift right by i modulo 32, with zeros"),
    SRA(BITS, "SLA", "dsi", 1, PUBLISHED, "Shift right by i modulo 32, with the sign"),
    ROL(BITS, "LA", "dsi", 1, PUBLISHED, "Rotate left"),
    ROR(BITS, "LA", "dsi", 1, PUBLISHED, "Rotate right"),
    EXTRACT(
            BITS,
            "LA",
            "dsnn",
            1,
            PUBLISHED,
            "The field of s with the first n as its width and the second as its lowest bit, sign-extended"),
    EXTRACTU(BITS, "LA", "dsnn", 1, PUBLISHED, "The same, zero-extended"),
    INSERT(BITS, "LA", "dssnn", 1, PUBLISHED, "The first s, with such a field replaced by the low bits of the second"),
    CLZ(BITS, "LA", "ds", 1, OURS, "Leading zeros; 32 for zero"),
    CLS(BITS, "A", "ds", 1, PUBLISHED, "Copies of the sign bit below it"),
    POPC(BITS, "LA", "ds", 1, OURS, "Bits that are set"),

    LB(LOAD, "SL", "dsi", 3, PUBLISHED, "d = the signed byte at s + i"),
    LBU(LOAD, "SL", "dsi", 3, PUBLISHED, "d = the unsigned byte at s + i"),
    LH(LOAD, "SL", "dsi", 3, PUBLISHED, "d = the signed 16 bits at s + i"),
    LHU(LOAD, "SL", "dsi", 3, PUBLISHED, "d = the unsigned 16 bits at s + i"),
    LW(LOAD, "SL", "dsi", 3, PUBLISHED, "d = the word at s + i"),
    DLW(LOAD, "L", "Dsi", 3, PUBLISHED, "D = the two words at s + i"),
    LB_INC(LOAD, "SL", "dui", 3, PUBLISHED, "LB at u, then u += i"),
    LBU_INC(LOAD, "SL", "dui", 3, PUBLISHED, "LBU at u, then u += i"),
    LH_INC(LOAD, "SL", "dui", 3, PUBLISHED, "LH at u, then u += i"),
    LHU_INC(LOAD, "SL", "dui", 3, PUBLISHED, "LHU at u, then u += i"),
    LW_INC(LOAD, "SL", "dui", 3, PUBLISHED, "LW at u, then u += i"),
    DLW_INC(LOAD, "L", "Dui", 3, PUBLISHED, "DLW at u, then u += i"),

    SB(STORE, "SL", "ssi", 1, PUBLISHED, "Store the low byte of the first s at the second s + i"),
    SH(STORE, "SL", "ssi", 1, PUBLISHED, "The same for 16 bits"),
    SW(STORE, "SL", "ssi", 1, PUBLISHED, "The same for a word"),
    DSW(STORE, "L", "Ssi", 1, PUBLISHED, "The same for two words"),
    SB_INC(STORE, "SL", "sui", 1, PUBLISHED, "SB at u, then u += i"),
    SH_INC(STORE, "SL", "sui", 1, PUBLISHED, "SH at u, then u += i"),
    SW_INC(STORE, "SL", "sui", 1, PUBLISHED, "SW at u, then u += i"),
    DSW_INC(STORE, "L", "Sui", 1, PUBLISHED, "DSW at u, then u += i"),

    ALOAD(ATOMIC, "SL", "ds", 3, OURS, "d = the aligned word at s, as one bus operation"),
    AXCHG(ATOMIC, "SL", "dsi", 3, OURS, "The same, and the word becomes i"),
    AADD(ATOMIC, "SL", "dsi", 3, OURS, "The same, and i is added to the word"),
    ASUB(ATOMIC, "SL", "dsi", 3, OURS, "The same with subtraction"),
    AAND(ATOMIC, "SL", "dsi", 3, OURS, "The same with and"),
    AOR(ATOMIC, "SL", "dsi", 3, OURS, "The same with or"),
    AXOR(ATOMIC, "SL", "dsi", 3, OURS, "The same with exclusive or"),
    AMIN(ATOMIC, "SL", "dsi", 3, OURS, "The same with the signed minimum"),
    AMINU(ATOMIC, "SL", "dsi", 3, OURS, "The same with the unsigned minimum"),
    AMAX(ATOMIC, "SL", "dsi", 3, OURS, "The same with the signed maximum"),
    AMAXU(ATOMIC, "SL", "dsi", 3, OURS, "The same with the unsigned maximum"),
    ACAS(ATOMIC, "SL", "dssi", 3, OURS, "d = the word at the first s, which becomes i if it equalled the second s"),
    DALOAD(ATOMIC, "L", "Ds", 3, OURS, "ALOAD of two aligned words, as one integer"),
    DAXCHG(ATOMIC, "L", "DsS", 3, OURS, "AXCHG of the same"),
    DAADD(ATOMIC, "L", "DsS", 3, OURS, "AADD of the same"),
    DASUB(ATOMIC, "L", "DsS", 3, OURS, "ASUB of the same"),
    DAAND(ATOMIC, "L", "DsS", 3, OURS, "AAND of the same"),
    DAOR(ATOMIC, "L", "DsS", 3, OURS, "AOR of the same"),
    DAXOR(ATOMIC, "L", "DsS", 3, OURS, "AXOR of the same"),
    DAMIN(ATOMIC, "L", "DsS", 3, OURS, "AMIN of the same"),
    DAMINU(ATOMIC, "L", "DsS", 3, OURS, "AMINU of the same"),
    DAMAX(ATOMIC, "L", "DsS", 3, OURS, "AMAX of the same"),
    DAMAXU(ATOMIC, "L", "DsS", 3, OURS, "AMAXU of the same"),
    DACAS(ATOMIC, "L", "DsSS", 3, OURS, "ACAS of the same: the first S is expected, and the second stored"),

    FMUL(MULTIPLY, "A", "dsi", 2, PUBLISHED, "The product of the signed low halves"),
    FMULU(MULTIPLY, "A", "dsi", 2, PUBLISHED, "The product of the unsigned low halves"),
    FMAC(MULTIPLY, "A", "asi", 2, PUBLISHED, "a += the product of the signed low halves"),
    MUL(MULTIPLY, "A", "dsi", 2, OURS, "The low word of s * i"),
    MAC(MULTIPLY, "A", "asi", 2, OURS, "a += s * i"),
    MULH(MULTIPLY, "A", "dsi", 2, OURS, "The high word of the signed product"),
    MULHU(MULTIPLY, "A", "dsi", 2, OURS, "The high word of the unsigned product"),
    MUL_D(MULTIPLY, "A", "dsi", 2, PUBLISHED, "The low 16 bits of each lane's product"),
    MAC_D(MULTIPLY, "A", "asi", 2, PUBLISHED, "Each lane of a += that"),
    MSU_D(MULTIPLY, "A", "asi", 2, PUBLISHED, "Each lane of a -= that"),
    MULH_D(MULTIPLY, "A", "dsi", 2, OURS, "The high 16 bits of each lane's signed product"),
    DOTP2(MULTIPLY, "A", "dsi", 2, PUBLISHED, "The sum of both lanes' signed products"),
    XFMUL(MULTIPLY, "A", "dsi", 2, PUBLISHED, "The product of the signed high half of s and low half of i"),
    XFMAC(MULTIPLY, "A", "asi", 2, PUBLISHED, "a += that"),
    SAA_Q(MULTIPLY, "A", "asi", 2, PUBLISHED, "a += the absolute differences of the four unsigned bytes"),

    ADD_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Sum in each half"),
    SUB_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Difference in each half"),
    ADDS_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed saturating sum in each half"),
    ADDUS_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned saturating sum in each half"),
    SUBS_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed saturating difference in each half"),
    SUBUS_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned saturating difference in each half"),
    MIN_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed minimum in each half"),
    MINU_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned minimum in each half"),
    MAX_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed maximum in each half"),
    MAXU_D(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned maximum in each half"),
    ABS_D(SIMD, "LA", "ds", 1, PUBLISHED, "Absolute value in each half"),
    ABSDU_D(SIMD, "LA", "dsi", 1, OURS, "Unsigned absolute difference in each half"),
    SLL_D(SIMD, "LA", "dsi", 1, OURS, "Shift left by i modulo the width in each half"),
    SRL_D(SIMD, "LA", "dsi", 1, OURS, "Shift right, with zeros, in each half"),
    SRA_D(SIMD, "LA", "dsi", 1, OURS, "Shift right, with the sign, in each half"),
    SPLAT_D(SIMD, "LA", "ds", 1, OURS, "The lowest lane of s in each half"),
    ADD_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Sum in each byte"),
    SUB_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Difference in each byte"),
    ADDS_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed saturating sum in each byte"),
    ADDUS_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned saturating sum in each byte"),
    SUBS_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed saturating difference in each byte"),
    SUBUS_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned saturating difference in each byte"),
    MIN_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed minimum in each byte"),
    MINU_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned minimum in each byte"),
    MAX_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Signed maximum in each byte"),
    MAXU_Q(SIMD, "LA", "dsi", 1, PUBLISHED, "Unsigned maximum in each byte"),
    ABS_Q(SIMD, "LA", "ds", 1, PUBLISHED, "Absolute value in each byte"),
    ABSDU_Q(SIMD, "LA", "dsi", 1, OURS, "Unsigned absolute difference in each byte"),
    SLL_Q(SIMD, "LA", "dsi", 1, OURS, "Shift left by i modulo the width in each byte"),
    SRL_Q(SIMD, "LA", "dsi", 1, OURS, "Shift right, with zeros, in each byte"),
    SRA_Q(SIMD, "LA", "dsi", 1, OURS, "Shift right, with the sign, in each byte"),
    SPLAT_Q(SIMD, "LA", "ds", 1, OURS, "The lowest lane of s in each byte"),
    PACK2(SIMD, "LA", "dsi", 1, OURS, "The low half of s, with the low half of i above it"),
    PACK2H(SIMD, "LA", "dsi", 1, OURS, "The high half of s, with the high half of i above it"),
    PACK4(SIMD, "LA", "dsi", 1, PUBLISHED, "The low bytes of both halves of s, then those of i"),
    UNPACK4(SIMD, "LA", "dsn", 1, PUBLISHED, "Bytes n and n + 1 of s, sign-extended to halves; n is 0 or 2"),
    UNPACK4U(SIMD, "LA", "dsn", 1, PUBLISHED, "The same, zero-extended"),
    SWAP2(SIMD, "LA", "ds", 1, PUBLISHED, "The halves exchanged"),
    SWAP4(SIMD, "LA", "ds", 1, PUBLISHED, "The bytes of each half exchanged");

    public static final List<Opcode> ALL = List.of(values());

    /** The packets after a branch, which are performed whether it is taken or not. */
    public static final int DELAY_SLOTS = 5;

    private final Family family;
    private final String units;
    private final List<Role> roles;
    private final int latency;
    private final Provenance provenance;
    private final String meaning;

    Opcode(Family family, String units, String operands, int latency, Provenance provenance, String meaning) {
        this.family = family;
        this.units = units;
        this.latency = latency;
        this.provenance = provenance;
        this.meaning = meaning;
        List<Role> parsed = new ArrayList<>();
        for (int i = 0; i < operands.length(); i++) {
            parsed.add(Role.of(operands.charAt(i)));
        }
        roles = List.copyOf(parsed);
    }

    public String mnemonic() {
        return name().replace('_', '.');
    }

    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }

    public Family family() {
        return family;
    }

    public boolean runsOn(Unit unit) {
        return units.indexOf(unit.letter()) >= 0;
    }

    public List<Role> roles() {
        return roles;
    }

    /** How many packets later its results may be used: 1 for the next. */
    public int latency() {
        return latency;
    }

    public Provenance provenance() {
        return provenance;
    }

    public String meaning() {
        return meaning;
    }

    public boolean isBranch() {
        return family == BRANCH;
    }

    public boolean isCall() {
        return this == BL || this == BLR;
    }

    public boolean accessesMemory() {
        return family == LOAD || family == STORE || family == ATOMIC;
    }

    /** Whether the core may be suspended at it. See {@link Rule#SYNCHRONISATION}. */
    public boolean synchronises() {
        return family == SYSTEM || family == ATOMIC;
    }
}
