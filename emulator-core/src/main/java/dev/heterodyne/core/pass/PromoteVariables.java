package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Turns a private variable into SSA values when it is only ever loaded and stored in whole words at fixed offsets.
 * Spill areas and the locals of unoptimised code are of this kind.
 */
final class PromoteVariables {
    /** One word of a variable. */
    private static final class Word {
        final Cell cell;
        int slot;

        Word(Cell cell) {
            this.cell = cell;
        }
    }

    private final Function function;

    /** The words, by offset, of each variable that has not been ruled out. */
    private final Map<Variable, NavigableMap<Long, Word>> candidates = new LinkedHashMap<>();

    private PromoteVariables(Function function) {
        this.function = function;
    }

    /** Returns whether there was any such variable. */
    static boolean run(Function function) {
        PromoteVariables pass = new PromoteVariables(function);
        for (Variable variable : function.variables()) {
            if (variable.space() == Space.PRIVATE) {
                pass.candidates.put(variable, new TreeMap<>());
            }
        }
        for (Block block : function.blocks()) {
            pass.examine(block.phis());
            pass.examine(block.body());
        }
        // A variable that is never named stays: machine code may be reaching it by its offset.
        for (Iterator<NavigableMap<Long, Word>> all = pass.candidates.values().iterator(); all.hasNext(); ) {
            if (all.next().isEmpty()) {
                all.remove();
            }
        }
        if (pass.candidates.isEmpty()) {
            return false;
        }
        pass.promote();
        return true;
    }

    private void examine(List<Instr> instrs) {
        for (int index = 0; index < instrs.size() && !candidates.isEmpty(); index++) {
            Instr instr = instrs.get(index);
            for (int i = 0; instr.op() != Op.LIFETIME && i < instr.argCount(); i++) {
                Variable variable = FixedAddress.variableOf(instr.arg(i));
                NavigableMap<Long, Word> words = candidates.get(variable);
                if (words != null && FixedAddress.variableOf(instr) == null && !(i == 0 && addWord(words, instr))) {
                    candidates.remove(variable);
                }
            }
        }
    }

    /** False if the instruction is no plain access of a word, or its word overlaps another. */
    private static boolean addWord(NavigableMap<Long, Word> words, Instr access) {
        if ((access.op() != Op.LOAD && access.op() != Op.STORE)
                || access.cell().bytes() < Integer.BYTES
                || !FixedAddress.isInside(access)) {
            return false;
        }
        long offset = FixedAddress.offsetOf(access.arg(0));
        int size = access.cell().bytes();
        Map.Entry<Long, Word> nearest = words.lowerEntry(offset + size);
        if (nearest == null || nearest.getKey() + nearest.getValue().cell.bytes() <= offset) {
            words.put(offset, new Word(access.cell()));
            return true;
        }
        return nearest.getKey() == offset && nearest.getValue().cell.bytes() == size;
    }

    private void promote() {
        for (NavigableMap<Long, Word> words : candidates.values()) {
            for (Word word : words.values()) {
                word.slot = function.newSlot(word.cell.type());
            }
        }
        for (Block block : function.blocks()) {
            Builder builder = new Builder(function, block);
            List<Instr> body = block.takeBody();
            for (Variable variable : block == function.entry() ? candidates.keySet() : Set.<Variable>of()) {
                forget(builder, variable);
            }
            for (Instr instr : body) {
                boolean names = instr.op().accessesMemory() || instr.op() == Op.LIFETIME;
                Variable variable = names ? FixedAddress.variableOf(instr.arg(0)) : null;
                NavigableMap<Long, Word> words = candidates.get(variable);
                if (variable == null || words == null) {
                    block.append(instr);
                } else if (instr.op() == Op.LIFETIME) {
                    forget(builder, variable);
                } else {
                    replace(builder, instr, Objects.requireNonNull(words.get(FixedAddress.offsetOf(instr.arg(0)))));
                }
            }
        }
        PromoteSlots.run(function);
        RemoveDeadCode.run(function);
        if (!function.keepsFaults()) {
            function.variables().removeAll(candidates.keySet());
        }
    }

    /** A checker is to see an unassigned word for what it is, so that is read from memory which nothing writes. */
    private void forget(Builder builder, Variable variable) {
        if (function.keepsFaults()) {
            Instr base = builder.addressOf(variable);
            for (Map.Entry<Long, Word> word :
                    Objects.requireNonNull(candidates.get(variable)).entrySet()) {
                Instr address = builder.op(Op.ADD, base, builder.constant(Type.I32, word.getKey()));
                builder.set(word.getValue().slot, builder.load(Space.PRIVATE, word.getValue().cell, address));
            }
        }
    }

    private static void replace(Builder builder, Instr access, Word word) {
        builder.setLocation(access.location());
        if (access.op() == Op.LOAD) {
            access.replaceWith(as(builder, access.type(), builder.get(word.slot)));
        } else {
            builder.set(word.slot, as(builder, word.cell.type(), access.arg(1)));
        }
    }

    private static Instr as(Builder builder, Type type, Instr value) {
        return value.type() == type ? value : builder.convert(Op.BITCAST, type, value);
    }
}
