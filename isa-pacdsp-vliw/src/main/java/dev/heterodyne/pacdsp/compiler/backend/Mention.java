package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Role;

/** One use of a register by an operation. */
final class Mention {
    Reg reg;
    final Role role;

    /** Whether it is the business of a callee or a caller, and so takes effect only after the delay slots. */
    final boolean atTarget;

    Mention(Reg reg, Role role, boolean atTarget) {
        this.reg = reg;
        this.role = role;
        this.atTarget = atTarget;
    }
}
