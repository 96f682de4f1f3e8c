package dev.heterodyne.pacdsp.text;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.isa.CodeRules;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Slot;
import dev.heterodyne.pacdsp.text.Tokens.SyntaxError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Reads the assembly language that docs/pacdsp-instructions.md describes. */
public final class Assembler {
    static final int VERSION = 1;

    private static final int NO_REMARK = -1;
    private static final Map<String, Opcode> MNEMONICS = new HashMap<>();

    static {
        for (Opcode opcode : Opcode.ALL) {
            MNEMONICS.put(opcode.mnemonic(), opcode);
        }
    }

    /** An operation's place, and the remark that it names, which may be defined later. */
    private record Mention(int packet, Slot slot, int line, int remark) {}

    private final String file;
    private final Tokens tokens;
    private final Image image = new Image();
    private final Directives directives;
    private final List<Integer> lines = new ArrayList<>();
    private final List<Mention> mentions = new ArrayList<>();

    private Assembler(String file, String source) {
        this.file = file;
        tokens = new Tokens(source);
        directives = new Directives(tokens, image);
    }

    /** The result keeps every rule. A refusal names the file, the line and the cause. */
    public static Image assemble(String file, String source) throws BadCodeException {
        Image image;
        try {
            image = new Assembler(file, source).run();
        } catch (SyntaxError e) {
            throw new BadCodeException(file + ":" + e.line + ": " + e.getMessage());
        }
        String flaw = image.flaw();
        if (flaw != null) {
            throw new BadCodeException(file + ": " + flaw);
        }
        return image;
    }

    private Image run() {
        for (tokens.skipLineEnds(); !tokens.peek().isEmpty(); tokens.skipLineEnds()) {
            if (tokens.peek().equals("{")) {
                packet();
            } else if (tokens.peek().startsWith("\"") || Tokens.isWord(tokens.peek())) {
                labelOrDirective(tokens.name());
            } else {
                throw tokens.unexpected("a packet in braces, a label or a directive");
            }
        }
        directives.finish();
        attachRemarks();
        CodeRules.Fault fault = CodeRules.check(image.packets(), image.labels());
        if (fault != null) {
            throw new SyntaxError(lines.get(fault.packet()), "the packet " + fault.violation());
        }
        return image;
    }

    private void labelOrDirective(String name) {
        if (tokens.accept(":")) {
            directives.label(name);
        } else if (name.startsWith(".")) {
            directives.read(name.toLowerCase(Locale.ROOT));
        } else {
            throw tokens.error("'" + UserFiles.excerpt(name) + "' is no label, and operations stand in braces");
        }
    }

    private void packet() {
        lines.add(tokens.line());
        tokens.expect("{");
        Packet packet = Packet.NOP;
        int position = 0;
        do {
            if (position == Slot.ALL.size()) {
                throw tokens.error("the packet breaks the slot rule: it has more than five operations");
            }
            Slot slot = Slot.ALL.get(position++);
            tokens.skipLineEnds();
            if (!tokens.peek().equals("|") && !tokens.peek().equals("}") && !tokens.accept("NOP")) {
                int line = tokens.line();
                packet = packet.with(slot, operation());
                mentions.add(new Mention(
                        image.packets().size(), slot, line, tokens.accept("#") ? tokens.size() : NO_REMARK));
            }
            tokens.skipLineEnds();
        } while (tokens.accept("|"));
        if (!tokens.accept("}")) {
            throw tokens.unexpected("'|' or '}'");
        }
        image.packets().add(packet);
    }

    private Operation operation() {
        Register guard = Register.TRUE;
        boolean negated = false;
        if (tokens.accept("(")) {
            negated = tokens.accept("!");
            guard = Tokens.registerNamed(tokens.peek());
            if (guard == null) {
                throw tokens.unexpected("a predicate");
            }
            tokens.next();
            tokens.expect(")");
        }
        Opcode opcode = MNEMONICS.get(tokens.peek().toUpperCase(Locale.ROOT));
        if (opcode == null) {
            throw tokens.unexpected("an operation");
        }
        tokens.next();
        List<Operand> operands = new ArrayList<>();
        if (!tokens.atLineEnd() && !List.of("|", "}", "#").contains(tokens.peek())) {
            do {
                operands.add(operand());
            } while (tokens.accept(","));
        }
        return new Operation(opcode, guard, negated, operands, Remark.NONE);
    }

    private Operand operand() {
        Register register = Tokens.registerNamed(tokens.peek());
        if (register != null) {
            tokens.next();
            return register;
        } else if (tokens.atNumber()) {
            return new Operand.Constant(word());
        } else if (tokens.peek().startsWith("@") || tokens.peek().equals("^")) {
            boolean upper = tokens.accept("^");
            var variable = directives.variable();
            return directives.addressOf(variable, tokens.accept("+") || tokens.atNumber() ? word() : 0, upper);
        } else if (tokens.peek().startsWith("\"") || Tokens.isWord(tokens.peek())) {
            String name = tokens.name();
            Integer predefined = Directives.predefined(name);
            return predefined == null
                    ? new Operand.Label(name)
                    : new Operand.Constant(predefined + (tokens.accept("+") ? word() : 0));
        }
        throw tokens.unexpected("an operand");
    }

    private int word() {
        return (int) tokens.number(Integer.MIN_VALUE, 0xffff_ffffL);
    }

    /** Text that has no remarks at all is taken to be written by hand, and its own lines serve as the source's. */
    private void attachRemarks() {
        for (Mention mention : mentions) {
            Remark remark = mention.remark() != NO_REMARK
                    ? directives.remarks.get(mention.remark())
                    : directives.remarks.isEmpty() ? Remark.at(new Location(file, mention.line())) : Remark.NONE;
            if (remark == null) {
                throw new SyntaxError(mention.line(), "remark " + mention.remark() + " is not defined");
            }
            Packet packet = image.packets().get(mention.packet());
            Operation operation = Objects.requireNonNull(packet.at(mention.slot()));
            image.packets().set(mention.packet(), packet.with(mention.slot(), operation.with(remark)));
        }
    }
}
