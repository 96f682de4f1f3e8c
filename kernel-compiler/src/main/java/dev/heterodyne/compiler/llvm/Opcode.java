package dev.heterodyne.compiler.llvm;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instructions that OpenCL C can lead to, under their names in LLVM's language reference. */
public enum Opcode {
    ADD(Form.INTEGER),
    SUB(Form.INTEGER),
    MUL(Form.INTEGER),
    UDIV(Form.INTEGER),
    SDIV(Form.INTEGER),
    UREM(Form.INTEGER),
    SREM(Form.INTEGER),
    SHL(Form.INTEGER),
    LSHR(Form.INTEGER),
    ASHR(Form.INTEGER),
    AND(Form.INTEGER),
    OR(Form.INTEGER),
    XOR(Form.INTEGER),
    FADD(Form.FLOAT),
    FSUB(Form.FLOAT),
    FMUL(Form.FLOAT),
    FDIV(Form.FLOAT),
    FREM(Form.FLOAT),
    FNEG(Form.FLOAT),
    TRUNC(Form.CAST),
    ZEXT(Form.CAST),
    SEXT(Form.CAST),
    FPTRUNC(Form.CAST),
    FPEXT(Form.CAST),
    FPTOUI(Form.CAST),
    FPTOSI(Form.CAST),
    UITOFP(Form.CAST),
    SITOFP(Form.CAST),
    PTRTOINT(Form.CAST),
    PTRTOADDR(Form.CAST),
    INTTOPTR(Form.CAST),
    BITCAST(Form.CAST),
    ADDRSPACECAST(Form.CAST),
    ICMP(Form.OTHER),
    FCMP(Form.OTHER),
    SELECT(Form.OTHER),
    FREEZE(Form.OTHER),
    EXTRACTELEMENT(Form.OTHER),
    INSERTELEMENT(Form.OTHER),
    SHUFFLEVECTOR(Form.OTHER),
    EXTRACTVALUE(Form.OTHER),
    INSERTVALUE(Form.OTHER),
    GETELEMENTPTR(Form.OTHER),
    ALLOCA(Form.OTHER),
    LOAD(Form.OTHER),
    STORE(Form.OTHER),
    ATOMICRMW(Form.OTHER),
    CMPXCHG(Form.OTHER),
    FENCE(Form.OTHER),
    CALL(Form.OTHER),
    PHI(Form.OTHER),
    BR(Form.TERMINATOR),
    SWITCH(Form.TERMINATOR),
    RET(Form.TERMINATOR),
    UNREACHABLE(Form.TERMINATOR);

    /** A family that is read and lowered alike. */
    public enum Form {
        INTEGER,
        FLOAT,
        CAST,
        TERMINATOR,
        OTHER
    }

    private static final Map<String, Opcode> BY_NAME = new HashMap<>();

    static {
        for (Opcode opcode : values()) {
            BY_NAME.put(opcode.name().toLowerCase(Locale.ROOT), opcode);
        }
    }

    private final Form form;

    Opcode(Form form) {
        this.form = form;
    }

    public Form form() {
        return form;
    }

    static @Nullable Opcode named(String word) {
        return BY_NAME.get(word);
    }
}
