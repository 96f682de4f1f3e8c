package dev.heterodyne.hsail.valid;

import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import org.jspecify.annotations.Nullable;

/** Checks a module's pragmas in order, and those of the side table against what they describe. */
final class PragmaRules {
    private boolean versioned;

    void check(Statement.Pragma pragma, boolean inRoutine) throws Invalid {
        for (Operand operand : pragma.operands()) {
            if (operand instanceof Operand.Register) {
                Invalid.unless(inRoutine, "only a pragma in a kernel or function can name a register");
            } else if (!(operand instanceof Operand.Text
                    || operand instanceof Operand.Reference
                    || operand instanceof Operand.WaveSize)) {
                VariableRules.checkConstant(operand);
            }
        }
        if (!SideFact.claims(pragma)) {
            return;
        }
        SideFact fact = SideFact.of(pragma);
        if (fact == null || (!versioned && fact != SideFact.VERSION)) {
            throw new Invalid("this pragma is no fact of the side table, or comes before the table's version");
        }
        if (!isWellFormed(fact, pragma, shape(pragma).substring(1))) {
            throw new Invalid("pragma \"" + pragma.text(0) + "\" has operands that it cannot have");
        }
        if (fact == SideFact.VERSION && pragma.number(1) != SideFact.CURRENT_VERSION) {
            throw new Invalid("the side table has version " + pragma.number(1) + ", and only "
                    + SideFact.CURRENT_VERSION + " is known");
        }
        versioned = true;
    }

    /** A letter for each operand: text, number, variable, routine, label, or a question mark. */
    private static String shape(Statement.Pragma pragma) {
        var shape = new StringBuilder();
        for (Operand operand : pragma.operands()) {
            if (operand instanceof Operand.Reference reference) {
                Named target = reference.target();
                shape.append(target instanceof Symbol ? 'v' : target instanceof Routine ? 'r' : 'l');
            } else {
                shape.append(operand instanceof Operand.Text ? 't' : operand instanceof Operand.Constant ? 'n' : '?');
            }
        }
        return shape.toString();
    }

    private static boolean isWellFormed(SideFact fact, Statement.Pragma pragma, String shape) {
        return switch (fact) {
            case VERSION -> shape.equals("n");
            case NOTE -> shape.replace("t", "").isEmpty();
            case NAME -> shape.equals("vt") || shape.equals("rt");
            case POINTEE -> shape.equals("vt") && isPointer((Symbol) pragma.named(1), Segment.spelled(pragma.text(2)));
            case LAYOUT ->
                shape.equals("vnn") && isLayout((Symbol) pragma.named(1), pragma.number(2), pragma.number(3));
            case RELOCATION ->
                shape.equals("vnvn")
                        && holdsAddress((Symbol) pragma.named(1), pragma.number(2))
                        && ((Symbol) pragma.named(3)).segment().isStatic();
            case ROLE -> shape.equals("n") && pragma.number(1) >= 0 && pragma.number(1) < SideFact.ROLES.size();
            case LIFETIME -> shape.equals("vn") && ((Symbol) pragma.named(1)).segment() == Segment.PRIVATE;
            case BARRIER -> shape.equals("n") && pragma.number(1) >= 0 && pragma.number(1) <= Integer.MAX_VALUE;
        };
    }

    private static boolean isPointer(Symbol argument, @Nullable Segment pointee) {
        return argument.segment() == Segment.KERNARG
                && pointee != null
                && pointee != Segment.FLAT
                && pointee.isAddressable()
                && argument.bytes() == pointee.addressType().bytes();
    }

    private static boolean isLayout(Symbol symbol, long size, long alignment) {
        boolean standsForEmpty = size == 0 && symbol.bytes() == 1 && symbol.initializer() == null;
        return symbol.segment().isAddressable()
                && !symbol.isDeclaration()
                && (size == symbol.bytes() || standsForEmpty)
                && Long.bitCount(alignment) == 1
                && alignment >= symbol.alignment()
                && alignment <= SideFact.MAX_ALIGNMENT;
    }

    private static boolean holdsAddress(Symbol holder, long offset) {
        return holder.segment().isStatic()
                && !holder.isDeclaration()
                && offset >= 0
                && offset <= holder.bytes() - Long.BYTES;
    }
}
