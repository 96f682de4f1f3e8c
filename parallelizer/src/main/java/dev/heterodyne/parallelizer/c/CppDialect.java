package dev.heterodyne.parallelizer.c;

import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The edits that let a C++ compiler take a C file, as nvcc has to. */
public final class CppDialect {
    public static final String PROLOGUE = """
            #define restrict __restrict__
            #define register
            #define _Bool bool
            #define _Static_assert static_assert
            extern "C" {
            """;
    public static final String EPILOGUE = "\n} /* extern \"C\" */\n";

    private static final Pattern KEYWORD = Pattern.compile(
            "and|catch|class|compl|delete|explicit|export|friend|mutable"
                    + "|namespace|new|not|operator|or|private|protected|public|template|this|throw|try|typename|using|virtual|xor");
    /** What CUDA's headers declare at file scope, and programs often do too. */
    private static final Pattern TAKEN = Pattern.compile(
            "u?(min|max)|dim3|normf?|rsqrtf?|std|(u?(char|short|int|long)|float|double)[1-4]|(grid|block)Dim|warpSize");

    private final SourceFile source;
    private final Edits edits;

    private CppDialect(SourceFile source, Edits edits) {
        this.source = source;
        this.edits = edits;
    }

    /** Adds the edits, and refuses the program if it is not C++ even then. Returns how names are now spelled. */
    public static UnaryOperator<String> adapt(Program program, Edits edits) {
        var dialect = new CppDialect(program.source(), edits);
        Set<String> clashing = new HashSet<>(program.takenLibraryNames());
        for (Node node : program.unit().all()) {
            if (!node.begin.inSource()) {
                continue;
            }
            if (node.is("ImplicitCastExpr") && node.get("castKind").equals("BitCast")) {
                dialect.cast(node);
            } else if (node.is("FunctionDecl")) {
                dialect.parameters(node);
            }
            String name = node.kind().endsWith("Decl") ? node.get("name") : "";
            if (KEYWORD.matcher(name).matches()
                    || (node.parent == program.unit() && TAKEN.matcher(name).matches())) {
                clashing.add(name);
            }
        }
        for (SourceFile.Word word : program.source().words(0, Integer.MAX_VALUE)) {
            if (clashing.contains(word.text())) {
                edits.insertAfter(word.end(), "_");
            }
        }
        program.source().requireCpp(PROLOGUE, edits.applyTo(program.source().text()), EPILOGUE);
        return code -> renamed(code, clashing);
    }

    private static String renamed(String code, Set<String> clashing) {
        var edits = new Edits();
        SourceFile.words(code).stream()
                .filter(word -> clashing.contains(word.text()))
                .forEach(word -> edits.insertAfter(word.end(), "_"));
        return edits.applyTo(code);
    }

    /** C converts between pointers without being asked. */
    private void cast(Node conversion) {
        Node user = Objects.requireNonNull(conversion.parent);
        String type = conversion.get("type.qualType");
        boolean ownText = conversion.end.inSource()
                && user.begin.offset() < conversion.begin.offset()
                && user.children.stream()
                        .noneMatch(other -> other != conversion
                                && other.begin.inSource()
                                && other.end.offset() == conversion.begin.offset());
        if (!ownText || Types.unqualified(type).equals("void *") || user.is("CStyleCastExpr")) {

            return;
        }
        // These types cannot be spelled a second time. A parameter with a variable length becomes a void *.
        if (Types.hasVariableLength(type) || type.contains("(unnamed")) {
            if (!user.is("VarDecl")) {
                return;
            }
            type = "__typeof__(" + user.get("name") + ")";
        }
        boolean primary = !conversion.child(0).is("ConditionalOperator")
                && !conversion.child(0).is("BinaryOperator");
        edits.insertBefore(conversion.begin.offset(), "(" + type + ") " + (primary ? "" : "("));
        if (!primary) {
            edits.insertAfter(source.endOf(conversion), ")");
        }
    }

    /** C++ lets no parameter's type depend on another parameter, but GNU C++ allows a local of such a type. */
    private void parameters(Node function) {
        Set<String> earlier = new HashSet<>(Set.of("static", "*"));
        Node body = function.body();
        var locals = new StringBuilder();
        for (Node parameter : function.parameters()) {
            String name = parameter.get("name");
            String type = parameter.get("type.qualType");
            int start = parameter.begin.offset();
            int end = parameter.begin.inSource() ? Math.max(start, source.endOf(parameter)) : start;
            Collection<SourceFile.Word> words = source.words(start, end);
            boolean variable = words.stream()
                    .dropWhile(
                            word -> !parameter.end.fromMacro() && !word.text().equals("["))
                    .anyMatch(word -> earlier.contains(word.text())
                            || (word.text().equals("restrict") && !parameter.end.fromMacro()));
            if (variable && Types.isPointer(type) && start > function.begin.offset()) {
                if (Types.hasVariableLength(type)) {
                    edits.replace(start, end, "const void *" + (name.isEmpty() ? "" : "hd_given_" + name));
                    locals.append(" ")
                            .append(declarator(type, name))
                            .append(" = (__typeof__(" + name + ")) hd_given_" + name + ";");
                } else {
                    edits.replace(start, end, declarator(type, name));
                }
            }
            earlier.add(name);
        }
        if (body != null && !locals.isEmpty()) {
            edits.insertAfter(
                    source.words(body.begin.offset(), Integer.MAX_VALUE)
                            .iterator()
                            .next()
                            .end(),
                    locals.toString());
        }
    }

    private static String declarator(String pointerType, String name) {
        int close = pointerType.indexOf(')');
        return close < 0
                ? pointerType + " " + name
                : pointerType.substring(0, close) + " " + name + pointerType.substring(close);
    }
}
