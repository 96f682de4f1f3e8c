package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.printf.Format;
import dev.heterodyne.compiler.printf.PrintfBuffer;
import dev.heterodyne.compiler.printf.RecordLayout;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The device's half of printf (OpenCL 1.2, section 6.12.13): it writes a record as {@link RecordLayout} describes. */
final class PrintfCall {
    private static final Atomic RESERVE =
            new Atomic(Space.GLOBAL, Atomic.Kind.ADD, new Ordering(Ordering.Order.RELAXED, Ordering.Scope.AGENT));

    /** An argument to be stored. The length is null unless it is a string, whose one lane is its address. */
    private record Item(List<Instr> lanes, @Nullable Instr length) {}

    private final Emitter code;
    private final Builder builder;
    private final CallContext context;

    PrintfCall(Builder builder, CallContext context) {
        this.code = new Emitter(builder);
        this.builder = builder;
        this.context = context;
    }

    List<Instr> lower(List<List<Instr>> arguments) throws CompileException {
        if (arguments.isEmpty() || !context.isConstantPointer(0)) {
            throw new CompileException("the format of printf must be a string in the constant address space");
        }
        String format = context.constantString(0);
        List<Item> items = format == null ? itemsForAnyFormat(arguments) : items(Format.parse(format), arguments);
        int number = format == null ? RecordLayout.FORMAT_FOLLOWS : context.formatNumber(format);
        Instr size = builder.i64(RecordLayout.WORD);
        for (Item item : items) {
            size = code.op(Op.ADD, size, sizeOf(item));
        }
        Instr buffer = context.printfBuffer();
        Instr offset = builder.atomic(RESERVE, Type.I64, buffer, size);
        Instr lastOffset = code.op(Op.SUB, builder.i64(PrintfBuffer.CAPACITY), size);
        Emitter.Guard fits = code.beginIf(code.op(Op.LE_S, offset, lastOffset));
        Instr start = code.op(Op.ADD, code.with(Op.ADD, buffer, RecordLayout.WORD), offset);
        Instr next = code.with(Op.ADD, start, RecordLayout.WORD);
        for (Item item : items) {
            store(item, next);
            next = code.op(Op.ADD, next, sizeOf(item));
        }
        storeHeader(start, number, code.resize(size, Type.I32));
        return code.endIf(fits, List.of(builder.i32(0)), List.of(builder.i32(-1)));
    }

    /** Arguments that the format does not use are left out. */
    private List<Item> items(Format format, List<List<Instr>> arguments) throws CompileException {
        if (format.exceedsLimit()) {
            throw new CompileException("a width or precision in the format of printf is above " + Format.MAX_FIELD);
        }
        String uses = format.argumentUses();
        List<Item> items = new ArrayList<>();
        for (int i = 1; i < arguments.size() && i <= uses.length(); i++) {
            items.add(item(arguments, i, uses.charAt(i - 1) == 's'));
        }
        return items;
    }

    /** Without the format to tell, whatever could be a string literal is taken for one. */
    private List<Item> itemsForAnyFormat(List<List<Instr>> arguments) throws CompileException {
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            items.add(item(arguments, i, context.isConstantPointer(i)));
        }
        return items;
    }

    private Item item(List<List<Instr>> arguments, int index, boolean string) throws CompileException {
        List<Instr> lanes = arguments.get(index);
        if (lanes.isEmpty() || lanes.getFirst().type() == Type.I1) {
            throw new CompileException("argument " + (index + 1) + " of printf has a type that cannot be printed");
        }
        if (!string) {
            return new Item(lanes, null);
        }
        if (lanes.size() != 1 || lanes.getFirst().type() != Type.I64) {
            throw new CompileException(
                    "argument " + (index + 1) + " of printf is for %s, and must point to constant or global memory");
        }
        String known = context.constantString(index);
        return new Item(lanes, known == null ? measure(lanes.getFirst()) : builder.i32(known.length()));
    }

    /** A string longer than the buffer counts as just that long, which fails the call all the same. */
    private Instr measure(Instr string) {
        Emitter.Loop loop = code.beginLoop(builder.i32(0));
        Instr inString = code.with(Op.NE, bytes(string).advance(loop.index(), 1).load(0), 0);
        code.continueWhile(loop, code.op(Op.AND, inString, code.with(Op.LT_S, loop.index(), PrintfBuffer.CAPACITY)));
        code.endLoop(loop, builder.i32(1));
        return loop.index();
    }

    private Instr sizeOf(Item item) {
        long words = (1L + item.lanes.size()) * RecordLayout.WORD;
        if (item.length == null) {
            return builder.i64(words);
        }
        Instr unrounded = code.with(Op.ADD, code.resize(item.length, Type.I64), words + RecordLayout.WORD - 1);
        return code.with(Op.AND, unrounded, -RecordLayout.WORD);
    }

    private void store(Item item, Instr address) {
        Pointer words = new Pointer(code, Space.GLOBAL, Cell.I64, address);
        for (int i = 0; i < item.lanes.size(); i++) {
            words.store(1 + i, word(item.lanes.get(i)));
        }
        if (item.length == null) {
            int kind = item.lanes.getFirst().type().isFloat() ? RecordLayout.REALS : RecordLayout.INTEGERS;
            storeHeader(address, kind, builder.i32(item.lanes.size()));
            return;
        }
        storeHeader(address, RecordLayout.STRING, item.length);
        Pointer text = bytes(code.with(Op.ADD, address, 2L * RecordLayout.WORD));
        Emitter.Loop loop = code.beginLoop(builder.i32(0));
        code.continueWhile(loop, code.op(Op.LT_S, loop.index(), item.length));
        Instr character = bytes(item.lanes.getFirst()).advance(loop.index(), 1).load(0);
        text.advance(loop.index(), 1).store(0, character);
        code.endLoop(loop, builder.i32(1));
    }

    private Instr word(Instr lane) {
        Instr widened = lane.type() == Type.F32 ? code.convert(Op.F_RESIZE, Type.F64, lane) : lane;
        return code.resize(code.bits(widened), Type.I64);
    }

    private void storeHeader(Instr address, int tag, Instr count) {
        Pointer header = new Pointer(code, Space.GLOBAL, Cell.I32, address);
        header.store(0, builder.i32(tag));
        header.store(1, count);
    }

    private Pointer bytes(Instr address) {
        return new Pointer(code, Space.GLOBAL, Cell.U8, address);
    }
}
