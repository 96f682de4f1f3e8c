package dev.heterodyne.x86.linux;

import org.jspecify.annotations.Nullable;

/**
 * Where an address of the guest lies in a mapped file.
 *
 * @param address as the file numbers it, if it is an ELF file
 * @param offset from the start of the function, if one is known
 */
public record CodePlace(String file, long address, @Nullable String function, long offset) {
    @Override
    public String toString() {
        return function == null ? file + "+" + Raw.hex(address) : function + "+" + Raw.hex(offset) + " (" + file + ")";
    }
}
