package dev.heterodyne.pacdsp.isa;

import java.util.Locale;

/** What code must keep to. The core has no interlocks, so the assembler and the decoder refuse what breaks these. */
public enum Rule {
    OPERAND("Operands fit their roles: a pair starts at an even register, and a field lies within the word"),
    SLOT("An operation stands in a slot whose unit has it, and names only registers that this unit can reach"),
    BANK("In a packet, each ping-pong bank is read by at most one unit, and written by at most one"),
    WRITE("A packet writes a register once, unless two guards are each other's complement"),
    TRANSFER("A packet has one BDT if it has any BDR, and no more. DEX is in both clusters or in neither."
            + " BDT and DEX take no guard"),
    LATENCY("On every path, a result lands before its register is read, and before a later result lands in it."
            + " All results land before the target of BR or BLR issues"),
    DELAY_SLOT("A branch is followed by five packets, none of which has a branch or a label"),
    SYNCHRONISATION("A system or atomic operation is not in a delay slot, and shares its packet with no branch,"
            + " access or other such operation");

    /** A broken rule. */
    public record Violation(Rule rule, String cause) {
        @Override
        public String toString() {
            return "breaks the " + rule.title() + " rule: " + cause;
        }
    }

    private final String text;

    Rule(String text) {
        this.text = text;
    }

    public String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public String text() {
        return text;
    }

    Violation because(String cause) {
        return new Violation(this, cause);
    }
}
