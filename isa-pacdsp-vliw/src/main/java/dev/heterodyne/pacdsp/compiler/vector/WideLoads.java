package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.pacdsp.compiler.loop.AddressForms;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Reads neighbouring cells of external memory two words at a time, and takes them apart in registers. The core stalls
 * for each such load whatever its width. Only bytes that lie between those of the program's own loads are read.
 */
public final class WideLoads {
    /** A hole of fewer bytes than this is read along with its neighbours. */
    private static final int LARGEST_HOLE = Integer.BYTES;

    /** One load, which is made when its bytes are first wanted. */
    private static final class Chunk {
        final int start;
        final int bytes;
        final List<Instr> words = new ArrayList<>(2);

        Chunk(int start, int bytes) {
            this.start = start;
            this.bytes = bytes;
        }
    }

    private final Builder out;

    private WideLoads(Builder out) {
        this.out = out;
    }

    /** The function's addresses have their {@link AddressForms form}. */
    public static void run(Function function) {
        for (Block block : function.blocks()) {
            WideLoads pass = new WideLoads(new Builder(function, block));
            List<Instr> stretch = new ArrayList<>();
            for (Instr instr : block.takeBody()) {
                stretch.add(instr);
                boolean harmless = Intrinsics.isPure(instr)
                        || instr.op() == Op.LOAD
                        || (instr.op() == Op.STORE && !Intrinsics.isExternal(instr));
                if (!harmless) {
                    pass.rewrite(stretch);
                    stretch.clear();
                }
            }
        }
    }

    private static boolean isCandidate(Instr instr) {
        return instr.op() == Op.LOAD && Intrinsics.isExternal(instr) && !Intrinsics.isGuard(instr.arg(0));
    }

    /** Nothing writes external memory within the stretch. */
    private void rewrite(List<Instr> stretch) {
        Map<Instr, List<Instr>> byBase = new HashMap<>();
        for (Instr instr : stretch) {
            if (isCandidate(instr)) {
                byBase.computeIfAbsent(AddressForms.baseOf(instr.arg(0)), _ -> new ArrayList<>())
                        .add(instr);
            }
        }
        Map<Instr, NavigableMap<Integer, Chunk>> covers = new HashMap<>();
        byBase.values().forEach(loads -> plan(loads, covers));
        for (Instr instr : stretch) {
            NavigableMap<Integer, Chunk> cover = covers.get(instr);
            if (cover == null) {
                out.block().append(instr);
            } else {
                out.setLocation(instr.location());
                boolean signed = instr.cell() == Cell.S8 || instr.cell() == Cell.S16;
                instr.replaceWith(
                        field(instr, cover, offsetOf(instr), instr.cell().bytes(), signed));
            }
        }
    }

    private static int offsetOf(Instr load) {
        return AddressForms.offsetOf(load.arg(0));
    }

    private static void plan(List<Instr> loads, Map<Instr, NavigableMap<Integer, Chunk>> covers) {
        loads.sort(Comparator.comparingInt(WideLoads::offsetOf));
        for (int first = 0, next = 0; first < loads.size(); first = next) {
            int start = offsetOf(loads.get(first));
            long end = start;
            for (; next < loads.size() && offsetOf(loads.get(next)) - end <= LARGEST_HOLE; next++) {
                end = Math.max(
                        end,
                        (long) offsetOf(loads.get(next))
                                + loads.get(next).cell().bytes());
            }
            NavigableMap<Integer, Chunk> cover = cover(start, (int) (end - start));
            if (cover.size() < next - first && end <= Integer.MAX_VALUE) {
                loads.subList(first, next).forEach(load -> covers.put(load, cover));
            }
        }
    }

    /** Keyed by the first byte that each chunk is needed for. The last may overlap the one before it. */
    private static NavigableMap<Integer, Chunk> cover(int start, int length) {
        NavigableMap<Integer, Chunk> cover = new TreeMap<>();
        for (int done = 0; done < length; ) {
            int left = length - done;
            int bytes =
                    Math.min(Math.min(Long.BYTES, Integer.highestOneBit(length)), Integer.highestOneBit(2 * left - 1));
            cover.put(start + done, new Chunk(start + Math.min(done, length - bytes), bytes));
            done += bytes;
        }
        return cover;
    }

    private Instr field(Instr load, NavigableMap<Integer, Chunk> cover, int offset, int bytes, boolean signed) {
        Chunk chunk = Objects.requireNonNull(cover.floorEntry(offset)).getValue();
        Instr word = wordsOf(chunk, load).get((offset - chunk.start) / Integer.BYTES);
        int lowest = (offset - chunk.start) % Integer.BYTES;
        int here = Math.min(chunk.bytes, Integer.BYTES) - lowest;
        if (here < bytes) {
            Instr above = field(load, cover, offset + here, bytes - here, signed);
            return out.op(
                    Op.OR,
                    Packed.field(out, word, lowest, here, false),
                    out.op(Op.SHL, above, out.i32(Byte.SIZE * here)));
        }
        return Packed.field(out, word, lowest, bytes, signed);
    }

    private List<Instr> wordsOf(Chunk chunk, Instr load) {
        if (chunk.words.isEmpty()) {
            Instr address = out.op(Op.ADD, AddressForms.baseOf(load.arg(0)), out.i32(chunk.start));
            Instr value = out.load(load.space(), Packed.cellOf(chunk.bytes), address);
            chunk.words.addAll(
                    chunk.bytes == Long.BYTES
                            ? List.of(out.call(Halves.LOW, value), out.call(Halves.HIGH, value))
                            : List.of(value));
        }
        return chunk.words;
    }
}
