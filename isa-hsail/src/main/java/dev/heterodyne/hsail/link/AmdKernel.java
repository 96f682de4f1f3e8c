package dev.heterodyne.hsail.link;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.KernelSignature.Kind;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.ControlKind;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An OpenCL kernel from AMD's compiler. Six hidden arguments come before the user's, and "AMD RTI" pragmas say which of
 * those are pointers. Each is a row of fields with colons between them.
 */
public final class AmdKernel {
    private static final int HIDDEN = KernelSignature.HIDDEN_BYTES / Long.BYTES;

    /** In a row {@code pointer:NAME:TYPE:1:1:OFFSET:SPACE:...}. */
    private static final int SPACE_FIELD = 6;

    private final Routine kernel;

    /** By their first two fields. */
    private final Map<String, List<String>> rows = new HashMap<>();

    private boolean described;

    private AmdKernel(Routine kernel) {
        this.kernel = kernel;
        for (Statement statement : kernel.body()) {
            if (statement instanceof Statement.Pragma pragma
                    && pragma.operands().size() == 2
                    && pragma.operands().getFirst() instanceof Operand.Text tag
                    && tag.text().equals("AMD RTI")
                    && pragma.operands().getLast() instanceof Operand.Text text) {
                List<String> fields = List.of(text.text().split(":", -1));
                described = true;
                if (fields.size() > 1) {
                    rows.put(fields.get(0) + ":" + fields.get(1), fields);
                }
            }
        }
    }

    private static boolean isOne(Routine routine) {
        return routine.isKernel()
                && routine.inputs().size() >= HIDDEN
                && routine.inputs().getFirst().name().replace('.', '_').equals("%__global_offset_0")
                && routine.inputs().subList(0, HIDDEN).stream()
                        .allMatch(input -> input.bytes() == Long.BYTES && input.alignment() == Long.BYTES);
    }

    /** Where its pointer arguments point, so that accesses can be held to their buffers. Empty for any other routine. */
    static Map<Named, Segment> pointees(Routine routine) {
        Map<Named, Segment> pointees = new HashMap<>();
        if (isOne(routine)) {
            var kernel = new AmdKernel(routine);
            for (Symbol input : kernel.users()) {
                Kind kind = kernel.described ? kernel.kindOf(input) : Kind.VALUE;
                if (kind != Kind.VALUE && input.bytes() == (kind == Kind.LOCAL ? Integer.BYTES : Long.BYTES)) {
                    pointees.put(input, kind == Kind.LOCAL ? Segment.GROUP : Segment.GLOBAL);
                }
            }
        }
        return pointees;
    }

    /** The side table that our own compiler would have written for the program's OpenCL kernels. */
    public static List<List<String>> notes(Linkage program) throws BadCodeException {
        List<KernelSignature> signatures = new ArrayList<>();
        for (Footprint footprint : program.kernels()) {
            if (isOne(footprint.kernel())) {
                signatures.add(new AmdKernel(footprint.kernel()).signature(footprint));
            }
        }
        return signatures.isEmpty() ? List.of() : new ProgramInfo(signatures, List.of(), 0).toNotes();
    }

    private List<Symbol> users() {
        return kernel.inputs().subList(HIDDEN, kernel.inputs().size());
    }

    private List<String> row(String kind, Symbol input) {
        return rows.getOrDefault(kind + ":" + input.name().substring(1), List.of());
    }

    /** Without pragmas, nothing tells a pointer from a ulong, and a pointer is far more likely. */
    private Kind kindOf(Symbol input) {
        List<String> row = row("pointer", input);
        if (row.size() <= SPACE_FIELD) {
            return !described && input.type() == DataType.U64 && !input.isArray() ? Kind.GLOBAL : Kind.VALUE;
        }
        return switch (row.get(SPACE_FIELD)) {
            case "l", "hl" -> Kind.LOCAL;
            case "c", "hc" -> Kind.CONSTANT;
            default -> Kind.GLOBAL;
        };
    }

    private KernelSignature signature(Footprint footprint) throws BadCodeException {
        refuse(rows.keySet().stream().anyMatch(key -> key.startsWith("printf_fmt:")), "printf");
        refuse(rows.containsKey("enqueue_kernel:1"), "device enqueue");
        List<KernelSignature.Argument> arguments = new ArrayList<>();
        long end = KernelSignature.HIDDEN_BYTES;
        for (Symbol input : users()) {
            int index = HIDDEN + arguments.size();
            String type = rows.getOrDefault(
                            "reflection:" + index, List.of(input.type().spelling()))
                    .getLast();
            refuse(input.type().isImageOrSampler() || !row("sampler", input).isEmpty(), "an image or a sampler");
            refuse(!row("queue", input).isEmpty() || type.startsWith("pipe"), "a queue or a pipe");
            refuse(
                    row("value", input).contains("struct") && !input.isArray(),
                    "a structure that is passed by reference");
            long offset = (end + input.alignment() - 1) & -input.alignment();
            Kind kind = kindOf(input);
            arguments.add(new KernelSignature.Argument(
                    input.name().substring(1),
                    type,
                    rows.containsKey("constarg:" + index) ? "const" : "",
                    kind,
                    (int) offset,
                    kind == Kind.LOCAL ? Integer.BYTES : (int) input.bytes()));
            end = offset + input.bytes();
        }
        return new KernelSignature(
                kernel.plainName(),
                arguments,
                footprint.control(ControlKind.REQUIREDWORKGROUPSIZE).stream()
                        .map(Long::intValue)
                        .toList(),
                "",
                false,
                true);
    }

    private void refuse(boolean uses, String what) throws BadCodeException {
        if (uses) {
            throw new BadCodeException("kernel " + kernel.plainName() + " has " + what
                    + " in the form of AMD's runtime, which is not supported");
        }
    }
}
