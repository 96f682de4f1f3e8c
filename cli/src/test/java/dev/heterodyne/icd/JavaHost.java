package dev.heterodyne.icd;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/** A host that is a JVM already. It prints how many platforms the loader finds. */
final class JavaHost {
    private JavaHost() {}

    public static void main(String[] arguments) throws Throwable {
        MemorySegment function =
                SymbolLookup.libraryLookup("libOpenCL.so.1", Arena.global()).findOrThrow("clGetPlatformIDs");
        MemorySegment count = Arena.global().allocate(JAVA_INT);
        Linker.nativeLinker()
                .downcallHandle(function, FunctionDescriptor.ofVoid(JAVA_INT, ADDRESS, ADDRESS))
                .invokeExact(0, MemorySegment.NULL, count);
        System.out.print(count.get(JAVA_INT, 0));
    }
}
