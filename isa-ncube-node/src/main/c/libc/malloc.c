// The heap: chunks that know their neighbours' sizes, in free lists by size. It grows into untouched memory.
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "system.h"

// A chunk's size counts its header. The links lie in the room of a free chunk.
typedef struct Chunk {
    size_t size_before, size;
    struct Chunk *next, *previous;
} Chunk;

enum { HEADER = 8, GRAIN = 16, IN_USE = 1, SMALL = 32 * GRAIN, SMALL_BITS = 9, BINS = 128, LARGEST = 0x7fff0000 };

extern char __heap_start[];

static Chunk *bins[BINS];
static unsigned filled[BINS / 32];
// The top is a header with no chunk yet. No free chunk lies just below it, or next to another.
static Chunk *top = (Chunk *)(__heap_start + GRAIN - HEADER);
// Memory from here on has never been handed out, and is zeros.
static char *fresh = __heap_start + GRAIN;

static Chunk *at(void *chunk, int offset) { return (Chunk *)((char *)chunk + offset); }

static size_t size_of(const Chunk *chunk) { return chunk->size & -GRAIN; }

static size_t chunk_size(size_t bytes) { return bytes > LARGEST ? LARGEST + GRAIN : (bytes + HEADER + GRAIN - 1) & -GRAIN; }

// A bin for each small size, and then four for each power of two.
static int bin_of(size_t size) {
    if (size < SMALL) return size / GRAIN;
    int bits = 31 - __builtin_clz(size);
    return SMALL / GRAIN + 4 * (bits - SMALL_BITS) + (size >> (bits - 2) & 3);
}

static void set_size(Chunk *chunk, size_t size, int flags) {
    chunk->size = size | flags;
    at(chunk, size)->size_before = size;
}

static void enlist(Chunk *chunk) {
    int bin = bin_of(chunk->size);
    chunk->previous = NULL;
    chunk->next = bins[bin];
    if (chunk->next) chunk->next->previous = chunk;
    bins[bin] = chunk;
    filled[bin / 32] |= 1u << bin % 32;
}

static void delist(Chunk *chunk) {
    if (chunk->next) chunk->next->previous = chunk->previous;
    if (chunk->previous) {
        chunk->previous->next = chunk->next;
        return;
    }
    int bin = bin_of(chunk->size);
    bins[bin] = chunk->next;
    if (!chunk->next) filled[bin / 32] &= ~(1u << bin % 32);
}

static bool is_free(const Chunk *chunk) { return chunk != top && !(chunk->size & IN_USE); }

static void release(Chunk *chunk) {
    size_t size = size_of(chunk);
    Chunk *after = at(chunk, size), *before = at(chunk, -chunk->size_before);
    chunk->size = size;
    if (is_free(after)) {
        delist(after);
        size += after->size;
    }
    if (before != chunk && is_free(before)) {
        delist(before);
        size += before->size;
        chunk = before;
    }
    if (after == top) {
        top = chunk;
    } else {
        set_size(chunk, size, 0);
        enlist(chunk);
    }
}

// Keeps the start of a chunk in use, and frees the rest.
static void *trim(Chunk *chunk, size_t size) {
    size_t spare = size_of(chunk) - size;
    set_size(chunk, size, IN_USE);
    if (spare) {
        set_size(at(chunk, size), spare, IN_USE);
        release(at(chunk, size));
    }
    return at(chunk, HEADER);
}

// Gives a size to the top or to the chunk just below it.
static bool extend(Chunk *chunk, size_t size) {
    if (size + GRAIN > (size_t)__memory_end - (size_t)chunk) return false;
    set_size(chunk, size, IN_USE);
    top = at(chunk, size);
    if ((char *)top + HEADER > fresh) fresh = (char *)top + HEADER;
    return true;
}

// The first chunk of the request's own bin, or else one from a bin of chunks that are all large enough.
static Chunk *find(size_t size) {
    int bin = bin_of(size);
    if (bins[bin] && bins[bin]->size >= size) return bins[bin];
    for (bin++; bin < BINS; bin = (bin | 31) + 1) {
        unsigned larger = filled[bin / 32] >> bin % 32;
        if (larger) return bins[bin + __builtin_ctz(larger)];
    }
    return NULL;
}

void *malloc(size_t bytes) {
    size_t size = chunk_size(bytes);
    Chunk *chunk = find(size);
    if (chunk) {
        delist(chunk);
        return trim(chunk, size);
    }
    chunk = top;
    if (extend(chunk, size)) return at(chunk, HEADER);
    errno = ENOMEM;
    return NULL;
}

static Chunk *chunk_of(void *block) {
    Chunk *chunk = at(block, -HEADER);
    if ((char *)chunk < __heap_start || chunk >= top || (size_t)block % GRAIN || chunk->size % GRAIN != IN_USE
        || size_of(chunk) > (size_t)top - (size_t)chunk || at(chunk, size_of(chunk))->size_before != size_of(chunk))
        __fault("a block is freed twice, is not from malloc, or was written past its end");
    return chunk;
}

void free(void *block) {
    if (block) release(chunk_of(block));
}

void *calloc(size_t count, size_t size) {
    char *untouched = fresh;
    size_t bytes = (unsigned long long)count * size > LARGEST ? SIZE_MAX : count * size;
    char *block = malloc(bytes);
    if (block && block < untouched) memset(block, 0, block + bytes < untouched ? bytes : (size_t)(untouched - block));
    return block;
}

void *realloc(void *block, size_t bytes) {
    if (!block) return malloc(bytes);
    Chunk *chunk = chunk_of(block), *after = at(chunk, size_of(chunk));
    size_t size = chunk_size(bytes);
    if (after == top && extend(chunk, size)) return block;
    if (is_free(after) && size_of(chunk) + after->size >= size) {
        delist(after);
        set_size(chunk, size_of(chunk) + after->size, IN_USE);
    }
    if (size <= size_of(chunk)) return trim(chunk, size);
    void *moved = malloc(bytes);
    if (moved) {
        memcpy(moved, block, size_of(chunk) - HEADER);
        release(chunk);
    }
    return moved;
}

void *aligned_alloc(size_t alignment, size_t bytes) {
    char *block = malloc(bytes > LARGEST || alignment > LARGEST ? SIZE_MAX : bytes + alignment);
    size_t gap = -(size_t)block & (alignment - 1);
    if (gap) {
        Chunk *chunk = at(block, -HEADER);
        set_size(at(chunk, gap), size_of(chunk) - gap, IN_USE);
        set_size(chunk, gap, IN_USE);
        release(chunk);
    }
    return block + gap;
}

int posix_memalign(void **result, size_t alignment, size_t bytes) {
    if (alignment < sizeof(void *) || (alignment & (alignment - 1))) return EINVAL;
    *result = aligned_alloc(alignment, bytes);
    return *result ? 0 : ENOMEM;
}
