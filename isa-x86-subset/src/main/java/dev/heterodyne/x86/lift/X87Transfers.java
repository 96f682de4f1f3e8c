package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.fp.Format;
import dev.heterodyne.x86.fp.X87;
import dev.heterodyne.x86.fp.X87Moves;

/** The x87's instructions that move values between its stack and memory. */
final class X87Transfers {
    private static final int TEN_BYTES = 10;

    private static final X87Action LOAD_EXTENDED = new X87Action() {
        @Override
        long apply(X87 x87, long significand, long head) {
            X87Moves.loadExtended(x87, (int) head, significand);
            return 0;
        }
    };

    private static final X87Action LOAD_DECIMAL = new X87Action() {
        @Override
        long apply(X87 x87, long digits, long head) {
            X87Moves.loadDecimal(x87, (int) head, digits);
            return 0;
        }
    };

    private static final X87Action LOAD_REAL = new X87Action() {
        @Override
        long apply(X87 x87, long bits, long size) {
            X87Moves.loadReal(x87, formatOf(size), bits);
            return 0;
        }
    };

    private static final X87Action LOAD_INTEGER = new X87Action() {
        @Override
        long apply(X87 x87, long value, long size) {
            X87Moves.loadInteger(x87, value);
            return 0;
        }
    };

    private static final X87Action FETCH_REAL = new X87Action() {
        @Override
        long apply(X87 x87, long bits, long size) {
            X87Moves.fetchReal(x87, formatOf(size), bits);
            return 0;
        }
    };

    private static final X87Action FETCH_INTEGER = new X87Action() {
        @Override
        long apply(X87 x87, long value, long size) {
            X87Moves.fetchInteger(x87, value);
            return 0;
        }
    };

    private static final X87Action STORE_REAL = new X87Action() {
        @Override
        long apply(X87 x87, long size, long pops) {
            return size == TEN_BYTES
                    ? X87Moves.storeExtended(x87)
                    : X87Moves.storeReal(x87, formatOf(size), (int) pops);
        }
    };

    private static final X87Action STORE_INTEGER = new X87Action() {
        @Override
        long apply(X87 x87, long size, long pops) {
            return size == TEN_BYTES
                    ? X87Moves.storeDecimal(x87)
                    : X87Moves.storeInteger(x87, Byte.SIZE * (int) size, (int) pops);
        }
    };

    private static final X87Action STORED_HEAD = new X87Action() {
        @Override
        long apply(X87 x87, long first, long second) {
            return X87Moves.storedHead(x87);
        }
    };

    private static final X87Action WITHHOLDS = new X87Action() {
        @Override
        long apply(X87 x87, long first, long second) {
            return X87Moves.withholdsStore(x87) ? 1 : 0;
        }
    };

    private X87Transfers() {}

    private static Format formatOf(long size) {
        return size == Float.BYTES ? Format.SINGLE : Format.DOUBLE;
    }

    /** Makes the memory operand {@link X87#FETCHED}. */
    static void fetch(Operands x) {
        boolean real = x.instruction.getMemorySize() == MemorySize.FLOAT32
                || x.instruction.getMemorySize() == MemorySize.FLOAT64;
        read(x, real ? FETCH_REAL : FETCH_INTEGER);
    }

    static void fetchZero(Emitter out) {
        FETCH_INTEGER.emit(out);
    }

    static void load(Operands x) {
        Emitter out = x.out;
        if (x.size(0) != TEN_BYTES) {
            read(x, x.mnemonic() == Mnemonic.FLD ? LOAD_REAL : LOAD_INTEGER);
            return;
        }
        Instr host = out.reach(x.address(), TEN_BYTES, false);
        Instr head = x.wide(out.loadReached(Cell.U16, out.op(Op.ADD, host, Long.BYTES)));
        (x.mnemonic() == Mnemonic.FLD ? LOAD_EXTENDED : LOAD_DECIMAL).emit(out, out.loadReached(Cell.I64, host), head);
    }

    private static void read(Operands x, X87Action action) {
        action.emit(x.out, x.signedWide(x.read(0), x.size(0)), x.out.i64(x.size(0)));
    }

    static void store(Operands x, boolean real, int pops) {
        Emitter out = x.out;
        int size = x.size(0);
        Instr host = out.reach(x.address(), size, true);
        write(
                x,
                host,
                Math.min(size, Long.BYTES),
                (real ? STORE_REAL : STORE_INTEGER).emit(out, out.i64(size), out.i64(pops)));
        if (size == TEN_BYTES) {
            write(x, out.op(Op.ADD, host, Long.BYTES), Short.BYTES, STORED_HEAD.emit(out));
        }
    }

    private static void write(Operands x, Instr host, int size, Instr bits) {
        Emitter out = x.out;
        Cell cell = Operands.cellOf(size);
        Instr value = x.sized(bits, size);
        out.storeReached(
                cell,
                host,
                out.isWary()
                        ? out.select(out.op(Op.EQ, WITHHOLDS.emit(out), 0), value, out.loadReached(cell, host))
                        : value);
    }
}
