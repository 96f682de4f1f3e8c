package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.pacdsp.compiler.loop.AddressForms;
import dev.heterodyne.pacdsp.compiler.lower.Idioms;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns the absolute differences of four neighbouring pairs of bytes, where one sum has them all, into SAA.Q. */
public final class AbsoluteDifferences {
    /** Where the two bytes of a term come from, but for the first one's offset. */
    private record Rows(Space firstSpace, Instr first, Space secondSpace, Instr second, int distance) {}

    private final Builder out;

    /** The sums that are only part of a larger one. */
    private final Set<Instr> partial;

    /** The loads since memory was last written, which may be made again. */
    private final Set<Instr> fresh = new HashSet<>();

    private AbsoluteDifferences(Builder out, Set<Instr> partial) {
        this.out = out;
        this.partial = partial;
    }

    /** The function's addresses have their {@link AddressForms form}. */
    public static void run(Function function) {
        int[] uses = new int[function.instrLimit()];
        Set<Instr> partial = new HashSet<>();
        for (Block block : function.blocks()) {
            for (Instr user :
                    Stream.concat(block.phis().stream(), block.body().stream()).toList()) {
                for (Instr arg : user.args()) {
                    uses[arg.id()]++;
                    if (user.op() == Op.ADD && arg.op() == Op.ADD && arg.block() == block) {
                        partial.add(arg);
                    }
                }
            }
        }
        partial.removeIf(sum -> uses[sum.id()] > 1);
        for (Block block : function.blocks()) {
            AbsoluteDifferences pass = new AbsoluteDifferences(new Builder(function, block), partial);
            block.takeBody().forEach(pass::visit);
        }
    }

    private void visit(Instr instr) {
        if (instr.op() == Op.LOAD && instr.cell() == Cell.U8 && !Intrinsics.isGuard(instr.arg(0))) {
            fresh.add(instr);
        } else if (instr.op() != Op.LOAD && !Intrinsics.isPure(instr)) {
            fresh.clear();
        } else if (instr.op() == Op.ADD
                && !partial.contains(instr)
                && fresh.size() >= 2 * Integer.BYTES
                && rewrite(instr)) {
            return;
        }
        out.block().append(instr);
    }

    private boolean rewrite(Instr sum) {
        List<Instr> others = new ArrayList<>();
        Map<Rows, NavigableMap<Integer, Instr>> terms = new LinkedHashMap<>();
        Deque<Instr> work = new ArrayDeque<>(List.of(sum.args()));
        while (!work.isEmpty()) {
            Instr term = work.removeFirst();
            if (partial.contains(term)) {
                Collections.addAll(work, term.args());
            } else if (!file(term, terms)) {
                others.add(term);
            }
        }
        Map<Rows, List<Integer>> words = new LinkedHashMap<>();
        terms.forEach((rows, byOffset) -> {
            while (!byOffset.isEmpty()) {
                int offset = byOffset.firstKey();
                Map<Integer, Instr> word = byOffset.headMap(offset + Integer.BYTES);
                if (word.size() == Integer.BYTES) {
                    word.clear();
                    words.computeIfAbsent(rows, _ -> new ArrayList<>()).add(offset);
                } else {
                    others.add(byOffset.pollFirstEntry().getValue());
                }
            }
        });
        if (!words.isEmpty()) {
            out.setLocation(sum.location());
            sum.replaceWith(accumulate(
                    others.stream().reduce((a, b) -> out.op(Op.ADD, a, b)).orElse(out.i32(0)), words));
        }
        return !words.isEmpty();
    }

    private boolean file(Instr term, Map<Rows, NavigableMap<Integer, Instr>> terms) {
        Instr difference = Idioms.magnitudeOf(term);
        if (difference == null || difference.op() != Op.SUB || !fresh.containsAll(List.of(difference.args()))) {
            return false;
        }
        Instr a = difference.arg(0);
        Instr b = difference.arg(1);
        int offset = AddressForms.offsetOf(a.arg(0));
        Rows rows = new Rows(
                a.space(),
                AddressForms.baseOf(a.arg(0)),
                b.space(),
                AddressForms.baseOf(b.arg(0)),
                AddressForms.offsetOf(b.arg(0)) - offset);
        return terms.computeIfAbsent(rows, _ -> new TreeMap<>()).putIfAbsent(offset, term) == null;
    }

    private Instr accumulate(Instr start, Map<Rows, List<Integer>> words) {
        Instr total = start;
        for (Map.Entry<Rows, List<Integer>> entry : words.entrySet()) {
            Rows rows = entry.getKey();
            for (int offset : entry.getValue()) {
                Instr a = out.load(rows.firstSpace, Cell.I32, out.op(Op.ADD, rows.first, out.i32(offset)));
                Instr b = out.load(
                        rows.secondSpace, Cell.I32, out.op(Op.ADD, rows.second, out.i32(offset + rows.distance)));
                total = Intrinsics.emit(out, Opcode.SAA_Q, total, a, b);
            }
        }
        return total;
    }
}
