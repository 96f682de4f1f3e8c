/* What the parts of libhsa-runtime64.so share. Handles, pointers and enumerations all travel as words. */
#pragma once

#include "bridge.h"
#include "words.h"

typedef uint64_t word;
typedef uint32_t status;

enum {
    SUCCESS = 0,
    INFO_BREAK = 1,
    INVALID_ARGUMENT = 0x1001,
    OUT_OF_RESOURCES = 0x1008,
    NOT_INITIALIZED = 0x100b,
    INVALID_FILE = 0x1020,
};

enum request {
#define API(id, function, count) id,
#define PART(id) id,
#include "calls.def"
#undef API
#undef PART
};

#define API(id, function, count) EXPORTED status function(WORDS_##count(void, PARAMETER));
#define PART(id)
#include "calls.def"
#undef API
#undef PART

/* Has Java perform a call, and returns its status. */
status perform(enum request request, struct call *call);

#define ASK(request, ...) perform(request, &(struct call){.words = {__VA_ARGS__}})

struct control_directives {
    word words[18];
};

EXPORTED status hsa_ext_program_iterate_modules(word program, any_function callback, word data);
EXPORTED status hsa_ext_program_finalize(word program, word isa, word convention, struct control_directives directives,
                                         word options, word type, word code_object);
