#include "front.h"

#include <stddef.h>

static const struct {
    status code;
    const char *text;
} statuses[] = {
    {0x0, "HSA_STATUS_SUCCESS: the call succeeded"},
    {0x1, "HSA_STATUS_INFO_BREAK: a callback ended the traversal"},
    {0x1000, "HSA_STATUS_ERROR: the call failed"},
    {0x1001, "HSA_STATUS_ERROR_INVALID_ARGUMENT: an argument is null or out of range"},
    {0x1002, "HSA_STATUS_ERROR_INVALID_QUEUE_CREATION: the agent cannot have such a queue"},
    {0x1003, "HSA_STATUS_ERROR_INVALID_ALLOCATION: that much memory cannot be had there"},
    {0x1004, "HSA_STATUS_ERROR_INVALID_AGENT: no such agent"},
    {0x1005, "HSA_STATUS_ERROR_INVALID_REGION: no such region"},
    {0x1006, "HSA_STATUS_ERROR_INVALID_SIGNAL: no such signal"},
    {0x1007, "HSA_STATUS_ERROR_INVALID_QUEUE: no such queue"},
    {0x1008, "HSA_STATUS_ERROR_OUT_OF_RESOURCES: the runtime has run out of something"},
    {0x1009, "HSA_STATUS_ERROR_INVALID_PACKET_FORMAT: the packet is malformed"},
    {0x100a, "HSA_STATUS_ERROR_RESOURCE_FREE: something could not be released"},
    {0x100b, "HSA_STATUS_ERROR_NOT_INITIALIZED: hsa_init has not been called"},
    {0x100c, "HSA_STATUS_ERROR_REFCOUNT_OVERFLOW: hsa_init has been called too often"},
    {0x100d, "HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS: the arguments do not go together"},
    {0x100e, "HSA_STATUS_ERROR_INVALID_INDEX: the index is out of range"},
    {0x100f, "HSA_STATUS_ERROR_INVALID_ISA: no such instruction set"},
    {0x1010, "HSA_STATUS_ERROR_INVALID_CODE_OBJECT: no such code object, or a damaged one"},
    {0x1011, "HSA_STATUS_ERROR_INVALID_EXECUTABLE: no such executable"},
    {0x1012, "HSA_STATUS_ERROR_FROZEN_EXECUTABLE: the executable can no longer be changed"},
    {0x1013, "HSA_STATUS_ERROR_INVALID_SYMBOL_NAME: no symbol has that name"},
    {0x1014, "HSA_STATUS_ERROR_VARIABLE_ALREADY_DEFINED: the variable has a definition already"},
    {0x1015, "HSA_STATUS_ERROR_VARIABLE_UNDEFINED: a variable has no definition"},
    {0x1016, "HSA_STATUS_ERROR_EXCEPTION: a kernel did not run to its end"},
    {0x1017, "HSA_STATUS_ERROR_INVALID_ISA_NAME: no instruction set has that name"},
    {0x1018, "HSA_STATUS_ERROR_INVALID_CODE_SYMBOL: no such symbol of a code object"},
    {0x1019, "HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL: no such symbol of an executable"},
    {0x1020, "HSA_STATUS_ERROR_INVALID_FILE: the file cannot be read"},
    {0x1021, "HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER: no such reader"},
    {0x1022, "HSA_STATUS_ERROR_INVALID_CACHE: no such cache"},
    {0x1023, "HSA_STATUS_ERROR_INVALID_WAVEFRONT: no such wavefront"},
    {0x1024, "HSA_STATUS_ERROR_INVALID_SIGNAL_GROUP: no such group of signals"},
    {0x1025, "HSA_STATUS_ERROR_INVALID_RUNTIME_STATE: the runtime is in the wrong state"},
    {0x1026, "HSA_STATUS_ERROR_FATAL: the queue cannot go on"},
    {0x2000, "HSA_EXT_STATUS_ERROR_INVALID_PROGRAM: no such program"},
    {0x2001, "HSA_EXT_STATUS_ERROR_INVALID_MODULE: the module is not valid BRIG"},
    {0x2002, "HSA_EXT_STATUS_ERROR_INCOMPATIBLE_MODULE: the module has another model or profile"},
    {0x2003, "HSA_EXT_STATUS_ERROR_MODULE_ALREADY_INCLUDED: the program has that module already"},
    {0x2004, "HSA_EXT_STATUS_ERROR_SYMBOL_MISMATCH: two modules disagree about a symbol"},
    {0x2005, "HSA_EXT_STATUS_ERROR_FINALIZATION_FAILED: the program cannot be finalized"},
    {0x2006, "HSA_EXT_STATUS_ERROR_DIRECTIVE_MISMATCH: control directives contradict each other"},
    {0x3000, "HSA_EXT_STATUS_ERROR_IMAGE_FORMAT_UNSUPPORTED: no image can have that format"},
    {0x3001, "HSA_EXT_STATUS_ERROR_IMAGE_SIZE_UNSUPPORTED: no image can have that size"},
};

EXPORTED status hsa_status_string(status code, const char **text) {
    status outcome = ASK(IS_INITIALIZED, 0);
    if (outcome != SUCCESS)
        return outcome;
    for (size_t i = 0; text && i < sizeof statuses / sizeof *statuses; i++) {
        if (statuses[i].code == code) {
            *text = statuses[i].text;
            return SUCCESS;
        }
    }
    return INVALID_ARGUMENT;
}
