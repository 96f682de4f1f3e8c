/* Character values, which have a length and are padded with blanks. */
#include "runtime.h"

void f_assign(char *to, int to_length, const char *from, int from_length) {
    memmove(to, from, f_min_i4(to_length, from_length));
    if (to_length > from_length) memset(to + from_length, ' ', to_length - from_length);
}

char *f_append(char *end, const char *from, int length) { return (char *)memcpy(end, from, length) + length; }

int f_compare(const char *a, int a_length, const char *b, int b_length) {
    for (int i = 0; i < a_length || i < b_length; i++) {
        int order = (i < a_length ? (unsigned char)a[i] : ' ') - (i < b_length ? (unsigned char)b[i] : ' ');
        if (order) return order;
    }
    return 0;
}

int f_index(const char *text, int length, const char *part, int part_length) {
    for (int i = 0; i + part_length <= length; i++)
        if (!memcmp(text + i, part, part_length)) return i + 1;
    return 0;
}

int f_trimmed(const char *text, int length) {
    while (length > 0 && text[length - 1] == ' ') length--;
    return length;
}
