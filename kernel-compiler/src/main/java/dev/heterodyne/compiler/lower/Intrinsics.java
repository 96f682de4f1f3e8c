package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import org.jspecify.annotations.Nullable;

/** Lowers calls of LLVM's intrinsic functions. */
final class Intrinsics {
    static final String PREFIX = "llvm.";

    private static final String REDUCTION = "vector.reduce.";

    private final Operations operations;
    private final Builder builder;
    private final IntegerIntrinsics integerIntrinsics;
    private final BulkMemory bulk;

    Intrinsics(Operations operations) {
        this.operations = operations;
        builder = operations.emit.builder();
        integerIntrinsics = new IntegerIntrinsics(operations.emit, operations.integers);
        bulk = new BulkMemory(operations.emit, operations.pointers);
    }

    /** The name without its prefix and without the types at its end, such as {@code .v4f32} or {@code .p0.i64}. */
    static String baseName(String symbol) {
        int dot = symbol.indexOf('.', PREFIX.length());
        while (dot >= 0 && dot + 2 < symbol.length() && !Character.isDigit(symbol.charAt(dot + 2))) {
            dot = symbol.indexOf('.', dot + 1);
        }
        return symbol.substring(PREFIX.length(), dot < 0 ? symbol.length() : dot);
    }

    /** Whether it only tells the optimiser something. */
    static boolean isHint(String symbol) {
        return symbol.startsWith(PREFIX)
                && switch (baseName(symbol)) {
                    case "lifetime.start", "lifetime.end", "assume", "experimental.noalias.scope.decl" -> true;
                    case "dbg.value", "dbg.declare", "dbg.label", "donothing", "sideeffect", "prefetch" -> true;
                    default -> false;
                };
    }

    Instr[] lower(Instruction call, Instr[][] args) {
        String name = baseName(call.detail());
        switch (name) {
            case "memcpy", "memcpy.inline", "memmove" ->
                bulk.copy(place(call, args, 0), place(call, args, 1), args[2][0], name.equals("memmove"));
            case "memset", "memset.inline" -> bulk.fill(place(call, args, 0), args[1][0], args[2][0]);
            case "trap", "debugtrap" -> {
                builder.trap();
                builder.moveTo(builder.function().newBlock());
            }
            default -> {
                return value(name, call, args);
            }
        }
        return Lanes.NONE;
    }

    private static BulkMemory.Place place(Instruction call, Instr[][] args, int index) {
        return new BulkMemory.Place(Pointers.spaceOf(call.operand(index).type(), args[index][0]), args[index][0]);
    }

    private Instr[] value(String name, Instruction call, Instr[][] args) {
        if (args.length == 0) {
            throw unsupported(call);
        } else if (name.startsWith(REDUCTION)) {
            return reduce(name.substring(REDUCTION.length()), call, args);
        } else if (name.endsWith(".with.overflow")) {
            return withOverflow(name, call, args);
        }
        Instr[][] results = new Instr[call.type().scalarCount()][];
        for (int i = 0; i < results.length; i++) {
            results[i] = element(name, call, Operations.elements(call, args, i));
        }
        return Lanes.join(results);
    }

    private Instr[] element(String name, Instruction call, Instr[][] args) {
        LlvmType from = call.operand(0).type().scalar();
        LlvmType to = call.type().scalar();
        Casts casts = operations.casts;
        return switch (name) {
            case "expect", "expect.with.probability" -> args[0];
            case "ptrmask" -> {
                Bits mask = Operations.bits(call, args, 1);
                yield casts.fromBits(operations.integers.apply(Opcode.AND, casts.toBits(args[0], from), mask), to);
            }
            case "lround", "llround", "lrint", "llrint" -> {
                Instr real = operations.floats.open(args[0][0], from);
                Instr whole = known(operations.floats.intrinsic(name.endsWith("round") ? "round" : "rint", real), call);
                yield casts.toInteger(whole, true, to.bits(), false);
            }
            case "is.constant" -> new Instr[] {builder.bool(false)};
            case "is.fpclass" -> {
                Instr bits = operations.integers.register(casts.toBits(args[0], from), false);
                yield new Instr[] {operations.floats.isInClasses(bits, from.bits(), (int) args[1][0].immediate())};
            }
            case "fptosi.sat", "fptoui.sat" ->
                casts.toInteger(operations.floats.open(args[0][0], from), name.equals("fptosi.sat"), to.bits(), true);
            default -> {
                if (from.kind() == LlvmType.Kind.FLOAT) {
                    yield real(name, call, operations.reals(call, args));
                }
                Bits[] numbers = new Bits[args.length];
                for (int i = 0; i < numbers.length; i++) {
                    numbers[i] = Operations.bits(call, args, i);
                }
                yield known(integerIntrinsics.apply(name, to.bits(), numbers), call)
                        .limbs();
            }
        };
    }

    private Instr[] real(String name, Instruction call, Instr... args) {
        Instr result = known(operations.floats.intrinsic(name, args), call);
        return new Instr[] {operations.floats.close(result, call.type().scalar())};
    }

    /** Combines from left to right. A floating-point sum or product has a starting value before its vector. */
    private Instr[] reduce(String name, Instruction call, Instr[][] args) {
        int last = args.length - 1;
        LlvmType vector = call.operand(last).type();
        LlvmType type = call.type();
        Floats floats = operations.floats;
        Instr[] total = Lanes.element(args[0], call.operand(0).type(), 0);
        for (int i = 1 - last; i < vector.count(); i++) {
            Instr[] next = Lanes.element(args[last], vector, i);
            if (type.kind() == LlvmType.Kind.FLOAT) {
                total = real(name, call, floats.open(total[0], type), floats.open(next[0], type));
            } else {
                int width = type.bits();
                total = known(integerIntrinsics.apply(name, width, new Bits(width, total), new Bits(width, next)), call)
                        .limbs();
            }
        }
        return total;
    }

    /** The names run from {@code sadd.with.overflow} to {@code umul.with.overflow}. */
    private Instr[] withOverflow(String name, Instruction call, Instr[][] args) {
        Opcode opcode = name.startsWith("add", 1) ? Opcode.ADD : name.startsWith("sub", 1) ? Opcode.SUB : Opcode.MUL;
        Instr[][] results = new Instr[call.operand(0).type().scalarCount()][];
        Instr[] flags = new Instr[results.length];
        for (int i = 0; i < results.length; i++) {
            Instr[][] elements = Operations.elements(call, args, i);
            Bits left = Operations.bits(call, elements, 0);
            Bits right = Operations.bits(call, elements, 1);
            Bits result = operations.integers.apply(opcode, left, right);
            results[i] = result.limbs();
            flags[i] = integerIntrinsics.overflows(opcode, name.startsWith("s"), left, right, result);
        }
        return Lanes.join(Lanes.join(results), flags);
    }

    private static <T> T known(@Nullable T result, Instruction call) {
        if (result == null) {
            throw unsupported(call);
        }
        return result;
    }

    private static Refusal unsupported(Instruction call) {
        return new Refusal("the LLVM intrinsic " + call.detail() + " is not supported");
    }
}
