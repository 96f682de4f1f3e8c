package dev.heterodyne.hsail.model;

import java.util.List;

/** An entry of a module or of a routine's body. */
public sealed interface Statement
        permits Instruction,
                Named,
                Statement.SourceLine,
                Statement.Pragma,
                Statement.ArgBlock,
                Statement.Comment,
                Statement.Extension,
                Statement.Control {
    /** A {@code loc} directive: where the instructions that follow came from. Both numbers are unsigned. */
    record SourceLine(String file, int line, int column) implements Statement {
        /** HSAIL has no line 0, so this stands for code that has no source. */
        public static final SourceLine NONE = new SourceLine("", 1, 1);

        public boolean isNone() {
            return file.isEmpty() && line == 1;
        }
    }

    /** Those that are ours are listed in {@link SideFact}. */
    record Pragma(List<Operand> operands) implements Statement {
        public String text(int index) {
            return ((Operand.Text) operands.get(index)).text();
        }

        public long number(int index) {
            return ((Operand.Constant) operands.get(index)).bits();
        }

        public Named named(int index) {
            return ((Operand.Reference) operands.get(index)).target();
        }
    }

    /** The braces around a call and its arguments. */
    enum ArgBlock implements Statement {
        START,
        END
    }

    /** One line that starts with two slashes, with a character for each byte. */
    record Comment(String text) implements Statement {}

    /** Names an extension that the module may use. */
    record Extension(String name) implements Statement {}

    /** A control directive. */
    record Control(ControlKind kind, List<Operand> operands) implements Statement {}
}
