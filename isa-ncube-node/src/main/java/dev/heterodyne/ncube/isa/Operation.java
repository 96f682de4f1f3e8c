package dev.heterodyne.ncube.isa;

/**
 * The instruction table. Codes follow the patent's opcode map (section 4.7.1) where its pages on single instructions
 * contradict that. It gives no cycle counts: these are our own, fitted to the nCUBE/2's peak rates.
 *
 * <p>A row has the code of the byte form; the types, each of which is one opcode; the operands; the flags that it reads
 * and that it sets; and its cycles on integers, reals and longreals. An operand is its {@link Use} and its type, where T
 * is the opcode's own.
 */
public enum Operation {
    MOV(0x00, "BHWRL", "rT wT", "", "", 2, 2, 2),
    NEG(0x10, "BHWRL", "rT wT", "", "CVZNU", 2, 2, 2),
    SBR(0x20, "BHWRL", "rT mT", "", "CVZNU", 2, 6, 8),
    CMP(0x30, "BHWRL", "rT rT", "", "CVZNU", 2, 4, 4),
    ADD(0x40, "BHWRL", "rT mT", "", "CVZNU", 2, 6, 8),
    ADC(0x50, "BHW", "rT mT", "C", "CVZNU", 2),
    SQT(0x50, "RL", "rT wT", "", "CVZNU", 0, 18, 34),
    SUB(0x60, "BHWRL", "rT mT", "", "CVZNU", 2, 6, 8),
    SBB(0x70, "BHW", "rT mT", "C", "CVZNU", 2),
    SGN(0x70, "RL", "rT mT", "", "CVZNU", 0, 2, 2),
    MUL(0x80, "BHWRL", "rT mT", "", "VZNU", 6, 6, 8),
    DVR(0x90, "BHWRL", "rT mT", "", "VZNU", 20, 18, 34),
    REM(0xa0, "BHWRL", "rT mT", "", "VZNU", 20, 18, 34),
    DIV(0xb0, "BHWRL", "rT mT", "", "VZNU", 20, 18, 34),
    BIT(0xc0, "BHW", "rT rT", "", "VZNU", 2),

    SFT(0x01, "BHW", "rB mT", "", "CVZNU", 2),
    SFA(0x11, "BHW", "rB mT", "", "CVZNU", 2),
    ROT(0x21, "BHW", "rB mT", "", "CVZNU", 2),
    FFO(0x31, "BHW", "rT wB", "", "VZNU", 4),
    AND(0x41, "BHW", "rT mT", "", "VZNU", 2),
    OR(0x51, "BHW", "rT mT", "", "VZNU", 2),
    XOR(0x61, "BHW", "rT mT", "", "VZNU", 2),
    NOT(0x71, "BHW", "rT wT", "", "VZNU", 2),
    ADCD(0x81, "", "rB mB", "C", "CVZNU", 4),
    SBBD(0x91, "", "rB mB", "C", "CVZNU", 4),

    LDPR(0x85, "", "rW rB", "", "", 2),
    STPR(0x95, "", "rB wW", "CVZNU", "VZNU", 2),
    LCNT(0xa5, "", "rW rB", "", "", 2),
    LPTR(0xb5, "", "rW rW", "", "", 2),
    BCNT(0xc5, "", "rW rW", "", "", 2),
    BPTR(0xd5, "", "rW rW", "", "", 2),
    MOVA(0xe5, "", "aW wW", "", "", 2),

    CVBR(0x09, "", "rB wR", "", "CVZNU", 6),
    CVHR(0x19, "", "rH wR", "", "CVZNU", 6),
    CVWR(0x29, "", "rW wR", "", "CVZNU", 6),
    CVLR(0x39, "", "rL wR", "", "CVZNU", 6),
    CVBL(0x49, "", "rB wL", "", "CVZNU", 6),
    CVHL(0x59, "", "rH wL", "", "CVZNU", 6),
    CVWL(0x69, "", "rW wL", "", "CVZNU", 6),
    CVRL(0x79, "", "rR wL", "", "CVZNU", 4),
    CVBW(0x89, "", "rB wW", "", "VZNU", 2),
    CVHW(0x99, "", "rH wW", "", "VZNU", 2),
    CVWB(0xa9, "", "rW wB", "", "VZNU", 2),
    CVWH(0xb9, "", "rW wH", "", "VZNU", 2),
    CVRW(0xc9, "", "rR wW", "", "VZNU", 6),
    CVLW(0xd9, "", "rL wW", "", "VZNU", 6),

    NOP(0x0b, "", "", "", "", 2),
    CLC(0x1b, "", "", "", "C", 2),
    STC(0x2b, "", "", "", "C", 2),
    CMC(0x3b, "", "", "C", "C", 2),
    ERON(0x4b, "", "", "", "", 2),
    EROF(0x5b, "", "", "", "", 2),
    BKPT(0x6b, "", "", "", "", 2),
    RSET(0x7b, "", "", "", "", 2),
    EI(0x8b, "", "", "", "", 2),
    DI(0x9b, "", "", "", "", 2),
    RETI(0xcb, "", "", "", "", 6),
    WAIT(0xdb, "", "", "", "", 2),
    RET(0xeb, "", "", "", "", 4),

    REP(0x1e, "", "rW", "", "", 2),
    REPZ(0x2e, "", "rW", "", "Z", 2),
    REPNZ(0x3e, "", "rW", "", "Z", 2),
    TRAP(0x4e, "", "rB", "", "", 12),

    BG(0x0f, "", "aW", "ZN", "", 3),
    BLE(0x1f, "", "aW", "ZN", "", 3),
    BGU(0x2f, "", "aW", "CZU", "", 3),
    BLEU(0x3f, "", "aW", "CZU", "", 3),
    BGE(0x4f, "", "aW", "N", "", 3),
    BL(0x5f, "", "aW", "N", "", 3),
    BGEU(0x6f, "", "aW", "CU", "", 3),
    BLU(0x7f, "", "aW", "CU", "", 3),
    BNE(0x8f, "", "aW", "Z", "", 3),
    BE(0x9f, "", "aW", "Z", "", 3),
    BNV(0xaf, "", "aW", "V", "", 3),
    BV(0xbf, "", "aW", "V", "", 3),
    CALL(0xcf, "", "aW", "", "", 4),
    JMP(0xdf, "", "aW", "", "", 3),
    RETP(0xef, "", "rW", "", "", 4);

    /** What an instruction does with an operand. The table has the initials. */
    public enum Use {
        READ,
        WRITE,
        MODIFY,
        ADDRESS;

        static Use withInitial(char letter) {
            return letter == 'r' ? READ : letter == 'w' ? WRITE : letter == 'm' ? MODIFY : ADDRESS;
        }
    }

    public final int flagsRead;
    /** On reals, those that leave out C set it too. */
    public final int flagsSet;

    final int code;
    final String types;
    final String operands;
    private final int integerCycles;
    private final int realCycles;
    private final int longrealCycles;

    Operation(int code, String types, String operands, String reads, String sets, int... cycles) {
        this.code = code;
        this.types = types;
        this.operands = operands;
        flagsRead = Flag.bitsOf(reads);
        flagsSet = Flag.bitsOf(sets);
        integerCycles = cycles[0];
        realCycles = cycles[cycles.length / 2];
        longrealCycles = cycles[cycles.length - 1];
    }

    int cycles(DataType type) {
        return type == DataType.REAL ? realCycles : type == DataType.LONGREAL ? longrealCycles : integerCycles;
    }

    public boolean isConditionalBranch() {
        return compareTo(BG) >= 0 && compareTo(BV) <= 0;
    }

    public boolean isControl() {
        return compareTo(RETI) >= 0;
    }

    public boolean isRepeat() {
        return this == REP || this == REPZ || this == REPNZ;
    }
}
