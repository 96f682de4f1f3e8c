package dev.heterodyne.hsail.brig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import java.util.List;

/**
 * Our own section, which says where in its text each instruction stood. It holds words of 32 bits: the version, the
 * length of the file's name, that name padded to a word, and then each instruction's line.
 */
final class LineSection {
    static final String NAME = "heterodyne_lines";

    private static final int VERSION = 1;

    private LineSection() {}

    static Output write(HsailModule module) {
        byte[] file = module.file().getBytes(UTF_8);
        Output section =
                Output.section(NAME).u32(VERSION).u32(file.length).bytes(file).align(4);
        for (Instruction instruction : module.instructions()) {
            section.u32(instruction.line());
        }
        return section;
    }

    /** A tool may have changed the code and kept the section, so one that does not fit is passed over. */
    static HsailModule apply(byte[] file, HsailModule module) throws BadCodeException {
        Section section = Section.optional(file, NAME);
        if (section == null || section.size() - section.first() < 8 || section.u32(section.first()) != VERSION) {
            return module;
        }
        List<Instruction> instructions = module.instructions();
        long nameBytes = section.u32(section.first() + 4);
        long lines = section.first() + 8 + ((nameBytes + 3) & -4);
        if (lines + 4L * instructions.size() != section.size()) {
            return module;
        }
        for (int i = 0; i < instructions.size(); i++) {
            instructions.get(i).setLine((int) section.u32((int) lines + 4 * i));
        }
        return new HsailModule(
                module.header(),
                module.entries(),
                new String(section.copy(section.first() + 8, (int) nameBytes), UTF_8));
    }
}
