/* Signals and the indices of queues, under every name that a memory order gives them. All are sequentially
 * consistent. */
#include "front.h"

#include <stdatomic.h>

/* As Signal.Update. */
enum update { NONE, EXCHANGE, COMPARE_EXCHANGE, ADD, SUBTRACT, AND, OR, XOR };

/* As in QueueRecord.java. */
#define WRITE_INDEX(queue) ((_Atomic word *)((queue) + 64))
#define READ_INDEX(queue) ((_Atomic word *)((queue) + 128))

/* Version 1.1 of the API renamed the orders. */
#define LOADS(define, name) define(name##_relaxed) define(name##_acquire) define(name##_scacquire)
#define STORES(define, name) define(name##_relaxed) define(name##_release) define(name##_screlease)
#define UPDATES(define, name)                                                                                          \
    LOADS(define, name) define(name##_release) define(name##_screlease) define(name##_acq_rel) define(name##_scacq_screl)

static word update(word signal, enum update operation, word operand, word second) {
    struct call call = {.words = {signal, operation, operand, second}};
    perform(SIGNAL_UPDATE, &call);
    return call.result;
}

#define SIGNAL_OPERATION(function, operation)                                                                          \
    EXPORTED word function(word signal, word operand) { return update(signal, operation, operand, 0); }
#define SIGNAL_EXCHANGE(function) SIGNAL_OPERATION(function, EXCHANGE)
#define SIGNAL_ADD(function) SIGNAL_OPERATION(function, ADD)
#define SIGNAL_SUBTRACT(function) SIGNAL_OPERATION(function, SUBTRACT)
#define SIGNAL_AND(function) SIGNAL_OPERATION(function, AND)
#define SIGNAL_OR(function) SIGNAL_OPERATION(function, OR)
#define SIGNAL_XOR(function) SIGNAL_OPERATION(function, XOR)
#define SIGNAL_LOAD(function)                                                                                          \
    EXPORTED word function(word signal) { return update(signal, NONE, 0, 0); }
#define SIGNAL_CAS(function)                                                                                           \
    EXPORTED word function(word signal, word expected, word value) {                                                   \
        return update(signal, COMPARE_EXCHANGE, expected, value);                                                      \
    }
#define SIGNAL_AWAIT(function)                                                                                         \
    EXPORTED word function(word signal, word condition, word bound, word timeout, word state) {                        \
        struct call call = {.words = {signal, condition, bound, timeout, state}};                                      \
        perform(SIGNAL_WAIT, &call);                                                                                   \
        return call.result;                                                                                            \
    }
#define GROUP_AWAIT(function)                                                                                          \
    EXPORTED status function(WORDS_6(void, PARAMETER)) { return ASK(SIGNAL_GROUP_WAIT_ANY, WORDS_6(0, ARGUMENT)); }

LOADS(SIGNAL_LOAD, hsa_signal_load)
STORES(SIGNAL_EXCHANGE, hsa_signal_store)
SIGNAL_EXCHANGE(hsa_signal_silent_store_relaxed)
SIGNAL_EXCHANGE(hsa_signal_silent_store_screlease)
UPDATES(SIGNAL_EXCHANGE, hsa_signal_exchange)
UPDATES(SIGNAL_CAS, hsa_signal_cas)
UPDATES(SIGNAL_ADD, hsa_signal_add)
UPDATES(SIGNAL_SUBTRACT, hsa_signal_subtract)
UPDATES(SIGNAL_AND, hsa_signal_and)
UPDATES(SIGNAL_OR, hsa_signal_or)
UPDATES(SIGNAL_XOR, hsa_signal_xor)
LOADS(SIGNAL_AWAIT, hsa_signal_wait)
GROUP_AWAIT(hsa_signal_group_wait_any_relaxed)
GROUP_AWAIT(hsa_signal_group_wait_any_scacquire)

#define LOAD_READ(function)                                                                                            \
    EXPORTED word function(char *queue) { return *READ_INDEX(queue); }
#define LOAD_WRITE(function)                                                                                           \
    EXPORTED word function(char *queue) { return *WRITE_INDEX(queue); }
#define STORE_READ(function)                                                                                           \
    EXPORTED void function(char *queue, word value) { *READ_INDEX(queue) = value; }
#define STORE_WRITE(function)                                                                                          \
    EXPORTED void function(char *queue, word value) { *WRITE_INDEX(queue) = value; }
#define ADD_WRITE(function)                                                                                            \
    EXPORTED word function(char *queue, word value) { return atomic_fetch_add(WRITE_INDEX(queue), value); }
#define CAS_WRITE(function)                                                                                            \
    EXPORTED word function(char *queue, word expected, word value) {                                                   \
        atomic_compare_exchange_strong(WRITE_INDEX(queue), &expected, value);                                          \
        return expected;                                                                                               \
    }

LOADS(LOAD_READ, hsa_queue_load_read_index)
LOADS(LOAD_WRITE, hsa_queue_load_write_index)
STORES(STORE_READ, hsa_queue_store_read_index)
STORES(STORE_WRITE, hsa_queue_store_write_index)
UPDATES(ADD_WRITE, hsa_queue_add_write_index)
UPDATES(CAS_WRITE, hsa_queue_cas_write_index)
