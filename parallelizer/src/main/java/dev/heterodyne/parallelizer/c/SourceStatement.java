package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Stmt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement of the text, with what it became.
 *
 * @param replaceable whether the text from start to end is this statement and nothing else, which a macro can prevent
 * @param blocks the rows of statements directly inside it
 */
public record SourceStatement(
        Node node,
        int start,
        int end,
        boolean replaceable,
        Names names,
        List<Stmt> lowered,
        List<List<SourceStatement>> blocks) {
    /** Marks an opaque statement that can be copied into generated host code, as its site's syntax. */
    public record Verbatim(String text, @Nullable PointerSwap swap) {}

    public boolean isLoop() {
        return node.isLoop();
    }

    /** The names that it declares in the block around it. */
    public List<String> declaredNames() {
        return node.is("DeclStmt")
                ? node.children.stream().map(child -> child.get("name")).toList()
                : List.of();
    }

    public boolean isDeclaration() {
        return node.is("DeclStmt");
    }

    /** Whether it only declares scalars with constant values or none, and so may as well stand earlier. */
    public boolean isPlainDeclaration() {
        return isDeclaration()
                && node.children.stream().allMatch(child -> child.is("VarDecl") && Types.scalar(child.type()) != null)
                && node.all().stream().noneMatch(part -> part.is("DeclRefExpr"));
    }
}
