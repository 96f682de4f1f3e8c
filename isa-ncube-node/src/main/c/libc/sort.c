#include <stdlib.h>
#include <string.h>

typedef int (*Compare)(const void *, const void *);

static void copy(char *to, const char *from, size_t size) {
    if (size == sizeof(int))
        *(int *)to = *(const int *)from;
    else if (size == sizeof(long long))
        *(long long *)to = *(const long long *)from;
    else
        memcpy(to, from, size);
}

static void merge_sort(char *left, size_t count, size_t size, Compare compare, char *spare) {
    char *start = left, *middle = left + count / 2 * size, *right = middle, *end = left + count * size, *out = spare;
    if (count > 3) merge_sort(left, count / 2, size, compare, spare);
    if (count > 2) merge_sort(middle, count - count / 2, size, compare, spare);
    for (; left < middle && right < end; out += size) {
        if (compare(left, right) <= 0) {
            copy(out, left, size);
            left += size;
        } else {
            copy(out, right, size);
            right += size;
        }
    }
    memcpy(out, left, middle - left);
    memcpy(start, spare, right - start);
}

static void swap(char *one, char *other, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char kept = one[i];
        one[i] = other[i];
        other[i] = kept;
    }
}

static void shell_sort(char *items, size_t count, size_t size, Compare compare) {
    for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap / 11 * 5 + gap % 11 * 5 / 11)
        for (size_t i = gap; i < count; i++)
            for (size_t j = i; j >= gap && compare(items + (j - gap) * size, items + j * size) > 0; j -= gap)
                swap(items + (j - gap) * size, items + j * size, size);
}

// Stable while there is memory for a copy, as programs that were written on Linux tend to assume.
void qsort(void *items, size_t count, size_t size, Compare compare) {
    char *spare = count > 1 ? malloc(count * size) : NULL;
    if (spare)
        merge_sort(items, count, size, compare, spare);
    else
        shell_sort(items, count, size, compare);
    free(spare);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, Compare compare) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        const char *item = (const char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0) return (void *)item;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
