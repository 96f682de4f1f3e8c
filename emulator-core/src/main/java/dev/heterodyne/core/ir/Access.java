package dev.heterodyne.core.ir;

/**
 * A plain load or store. It works at any address.
 *
 * @param alignment what the source promises of the address, for checkers; a vector's is on its first lane
 */
public record Access(Space space, Cell cell, int alignment) implements Detail {
    public Access(Space space, Cell cell) {
        this(space, cell, 1);
    }
}
