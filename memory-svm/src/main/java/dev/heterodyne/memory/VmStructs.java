package dev.heterodyne.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import jdk.internal.misc.Unsafe;

/** The table in which HotSpot tells debuggers where its fields are: {@code gHotSpotVMStructs} of vmStructs.cpp. */
final class VmStructs {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final SymbolLookup library;
    private final long first;
    private final long stride;
    private final long typeNameAt;
    private final long fieldNameAt;

    VmStructs(Path libjvm) {
        library = SymbolLookup.libraryLookup(libjvm, Arena.global());
        first = exported("s");
        stride = exported("EntryArrayStride");
        typeNameAt = exported("EntryTypeNameOffset");
        fieldNameAt = exported("EntryFieldNameOffset");
    }

    /** The value of a static field of 64 bits. */
    long staticWord(String type, String field) {
        return UNSAFE.getLong(UNSAFE.getLong(entryOf(type, field) + exported("EntryAddressOffset")));
    }

    /** The value of a field of 64 bits in the object at an address. */
    long word(long object, String type, String field) {
        return UNSAFE.getLong(object + offsetOf(type, field));
    }

    long offsetOf(String type, String field) {
        return UNSAFE.getLong(entryOf(type, field) + exported("EntryOffsetOffset"));
    }

    private long entryOf(String type, String field) {
        for (long entry = first; UNSAFE.getLong(entry + typeNameAt) != 0; entry += stride) {
            if (pointsTo(entry + typeNameAt, type) && pointsTo(entry + fieldNameAt, field)) {
                return entry;
            }
        }
        throw new IllegalStateException("this JVM does not describe " + type + "::" + field);
    }

    private static boolean pointsTo(long pointer, String text) {
        long string = UNSAFE.getLong(pointer);
        for (int i = 0; i < text.length(); i++) {
            if (UNSAFE.getByte(string + i) != text.charAt(i)) {
                return false;
            }
        }
        return UNSAFE.getByte(string + text.length()) == 0;
    }

    private long exported(String suffix) {
        return UNSAFE.getLong(library.findOrThrow("gHotSpotVMStruct" + suffix).address());
    }
}
