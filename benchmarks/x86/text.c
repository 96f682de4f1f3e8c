/* Prints BYTES of prose-like text, the same on every run: words of made-up syllables, the common ones far more often. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 14, WORDS = 1 << WORD_BITS, LONGEST = 24, LINE = 72 };

static uint32_t below(uint32_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % limit;
}

static void invent(char *word, unsigned syllables) {
    static const char consonants[] = "ttnnsshrrdlcmwfgpb", vowels[] = "eeeaaoiiu";
    while (syllables--) {
        *word++ = consonants[below(sizeof consonants - 1)];
        *word++ = vowels[below(sizeof vowels - 1)];
        if (below(3) == 0) *word++ = consonants[below(sizeof consonants - 1)];
    }
}

int main(int argc, char **argv) {
    static char words[WORDS][LONGEST];
    if (argc != 2) {
        fputs("usage: text BYTES\n", stderr);
        return 2;
    }
    for (int rank = 0; rank < WORDS; rank++) invent(words[rank], 1 + below(rank < 64 ? 2 : 4));
    for (long left = atol(argv[1]); left > 0;) {
        char line[LINE + 2 * LONGEST], *end = line;
        while (end - line < LINE) {
            /* Each doubling of the rank is as likely as the last, which is Zipf's law. */
            uint32_t first = 1u << below(WORD_BITS);
            end = stpcpy(end, words[first + below(first)]);
            if (below(9) == 0) *end++ = ",,."[below(3)];
            *end++ = ' ';
        }
        end[-1] = '\n';
        fwrite(line, 1, (size_t)(end - line < left ? end - line : left), stdout);
        left -= end - line;
    }
    return 0;
}
