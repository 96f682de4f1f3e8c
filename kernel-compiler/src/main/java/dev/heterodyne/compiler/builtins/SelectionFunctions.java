package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that pick bits or lanes by a mask (OpenCL 1.2, sections 6.12.6 and 6.12.12). */
final class SelectionFunctions {
    private final Call call;
    private final Emitter code;
    private final Element element;

    SelectionFunctions(Call call) {
        this.call = call;
        this.code = call.code();
        this.element = call.element();
    }

    @Nullable
    List<Instr> lower() throws CompileException {
        return switch (call.name()) {
            case "any" -> combineTopBits(Op.OR);
            case "all" -> combineTopBits(Op.AND);
            case "select" -> select();
            case "bitselect" -> bitselect();
            case "shuffle" -> shuffle(call.lanes(0), 1);
            case "shuffle2" -> shuffle(concatenate(call.lanes(0), call.lanes(1, element)), 2);
            default -> null;
        };
    }

    private List<Instr> combineTopBits(Op op) throws CompileException {
        call.require(element.isInteger());
        List<Instr> lanes = call.lanes(0);
        Instr combined = lanes.getFirst();
        for (Instr lane : lanes.subList(1, lanes.size())) {
            combined = code.op(op, combined, lane);
        }
        Instr top = code.resize(code.with(Op.SHR_U, combined, element.bits() - 1), Type.I32);
        return List.of(code.with(Op.AND, top, 1));
    }

    private List<Instr> select() throws CompileException {
        Element maskElement = call.parameter(2).element();
        call.require(maskElement.isInteger() && call.parameter(1).element() == element);
        List<Instr> result = new ArrayList<>();
        for (int i = 0; i < call.width(); i++) {
            Instr mask = call.lane(2, i);
            if (maskElement.isNarrow()) {
                mask = code.with(Op.SHL, mask, Integer.SIZE - maskElement.bits());
            }
            Instr second = call.width() == 1 ? code.with(Op.NE, mask, 0) : code.isNegative(mask);
            result.add(code.zeroExtend(code.select(second, call.lane(1, i), call.lane(0, i)), element));
        }
        return result;
    }

    private List<Instr> bitselect() throws CompileException {
        call.require(call.parameter(1).element() == element && call.parameter(2).element() == element);
        List<Instr> result = new ArrayList<>();
        for (int i = 0; i < call.width(); i++) {
            Instr first = code.bits(call.lane(0, i));
            Instr differing = code.op(Op.XOR, first, code.bits(call.lane(1, i)));
            Instr mixed = code.op(Op.XOR, first, code.op(Op.AND, differing, code.bits(call.lane(2, i))));
            result.add(code.fromBits(code.zeroExtend(mixed, element), element.type()));
        }
        return result;
    }

    private List<Instr> shuffle(List<Instr> source, int maskIndex) throws CompileException {
        call.require(call.parameter(maskIndex).element().isInteger() && Integer.bitCount(source.size()) == 1);
        List<Instr> result = new ArrayList<>();
        for (Instr index : call.lanes(maskIndex)) {
            result.add(code.zeroExtend(pick(source, index), element));
        }
        return result;
    }

    /** Each bit of the index halves the candidates. */
    private Instr pick(List<Instr> source, Instr index) {
        if (index.isConstant()) {
            return source.get((int) index.immediate() & (source.size() - 1));
        }
        Instr low = code.resize(index, Type.I32);
        Instr[] candidates = source.toArray(new Instr[0]);
        for (int half = candidates.length / 2; half > 0; half /= 2) {
            Instr upper = code.with(Op.NE, code.with(Op.AND, low, half), 0);
            for (int i = 0; i < half; i++) {
                candidates[i] = code.select(upper, candidates[i + half], candidates[i]);
            }
        }
        return candidates[0];
    }

    private static List<Instr> concatenate(List<Instr> first, List<Instr> second) {
        List<Instr> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
