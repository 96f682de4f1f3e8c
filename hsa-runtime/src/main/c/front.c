/* The calls that go straight to Java, and those that need only their arguments rearranged. */
#include "front.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* As in HsaRuntime.java. */
#define FIRST_SLOT 0x1000

/* No other call is worth starting a JVM for. */
static atomic_bool ever_initialized;

status perform(enum request request, struct call *call) {
    if (request == INIT)
        ever_initialized = true;
    if (!ever_initialized)
        return NOT_INITIALIZED;
    call->slot = FIRST_SLOT + request;
    /* A queue's thread must not inherit the caller's signal mask or floating-point mode. */
    heterodyne_forward(call, request == QUEUE_CREATE ? ASIDE : CALLER);
    return call->status < 0 ? OUT_OF_RESOURCES : (status)call->status;
}

#define API(id, function, count)                                                                                       \
    status function(WORDS_##count(void, PARAMETER)) { return ASK(id, WORDS_##count(0, ARGUMENT)); }
#define PART(id)
#include "calls.def"

EXPORTED status hsa_init(void) { return ASK(INIT, 0); }

status hsa_ext_program_finalize(word program, word isa, word convention, struct control_directives directives,
                                word options, word type, word code_object) {
    return ASK(EXT_PROGRAM_FINALIZE, program, isa, convention, (word)&directives, options, type, code_object);
}

EXPORTED status hsa_code_object_get_symbol(word code_object, word name, word symbol) {
    return hsa_code_object_get_symbol_from_name(code_object, 0, name, symbol);
}

EXPORTED status hsa_executable_validate_alt(word executable, word options, word result) {
    (void)options;
    return hsa_executable_validate(executable, result);
}

EXPORTED status hsa_code_object_serialize(word code_object, status (*allocate)(size_t, word, void **), word data,
                                          word options, void **bytes, size_t *size) {
    (void)options;
    struct call measure = {.words = {code_object}};
    status outcome = perform(CODE_OBJECT_BYTES, &measure);
    if (outcome != SUCCESS)
        return outcome;
    if (!allocate || !bytes || !size)
        return INVALID_ARGUMENT;
    *size = measure.result;
    outcome = allocate(*size, data, bytes);
    return outcome != SUCCESS ? outcome : *bytes ? ASK(CODE_OBJECT_BYTES, code_object, (word)*bytes) : OUT_OF_RESOURCES;
}

EXPORTED status hsa_code_object_reader_create_from_file(int file, word reader) {
    struct stat about;
    status outcome = ASK(IS_INITIALIZED, 0);
    if (outcome != SUCCESS)
        return outcome;
    if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0)
        return INVALID_FILE;
    char *bytes = malloc((size_t)about.st_size);
    if (!bytes)
        return OUT_OF_RESOURCES;
    outcome = pread(file, bytes, (size_t)about.st_size, 0) == about.st_size
                  ? hsa_code_object_reader_create_from_memory((word)bytes, (word)about.st_size, reader)
                  : INVALID_FILE;
    free(bytes);
    return outcome;
}
