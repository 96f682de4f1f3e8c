package dev.heterodyne.ncube.link;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.assembly.Binding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definitions that some files export. */
final class Scope {
    /** A section, with the names that its file defines. */
    record Member(Section section, Map<String, Member> file, Scope scope) {}

    private final Map<String, Member> exported = new HashMap<>();

    Scope(List<List<Section>> files) throws CompileException {
        for (List<Section> sections : files) {
            Map<String, Member> file = new HashMap<>();
            for (Section section : sections) {
                Member member = new Member(section, file, this);
                Member earlier = file.put(section.name(), member);
                if (earlier != null) {
                    throw definedTwice(earlier.section, section);
                } else if (section.binding() != Binding.LOCAL) {
                    export(member);
                }
            }
        }
    }

    private void export(Member member) throws CompileException {
        Section section = member.section;
        Member earlier = exported.putIfAbsent(section.name(), member);
        if (earlier == null) {
            return;
        } else if (earlier.section.binding() == Binding.WEAK) {
            if (section.binding() == Binding.GLOBAL || section.size() > earlier.section.size()) {
                exported.put(section.name(), member);
            }
        } else if (section.binding() == Binding.GLOBAL) {
            throw definedTwice(earlier.section, section);
        }
    }

    private static CompileException definedTwice(Section first, Section second) {
        Location earlier = Row.find(first.rows(), 0).location();
        return error(
                second,
                0,
                "'" + second.name() + "' is defined twice" + (earlier.isKnown() ? ", first at " + earlier : ""));
    }

    static CompileException error(Section section, int offset, String cause) {
        Location location = Row.find(section.rows(), offset).location();
        return new CompileException((location.isKnown() ? location + ": " : "") + "error: " + cause + "\n");
    }

    @Nullable
    Member find(String name) {
        return exported.get(name);
    }
}
