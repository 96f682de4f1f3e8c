package dev.heterodyne.hsa.api;

import org.jspecify.annotations.Nullable;

/** The values of {@code hsa_status_t} that calls fail with. */
enum Status {
    /** A list has no more entries. The library makes a success of it. */
    INFO_BREAK(0x1),
    INVALID_ARGUMENT(0x1001),
    INVALID_QUEUE_CREATION(0x1002),
    INVALID_ALLOCATION(0x1003),
    INVALID_AGENT(0x1004),
    INVALID_REGION(0x1005),
    INVALID_SIGNAL(0x1006),
    INVALID_QUEUE(0x1007),
    OUT_OF_RESOURCES(0x1008),
    INVALID_PACKET_FORMAT(0x1009),
    NOT_INITIALIZED(0x100b),
    REFCOUNT_OVERFLOW(0x100c),
    INCOMPATIBLE_ARGUMENTS(0x100d),
    INVALID_INDEX(0x100e),
    INVALID_ISA(0x100f),
    INVALID_CODE_OBJECT(0x1010),
    INVALID_EXECUTABLE(0x1011),
    FROZEN_EXECUTABLE(0x1012),
    INVALID_SYMBOL_NAME(0x1013),
    VARIABLE_ALREADY_DEFINED(0x1014),
    VARIABLE_UNDEFINED(0x1015),
    EXCEPTION(0x1016),
    INVALID_ISA_NAME(0x1017),
    INVALID_CODE_SYMBOL(0x1018),
    INVALID_EXECUTABLE_SYMBOL(0x1019),
    INVALID_CODE_OBJECT_READER(0x1021),
    INVALID_CACHE(0x1022),
    INVALID_WAVEFRONT(0x1023),
    INVALID_SIGNAL_GROUP(0x1024),
    INVALID_PROGRAM(0x2000),
    INVALID_MODULE(0x2001),
    INCOMPATIBLE_MODULE(0x2002),
    MODULE_ALREADY_INCLUDED(0x2003),
    SYMBOL_MISMATCH(0x2004),
    FINALIZATION_FAILED(0x2005),
    DIRECTIVE_MISMATCH(0x2006),
    IMAGE_FORMAT_UNSUPPORTED(0x3000),
    IMAGE_SIZE_UNSUPPORTED(0x3001);

    final int code;

    Status(int code) {
        this.code = code;
    }

    void unless(boolean holds) throws Failure {
        if (!holds) {
            throw new Failure(this, null);
        }
    }

    <T> T unlessPresent(@Nullable T value) throws Failure {
        if (value == null) {
            throw new Failure(this, null);
        }
        return value;
    }

    /** For a failure that the status alone would not let the user mend. */
    Failure because(@Nullable String cause) {
        return new Failure(this, cause);
    }
}
