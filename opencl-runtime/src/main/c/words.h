/* Declares and passes on a number of arguments. */
#pragma once

/* Every argument is an integer or a pointer, so it travels in one 64-bit word. Java ignores the upper half
 * of the 32-bit ones. */
#define WORDS_0(none, each) none
#define WORDS_1(none, each) each(1)
#define WORDS_2(none, each) WORDS_1(, each), each(2)
#define WORDS_3(none, each) WORDS_2(, each), each(3)
#define WORDS_4(none, each) WORDS_3(, each), each(4)
#define WORDS_5(none, each) WORDS_4(, each), each(5)
#define WORDS_6(none, each) WORDS_5(, each), each(6)
#define WORDS_7(none, each) WORDS_6(, each), each(7)
#define WORDS_8(none, each) WORDS_7(, each), each(8)
#define WORDS_9(none, each) WORDS_8(, each), each(9)
#define WORDS_10(none, each) WORDS_9(, each), each(10)
#define WORDS_11(none, each) WORDS_10(, each), each(11)
#define WORDS_12(none, each) WORDS_11(, each), each(12)
#define WORDS_13(none, each) WORDS_12(, each), each(13)
#define WORDS_14(none, each) WORDS_13(, each), each(14)
#define PARAMETER(n) uint64_t word##n
#define ARGUMENT(n) word##n
