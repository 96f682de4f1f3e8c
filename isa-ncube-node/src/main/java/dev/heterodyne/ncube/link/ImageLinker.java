package dev.heterodyne.ncube.link;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.ncube.assembly.Binding;
import dev.heterodyne.ncube.assembly.Definition;
import dev.heterodyne.ncube.assembly.Statement;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import dev.heterodyne.ncube.link.Scope.Member;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lays out what can be reached from an entry point. A program and the libraries each look among their own names first, so
 * a program that has its own {@code time} or {@code index} does not break a library.
 */
public final class ImageLinker {
    /** With a number, the name of a function that is just that TRAP. */
    private static final String TRAP_PREFIX = "__trap_";

    private static final String HEAP_START = "__heap_start";
    private static final int HEAP_ALIGNMENT = 16;

    private final Scope program;
    private final Scope libraries;
    private final Map<String, Member> provided = new HashMap<>();
    private final List<Member> reached = new ArrayList<>();
    private final IdentityHashMap<Member, List<Member>> targets = new IdentityHashMap<>();
    private final IdentityHashMap<Member, Integer> addresses = new IdentityHashMap<>();

    private ImageLinker(List<List<Section>> files, List<Library> libraries) throws CompileException {
        program = new Scope(files);
        this.libraries = new Scope(
                libraries.stream().flatMap(library -> library.files().stream()).toList());
    }

    /**
     * Links a program's files.
     *
     * @param roots the function to start at, and any other names that the image is to have
     */
    public static Image link(
            List<List<Section>> files, List<Library> libraries, List<String> roots, List<List<String>> notes)
            throws CompileException {
        ImageLinker linker = new ImageLinker(files, libraries);
        for (String root : roots) {
            Member member = linker.find(linker.program, root);
            if (member == null) {
                throw new CompileException("error: '" + root + "' is not defined\n");
            }
            linker.reach(member);
        }
        for (int i = 0; i < linker.reached.size(); i++) {
            linker.resolve(linker.reached.get(i));
        }
        return linker.layOut(notes);
    }

    private void reach(Member member) {
        if (targets.putIfAbsent(member, new ArrayList<>()) == null) {
            reached.add(member);
        }
    }

    private void resolve(Member user) throws CompileException {
        for (Section.Relocation relocation : user.section().relocations()) {
            String name = relocation.symbol();
            Member own = user.file().get(name);
            Member target = own != null && own.section().binding() == Binding.LOCAL ? own : find(user.scope(), name);
            if (target == null) {
                throw Scope.error(
                        user.section(),
                        relocation.offset(),
                        name.equals("main")
                                ? "the program has no function 'main'"
                                : "'" + name + "' is used but not defined");
            }
            Objects.requireNonNull(targets.get(user)).add(target);
            reach(target);
        }
    }

    private @Nullable Member find(Scope first, String name) throws CompileException {
        Member member = first.find(name);
        member = member != null ? member : (first == program ? libraries : program).find(name);
        return member != null ? member : provide(name);
    }

    private @Nullable Member provide(String name) throws CompileException {
        boolean isTrap = name.matches(TRAP_PREFIX + "(1?\\d?\\d|2[0-4]\\d|25[0-5])");
        if (!provided.containsKey(name) && (isTrap || name.equals(HEAP_START))) {
            List<Statement> body = isTrap ? trap(Integer.parseInt(name.substring(TRAP_PREFIX.length()))) : List.of();
            Definition definition = new Definition(name, Binding.GLOBAL, isTrap, isTrap ? 1 : HEAP_ALIGNMENT, body);
            provided.put(
                    name, new Member(Assembler.assemble(List.of(definition)).getFirst(), Map.of(), libraries));
        }
        return provided.get(name);
    }

    private static List<Statement> trap(int number) {
        return List.of(
                new Statement.Code(new Instruction(Opcode.of(Operation.TRAP), Operand.constant((byte) number))),
                new Statement.Code(new Instruction(Opcode.of(Operation.RET))));
    }

    private Image layOut(List<List<String>> notes) throws CompileException {
        List<Member> functions = new ArrayList<>();
        List<Member> written = new ArrayList<>();
        List<Member> zeroed = new ArrayList<>();
        for (Member member : reached) {
            Section section = member.section();
            (section.isFunction() ? functions : section.bytes().length > 0 ? written : zeroed).add(member);
        }
        // Small variables then share the few pages that every node touches.
        zeroed.sort(Comparator.comparingInt(member -> member.section().name().equals(HEAP_START)
                ? Integer.MAX_VALUE
                : member.section().size()));
        long textEnd = place(functions, Image.TEXT_START);
        long writtenEnd = place(written, Image.DATA_START);
        long dataEnd = place(zeroed, writtenEnd);
        if (dataEnd >= Image.TEXT_START || textEnd - Image.TEXT_START > 1 << 30) {
            throw new CompileException("error: the program does not fit in a node's 2 GiB of addresses\n");
        }
        List<Row> rows = new ArrayList<>();
        for (Member function : functions) {
            for (Row row : function.section().rows()) {
                int start = (int) (addressOf(function) - Image.TEXT_START);
                rows.add(new Row(start + row.offset(), row.location(), row.frameBytes()));
            }
        }
        return new Image(
                contents(functions, Image.TEXT_START, textEnd),
                contents(written, Image.DATA_START, writtenEnd),
                (int) dataEnd,
                reached.stream()
                        .map(member -> new Image.Symbol(member.section().name(), addressOf(member)))
                        .toList(),
                rows,
                notes);
    }

    private long place(List<Member> members, long start) {
        long end = start;
        for (Member member : members) {
            int alignment = member.section().alignment();
            end = Math.ceilDiv(end, alignment) * alignment;
            addresses.put(member, (int) end);
            end += member.section().size();
        }
        return end;
    }

    private int addressOf(Member member) {
        return Objects.requireNonNull(addresses.get(member));
    }

    private byte[] contents(List<Member> members, long start, long end) {
        ByteBuffer out = ByteBuffer.allocate((int) (end - start)).order(ByteOrder.LITTLE_ENDIAN);
        for (Member member : members) {
            int offset = (int) (addressOf(member) - start);
            out.put(offset, member.section().bytes());
            Iterator<Member> target =
                    Objects.requireNonNull(targets.get(member)).iterator();
            for (Section.Relocation relocation : member.section().relocations()) {
                int at = offset + relocation.offset();
                out.putInt(at, out.getInt(at) + addressOf(target.next()));
            }
        }
        return out.array();
    }
}
