package dev.heterodyne.parallelizer.c;

import java.util.List;

/**
 * How the host program reaches a variable.
 *
 * @param pieces the text before, between and after the subscripts
 * @param sized whether the variable is a whole array that is declared with its size
 */
public record Home(Root root, List<String> pieces, Layout layout, boolean sized) {
    public enum Layout {
        /** One block of memory, in which the elements may be members of structures. */
        BLOCK,
        /** Such a block for each value of the first subscript. */
        ROWS,
        /** Anything else, such as pointers to rows of pointers. */
        SCATTERED
    }

    public String spell(List<String> subscripts) {
        var text = new StringBuilder(pieces.getFirst());
        for (int i = 0; i < subscripts.size(); i++) {
            text.append(subscripts.get(i)).append(pieces.get(i + 1));
        }
        return text.toString();
    }

    /** What the last subscript selects: the element, or the structure that it is a member of. */
    public String spellCell() {
        return String.join("0", pieces.subList(0, pieces.size() - 1)) + "0]";
    }
}
