package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.pacdsp.isa.Opcode;

/** How the values of neighbouring work-items lie in registers. A packed form holds only the low bits of each. */
enum Form {
    WORDS(Integer.SIZE),
    HALVES(Short.SIZE),
    BYTES(Byte.SIZE);

    final int bits;

    Form(int bits) {
        this.bits = bits;
    }

    int lanes() {
        return Integer.SIZE / bits;
    }

    /** The operations that it takes to do something for four work-items. */
    int cost() {
        return bits / Byte.SIZE;
    }

    int costTo(Form other) {
        return this == other ? 0 : other == BYTES && this == WORDS ? HALVES.cost() + BYTES.cost() : other.cost();
    }

    Opcode choose(Opcode forHalves, Opcode forBytes) {
        return this == HALVES ? forHalves : forBytes;
    }
}
