package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsa.BadCodeException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an image of kernels holds beside its code, as rows of its notes. The first row has the version.
 *
 * @param data the variables that live in shared memory, their relocations, and the compiler's own notes
 */
record KernelTable(Program data, List<Kernel> kernels) {
    private static final List<String> HEADER = List.of("ncube-kernels", "1");

    /** An argument that points into shared memory. */
    record Pointer(String name, int offset) {}

    /** @param itemBytes what each work-item keeps across barriers */
    record Kernel(
            String name, int kernargBytes, int groupBytes, int privateBytes, int itemBytes, List<Pointer> pointers) {}

    List<List<String>> toNotes() {
        List<List<String>> rows = new ArrayList<>(List.of(HEADER));
        for (Variable variable : data.variables()) {
            byte[] bytes = variable.initializer();
            String contents = bytes == null ? "" : Base64.getEncoder().encodeToString(bytes);
            String tag = variable.space() == Space.GLOBAL ? "variable" : "constant";
            rows.add(row(tag, variable.name(), variable.size(), variable.alignment(), contents));
        }
        for (Program.Relocation relocation : data.relocations()) {
            int holder = data.variables().indexOf(relocation.holder());
            int target = data.variables().indexOf(relocation.target());
            rows.add(row("relocation", holder, relocation.offset(), target, relocation.addend()));
        }
        for (Kernel kernel : kernels) {
            rows.add(row(
                    "kernel",
                    kernel.name,
                    kernel.kernargBytes,
                    kernel.groupBytes,
                    kernel.privateBytes,
                    kernel.itemBytes));
            kernel.pointers.forEach(pointer -> rows.add(row("pointer", pointer.name, pointer.offset)));
        }
        for (List<String> note : data.notes()) {
            rows.add(Stream.concat(Stream.of("note"), note.stream()).toList());
        }
        return rows;
    }

    private static List<String> row(Object... words) {
        return Stream.of(words).map(String::valueOf).toList();
    }

    static boolean isIn(List<List<String>> notes) {
        return !notes.isEmpty() && notes.getFirst().indexOf(HEADER.getFirst()) == 0;
    }

    static KernelTable read(List<List<String>> notes) throws BadCodeException {
        if (!isIn(notes)) {
            throw new BadCodeException("the image is a program for run --nodes, and has no kernels");
        } else if (!notes.getFirst().equals(HEADER)) {
            throw new BadCodeException("the image's table of kernels has a version that this release does not read");
        }
        var table = new KernelTable(new Program(), new ArrayList<>());
        try {
            notes.subList(1, notes.size()).forEach(table::add);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadCodeException("the image's table of kernels is damaged");
        }
        return table;
    }

    private void add(List<String> row) {
        switch (row.get(0)) {
            case "variable" -> addVariable(row, Space.GLOBAL);
            case "constant" -> addVariable(row, Space.READONLY);
            case "relocation" -> {
                Variable holder = data.variables().get(count(row, 1));
                Variable target = data.variables().get(count(row, 3));
                require(count(row, 2) <= holder.size() - Long.BYTES);
                data.relocations()
                        .add(new Program.Relocation(holder, count(row, 2), target, Long.parseLong(row.get(4))));
            }
            case "kernel" ->
                kernels.add(new Kernel(
                        row.get(1), count(row, 2), count(row, 3), count(row, 4), count(row, 5), new ArrayList<>()));
            case "pointer" -> {
                Kernel kernel = kernels.get(kernels.size() - 1);
                require(count(row, 2) <= kernel.kernargBytes - Long.BYTES);
                kernel.pointers.add(new Pointer(row.get(1), count(row, 2)));
            }
            case "note" -> data.notes().add(row.subList(1, row.size()));
            default -> require(false);
        }
    }

    private void addVariable(List<String> row, Space space) {
        var variable = new Variable(row.get(1), space, Long.parseLong(row.get(2)), count(row, 3));
        byte[] contents = Base64.getDecoder().decode(row.get(4));
        require(variable.size() >= 0 && Integer.bitCount(variable.alignment()) == 1);
        require(contents.length == 0 || contents.length == variable.size());
        if (contents.length > 0) {
            variable.setInitializer(contents);
        }
        data.variables().add(variable);
    }

    private static int count(List<String> row, int index) {
        int count = Integer.parseInt(row.get(index));
        require(count >= 0);
        return count;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }
}
