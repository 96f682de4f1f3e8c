package dev.heterodyne.compiler.llvm;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One file of IR. Construction only notes where each definition starts, because most of the text is metadata and
 * functions that clang has already inlined, which nobody asks for.
 */
public final class LlvmModule {
    private final byte[] text;
    private final TypeReader types;
    private final Metadata metadata = new Metadata(this);
    private final Map<String, Symbol> symbols = new LinkedHashMap<>();
    private final Map<Integer, Integer> attributeGroups = new HashMap<>();

    /** Indexes text as LLVM prints it: one definition or instruction to a line. */
    public LlvmModule(byte[] text) {
        this.text = text;
        types = new TypeReader(text);
        for (Cursor in = cursor(0); !in.atEnd(); in.nextLine()) {
            if (text[in.position()] != ' ') {
                index(in);
            }
        }
    }

    private void index(Cursor in) {
        if (in.accept('!')) {
            if (in.atDigit()) {
                metadata.define(in.count(), in.position());
            }
        } else if (in.accept('%')) {
            String name = in.name();
            in.expect('=');
            in.expect("type");
            types.define(name, in.position());
        } else if (in.accept('@')) {
            String name = in.name();
            in.expect('=');
            if (!in.accept("external") && !in.accept("extern_weak") && !in.accept("appending")) {
                Symbol.Linkage linkage = linkage(in);
                int start = in.position();
                Symbol.Kind kind = isAlias(in) ? Symbol.Kind.ALIAS : Symbol.Kind.VARIABLE;
                symbols.put(name, new Symbol(this, name, kind, linkage, start));
            }
        } else if (in.accept("define")) {
            indexFunction(in);
        } else if (in.accept("target")) {
            types.plain |= in.skipPast("triple = \"i386-");
        } else if (in.accept("attributes")) {
            in.expect('#');
            attributeGroups.put(in.count(), in.position());
        }
    }

    private static boolean isAlias(Cursor in) {
        while (in.atLetter() && !in.accept("constant") && !in.accept("global")) {
            if (in.word().equals("alias")) {
                return true;
            }
        }
        return false;
    }

    private void indexFunction(Cursor in) {
        Symbol.Linkage linkage = linkage(in);
        int start = in.position();
        if (!in.skipPast("@")) {
            throw in.error("a function has no name");
        }
        int nameAt = in.position();
        String name = in.name();
        in.moveTo(start);
        boolean kernel = in.skipPast("spir_kernel ") && in.position() < nameAt;
        symbols.put(name, new Symbol(this, name, kernel ? Symbol.Kind.KERNEL : Symbol.Kind.FUNCTION, linkage, start));
    }

    private static Symbol.Linkage linkage(Cursor in) {
        if (in.accept("internal") || in.accept("private")) {
            return Symbol.Linkage.INTERNAL;
        } else if (in.accept("available_externally")) {
            return Symbol.Linkage.FALLBACK;
        }
        boolean weak = in.accept("weak")
                || in.accept("weak_odr")
                || in.accept("linkonce")
                || in.accept("linkonce_odr")
                || in.accept("common");
        return weak ? Symbol.Linkage.WEAK : Symbol.Linkage.EXTERNAL;
    }

    /** Its definitions, in the order of the text. */
    public Collection<Symbol> symbols() {
        return symbols.values();
    }

    public @Nullable Symbol symbol(String name) {
        return symbols.get(name);
    }

    public Metadata metadata() {
        return metadata;
    }

    TypeReader types() {
        return types;
    }

    Cursor cursor(int position) {
        return new Cursor(text, position);
    }

    boolean startsLine(int position) {
        return text[position - 1] == '\n';
    }

    boolean hasAttribute(int group, String attribute) {
        Integer position = attributeGroups.get(group);
        return position != null && cursor(position).skipPast(attribute);
    }
}
