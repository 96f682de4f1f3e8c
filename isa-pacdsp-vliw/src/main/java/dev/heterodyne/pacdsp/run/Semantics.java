package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Atomic.Kind;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Op;

/** The meaning of every operation, for the interpreter and the lifters alike. */
final class Semantics {
    private static final int HALF = Short.SIZE;
    private static final int BYTE = Byte.SIZE;

    private final Datapath path;
    private final Words words;

    Semantics(Datapath path) {
        this.path = path;
        words = new Words(path);
    }

    /** Performs an operation whose guard holds. */
    void perform(Instruction instruction) {
        switch (instruction.opcode.family()) {
            case BRANCH, SYSTEM -> control(instruction);
            case MOVE -> move(instruction);
            case ARITHMETIC -> arithmetic(instruction);
            case COMPARE -> compare(instruction);
            case BITS -> path.write(0, bits(instruction));
            case LOAD, STORE -> access(instruction);
            case ATOMIC -> path.atomic(kindOf(instruction), instruction.bytes == Long.BYTES);
            case MULTIPLY -> path.write(0, multiply(instruction));
            case SIMD -> path.write(0, simd(instruction));
        }
    }

    private void control(Instruction instruction) {
        switch (instruction.opcode) {
            case B, BL -> path.branchIf(path.truth(true));
            case BR -> path.branchTo(path.read(0));
            case BLR -> path.branchTo(path.read(1));
            case LBCB -> {
                int again = path.op(Op.LT_U, path.constant(1), path.read(0));
                path.write(0, path.select(again, words.with(Op.ADD, path.read(0), -1), path.constant(0)));
                path.branchIf(again);
            }
            case TRAP -> path.trap(instruction.constants[0]);
            case RDC -> path.write(0, path.readControl(path.read(1)));
            case WRC -> path.writeControl(path.read(1), path.read(0));
            default -> throw undefined(instruction);
        }
        if (instruction.opcode.isCall()) {
            path.write(0, path.constant(instruction.returnAddress));
        }
    }

    /** The decoder has made what BDR and DEX receive their operand 1. */
    private void move(Instruction instruction) {
        switch (instruction.opcode) {
            case MOVI, COPY, BDR, DEX -> path.write(0, path.read(1));
            case SEL -> path.write(0, path.select(path.read(1), path.read(2), path.read(3)));
            case FENCE -> path.fence();
            case BDT -> {}
            default -> throw undefined(instruction);
        }
    }

    private int binary(Op op) {
        return path.op(op, path.read(1), path.read(2));
    }

    private void arithmetic(Instruction instruction) {
        int result = switch (instruction.opcode) {
            case ADD -> binary(Op.ADD);
            case SUB -> binary(Op.SUB);
            case RSUB -> path.op(Op.SUB, path.read(2), path.read(1));
            case NEG -> words.negate(path.read(1));
            case ABS -> words.abs(path.read(1));
            case MIN -> binary(Op.MIN_S);
            case MINU -> binary(Op.MIN_U);
            case MAX -> binary(Op.MAX_S);
            case MAXU -> binary(Op.MAX_U);
            case ADDS -> words.saturating(Op.ADD, path.read(1), path.read(2));
            case SUBS -> words.saturating(Op.SUB, path.read(1), path.read(2));
            case ADDC -> carrying(Op.ADD);
            case SUBB -> carrying(Op.SUB);
            case SHADD -> path.op(Op.ADD, binary(Op.SHL), path.read(3));
            default -> throw undefined(instruction);
        };
        path.write(0, result);
    }

    private int carrying(Op op) {
        int left = path.read(2);
        int partial = path.op(op, left, path.read(3));
        int result = path.op(op, partial, words.numberOf(path.read(4)));
        path.write(1, path.op(Op.OR, wrapped(op, left, partial), wrapped(op, partial, result)));
        return result;
    }

    private int wrapped(Op op, int before, int after) {
        return op == Op.ADD ? path.op(Op.LT_U, after, before) : path.op(Op.LT_U, before, after);
    }

    private void compare(Instruction instruction) {
        switch (instruction.opcode) {
            case SEQ -> decide(Op.EQ, 3, 4);
            case SLT -> decide(Op.LT_S, 3, 4);
            case SLTU -> decide(Op.LT_U, 3, 4);
            case SGT -> decide(Op.LT_S, 4, 3);
            case SGTU -> decide(Op.LT_U, 4, 3);
            case ANDP -> path.write(0, binary(Op.AND));
            case ORP -> path.write(0, binary(Op.OR));
            case XORP -> path.write(0, binary(Op.XOR));
            case NOTP -> path.write(0, path.op(Op.XOR, path.read(1), path.truth(true)));
            default -> throw undefined(instruction);
        }
    }

    private void decide(Op comparison, int left, int right) {
        int answer = path.op(comparison, path.read(left), path.read(right));
        path.write(0, words.numberOf(answer));
        path.write(1, answer);
        path.write(2, path.op(Op.XOR, answer, path.truth(true)));
    }

    private int bits(Instruction instruction) {
        int source = path.read(1);
        int[] constants = instruction.constants;
        return switch (instruction.opcode) {
            case AND -> binary(Op.AND);
            case OR -> binary(Op.OR);
            case XOR -> binary(Op.XOR);
            case NOT -> words.with(Op.XOR, source, -1);
            case SLL -> binary(Op.SHL);
            case SRL -> binary(Op.SHR_U);
            case SRA -> binary(Op.SHR_S);
            case ROL -> binary(Op.ROTL);
            case ROR -> path.op(Op.ROTL, source, words.negate(path.read(2)));
            case EXTRACT -> words.field(source, constants[2], constants[3], true);
            case EXTRACTU -> words.field(source, constants[2], constants[3], false);
            case INSERT ->
                path.op(
                        Op.OR,
                        words.with(Op.AND, source, ~(Words.mask(constants[3]) << constants[4])),
                        words.placed(path.read(2), constants[3], constants[4]));
            case CLZ -> path.op(Op.CLZ, source, source);
            case CLS -> {
                int magnitude = path.op(Op.XOR, source, words.with(Op.SHR_S, source, Integer.SIZE - 1));
                yield words.with(Op.ADD, path.op(Op.CLZ, magnitude, magnitude), -1);
            }
            case POPC -> path.op(Op.POPCOUNT, source, source);
            default -> throw undefined(instruction);
        };
    }

    private void access(Instruction instruction) {
        int address = binary(Op.ADD);
        if (instruction.steps) {
            path.write(1, address);
            address = path.read(1);
        }
        Cell cell = instruction.cell;
        if (cell == Cell.I64 && instruction.writes) {
            path.storePair(address, 0);
        } else if (cell == Cell.I64) {
            path.loadPair(0, address);
        } else if (instruction.writes) {
            path.store(cell, address, path.read(0));
        } else {
            path.write(0, path.load(cell, address));
        }
    }

    private static Kind kindOf(Instruction instruction) {
        return switch (instruction.opcode) {
            case ALOAD, DALOAD -> Kind.LOAD;
            case AXCHG, DAXCHG -> Kind.EXCHANGE;
            case AADD, DAADD -> Kind.ADD;
            case ASUB, DASUB -> Kind.SUB;
            case AAND, DAAND -> Kind.AND;
            case AOR, DAOR -> Kind.OR;
            case AXOR, DAXOR -> Kind.XOR;
            case AMIN, DAMIN -> Kind.MIN_S;
            case AMINU, DAMINU -> Kind.MIN_U;
            case AMAX, DAMAX -> Kind.MAX_S;
            case AMAXU, DAMAXU -> Kind.MAX_U;
            case ACAS, DACAS -> Kind.COMPARE_EXCHANGE;
            default -> throw undefined(instruction);
        };
    }

    private int multiply(Instruction instruction) {
        int left = path.read(1);
        int right = path.read(2);
        return switch (instruction.opcode) {
            case FMUL -> halves(0, 0, true);
            case FMULU -> halves(0, 0, false);
            case FMAC -> accumulated(halves(0, 0, true));
            case XFMUL -> halves(HALF, 0, true);
            case XFMAC -> accumulated(halves(HALF, 0, true));
            case MUL -> binary(Op.MUL);
            case MAC -> accumulated(binary(Op.MUL));
            case MULH -> binary(Op.MULHI_S);
            case MULHU -> binary(Op.MULHI_U);
            case MUL_D -> words.halfProducts(left, right);
            case MAC_D -> words.wrapping(Op.ADD, HALF, path.read(0), words.halfProducts(left, right));
            case MSU_D -> words.wrapping(Op.SUB, HALF, path.read(0), words.halfProducts(left, right));
            case MULH_D -> words.upperHalves(halves(0, 0, true), halves(HALF, HALF, true));
            case DOTP2 -> path.op(Op.ADD, halves(0, 0, true), halves(HALF, HALF, true));
            case SAA_Q -> {
                int sum = path.read(0);
                for (int at = 0; at < Integer.SIZE; at += BYTE) {
                    sum = path.op(Op.ADD, sum, words.distance(left, right, BYTE, at));
                }
                yield sum;
            }
            default -> throw undefined(instruction);
        };
    }

    private int halves(int leftAt, int rightAt, boolean signed) {
        return path.op(
                Op.MUL,
                words.field(path.read(1), HALF, leftAt, signed),
                words.field(path.read(2), HALF, rightAt, signed));
    }

    private int accumulated(int product) {
        return path.op(Op.ADD, path.read(0), product);
    }

    private int simd(Instruction instruction) {
        int width = instruction.laneBits;
        int left = path.read(1);
        int right = instruction.registers.length > 2 ? path.read(2) : left;
        return switch (instruction.opcode) {
            case ADD_D, ADD_Q -> words.wrapping(Op.ADD, width, left, right);
            case SUB_D, SUB_Q -> words.wrapping(Op.SUB, width, left, right);
            case ADDS_D, ADDS_Q -> words.lanewise(Op.ADD, width, true, left, right);
            case ADDUS_D, ADDUS_Q -> words.lanewise(Op.ADD, width, false, left, right);
            case SUBS_D, SUBS_Q -> words.lanewise(Op.SUB, width, true, left, right);
            case SUBUS_D, SUBUS_Q -> words.lanewise(Op.SUB, width, false, left, right);
            case MIN_D, MIN_Q -> words.lanewise(Op.MIN_S, width, true, left, right);
            case MINU_D, MINU_Q -> words.lanewise(Op.MIN_S, width, false, left, right);
            case MAX_D, MAX_Q -> words.lanewise(Op.MAX_S, width, true, left, right);
            case MAXU_D, MAXU_Q -> words.lanewise(Op.MAX_S, width, false, left, right);
            case ABS_D, ABS_Q -> words.magnitudes(width, left);
            case ABSDU_D, ABSDU_Q -> words.distances(width, left, right);
            case SLL_D, SLL_Q -> words.shifted(Op.SHL, width, left, right);
            case SRL_D, SRL_Q -> words.shifted(Op.SHR_U, width, left, right);
            case SRA_D, SRA_Q -> words.shifted(Op.SHR_S, width, left, right);
            case SPLAT_D, SPLAT_Q -> words.splat(width, left);
            case PACK2 -> words.lowerHalves(left, right);
            case PACK2H -> words.upperHalves(left, right);
            case PACK4 -> words.lowerHalves(lowBytes(left), lowBytes(right));
            case UNPACK4 -> unpacked(left, instruction.constants[2], true);
            case UNPACK4U -> unpacked(left, instruction.constants[2], false);
            case SWAP2 -> words.with(Op.ROTL, left, HALF);
            case SWAP4 ->
                path.op(
                        Op.OR,
                        words.with(Op.AND, words.with(Op.SHL, left, BYTE), 0xff00_ff00),
                        words.with(Op.AND, words.with(Op.SHR_U, left, BYTE), 0x00ff_00ff));
            default -> throw undefined(instruction);
        };
    }

    private int lowBytes(int halves) {
        return path.op(
                Op.OR,
                words.with(Op.AND, halves, 0xff),
                words.with(Op.AND, words.with(Op.SHR_U, halves, BYTE), 0xff00));
    }

    private int unpacked(int bytes, int first, boolean signed) {
        return words.lowerHalves(
                words.field(bytes, BYTE, first * BYTE, signed), words.field(bytes, BYTE, (first + 1) * BYTE, signed));
    }

    private static IllegalStateException undefined(Instruction instruction) {
        return new IllegalStateException(instruction.opcode + " has no semantics");
    }
}
