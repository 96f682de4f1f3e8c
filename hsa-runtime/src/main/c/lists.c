/* The calls that hand each entry of a list to a callback. Java gives one entry at a time, so that the callback runs
 * with no Java below it, whichever CPU the program is on. */
#include "front.h"

/* Java's arguments are the owners of the list, the callback and an index. The callback gets the owners or not. */
static status iterate(enum request list, int owners, word first, word second, bool passes_owners, any_function callback,
                      word data) {
    for (word index = 0;; index++) {
        struct call call = {.words = {first, second}};
        call.words[owners] = (word)callback;
        call.words[owners + 1] = index;
        status outcome = perform(list, &call);
        if (outcome != SUCCESS)
            return outcome == INFO_BREAK ? SUCCESS : outcome;
        if (!passes_owners)
            outcome = ((status(*)(word, word))callback)(call.result, data);
        else if (owners == 1)
            outcome = ((status(*)(word, word, word))callback)(first, call.result, data);
        else
            outcome = ((status(*)(word, word, word, word))callback)(first, second, call.result, data);
        if (outcome != SUCCESS)
            return outcome;
    }
}

#define LIST(function, list, passes_owner)                                                                             \
    EXPORTED status function(word owner, any_function callback, word data) {                                           \
        return iterate(list, 1, owner, 0, passes_owner, callback, data);                                               \
    }

LIST(hsa_agent_iterate_caches, LIST_CACHES, false)
LIST(hsa_agent_iterate_isas, LIST_ISAS, false)
LIST(hsa_agent_iterate_regions, LIST_REGIONS, false)
LIST(hsa_isa_iterate_wavefronts, LIST_WAVEFRONTS, false)
LIST(hsa_code_object_iterate_symbols, LIST_CODE_SYMBOLS, true)
LIST(hsa_executable_iterate_symbols, LIST_SYMBOLS, true)
LIST(hsa_executable_iterate_program_symbols, LIST_PROGRAM_SYMBOLS, true)
LIST(hsa_ext_program_iterate_modules, LIST_MODULES, true)

EXPORTED status hsa_iterate_agents(any_function callback, word data) {
    return iterate(LIST_AGENTS, 0, 0, 0, false, callback, data);
}

EXPORTED status hsa_executable_iterate_agent_symbols(word executable, word agent, any_function callback, word data) {
    return iterate(LIST_AGENT_SYMBOLS, 2, executable, agent, true, callback, data);
}
