package dev.heterodyne.core.jvm;

import java.lang.classfile.TypeKind;

/** What a variable holds, and how that is kept in memory. */
public interface Form {
    TypeKind kind();

    /** The room that {@link #store} needs, a power of two. */
    int bytes();

    Value load(Code code, Value address);

    void store(Code code, Value address, Value value);

    /** Some value of this form, for a variable that must be set but will not be looked at. */
    Value filler(Code code);
}
