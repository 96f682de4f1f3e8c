/* Arrays. The host says which elements a region uses. They go to the device at its start and return at its end. */

enum { HD_READ, HD_WRITE, HD_PERHAPS };     /* "perhaps": under a condition that the host has not tested */
enum { HD_PLAIN, HD_SHIFTED, HD_ON_HOST };  /* "shifted": subscripts may be negative */

typedef struct {
    long start, end;
} hd_span;

/* One block of host memory. An array of pointers has one for each of them. */
typedef struct {
    char *origin;
    hd_span used, written, surely_used, surely_written;
} hd_row;

typedef struct {
    hd_memory memory;
    size_t bytes;
} hd_pool;

typedef struct {
    size_t size, stride;      /* of an element, and from one to the next on the host */
    int kind, unfit, shared;
    hd_row *rows;
    long row_count, row_room;
    long shift, pitch;        /* element n of row r is at r * pitch + shift + n on the device */
    long filled;              /* how many elements are written before any is read */
    char *packed;             /* what was sent, if it had to be gathered or may not all be the program's */
    hd_memory memory;
    hd_pool copies;
} hd_array;

static char hd_busy;
static hd_pool hd_results;
static char *hd_collected;

static inline hd_array hd_array_of(size_t size, size_t stride, int kind)
{
    hd_array array;
    __builtin_memset(&array, 0, sizeof array);
    array.size = size;
    array.stride = stride;
    array.kind = kind;
    return array;
}

static inline long hd_pitch(const hd_array *array) { return array->pitch; }
static inline long hd_shift(const hd_array *array) { return array->shift; }
static inline long hd_count_of(long iterations) { return HD_MAX(iterations, 0); }
static inline void hd_filled_first(hd_array *array, long count) { array->filled = count; }
static inline long hd_length(hd_span span) { return span.end - span.start; }

static inline void hd_widen(hd_span *span, long start, long end)
{
    int empty = hd_length(*span) == 0;
    if (empty || start < span->start) span->start = start;
    if (empty || end > span->end) span->end = end;
}

/* Notes that the elements from one to another are used, in the row whose first element is at the origin. */
static inline void hd_use_row(hd_array *array, long index, int how, const void *origin, const void *one, const void *other)
{
    if (index < 0) {
        array->unfit = 1;
        return;
    }
    if (index >= array->row_room) {
        array->rows = (hd_row *) hd_resize(array->rows, (2 * index + 1) * sizeof(hd_row));
        __builtin_memset(array->rows + array->row_room, 0, (2 * index + 1 - array->row_room) * sizeof(hd_row));
        array->row_room = 2 * index + 1;
    }
    array->row_count = HD_MAX(array->row_count, index + 1);
    hd_row *row = &array->rows[index];
    long a = ((intptr_t) one - (intptr_t) origin) / (long) array->stride;
    long b = ((intptr_t) other - (intptr_t) origin) / (long) array->stride;
    long start = HD_MIN(a, b), end = HD_MAX(a, b) + 1;
    row->origin = (char *) (intptr_t) origin;
    hd_widen(&row->used, start, end);
    if (how & HD_WRITE) hd_widen(&row->written, start, end);
    if (!(how & HD_PERHAPS)) hd_widen(&row->surely_used, start, end);
    if (how == HD_WRITE) hd_widen(&row->surely_written, start, end);
}

#define hd_use(array, how, origin, one, other) hd_use_row(array, 0, how, origin, one, other)

typedef struct {
    uintptr_t start, end;
    const hd_array *array;
    int written;
} hd_stretch;

static inline hd_stretch hd_stretch_of(const hd_array *array, const hd_row *row)
{
    hd_stretch stretch;
    stretch.start = (uintptr_t) row->origin + row->used.start * array->stride;
    stretch.end = (uintptr_t) row->origin + (row->used.end - 1) * array->stride + array->size;
    stretch.array = array;
    stretch.written = hd_length(row->written) > 0;
    return stretch;
}

static int hd_compare_stretches(const void *one, const void *other)
{
    uintptr_t a = ((const hd_stretch *) one)->start, b = ((const hd_stretch *) other)->start;
    return (a > b) - (a < b);
}

/* Whether they are different members of the same structures. */
static inline int hd_interleave(hd_stretch first, hd_stretch second)
{
    size_t stride = first.array->stride, gap = (second.start - first.start) % stride;
    size_t width = second.array->stride == stride ? second.array->size : second.end - second.start;
    return gap >= first.array->size && gap + width <= stride;
}

/* Whether anything that is written has a second name. */
static inline int hd_overlap(hd_array **arrays)
{
    size_t count = 0;
    int found = 0;
    for (hd_array **array = arrays; *array; array++) count += (*array)->row_count;
    hd_stretch *all = (hd_stretch *) hd_resize(NULL, count * sizeof *all), *end = all;
    for (hd_array **array = arrays; *array; array++)
        for (long r = 0; r < (*array)->row_count; r++)
            if (hd_length((*array)->rows[r].used) > 0) *end++ = hd_stretch_of(*array, &(*array)->rows[r]);
    qsort(all, end - all, sizeof *all, hd_compare_stretches);
    for (hd_stretch *first = all; first < end && !found; first++)
        for (hd_stretch *second = first + 1; second < end && second->start < first->end; second++)
            found |= (first->written || second->written) && !hd_interleave(*first, *second);
    free(all);
    return found;
}

/* Lays an array out for the device. Returns how many of its elements are used, or -1 if it cannot go there. */
static inline long hd_lay_out(hd_array *array)
{
    long used = 0, lowest = 0, highest = 1;
    int packs = array->row_count > 1 || array->stride != array->size;
    for (long r = 0; r < array->row_count; r++) {
        hd_row *row = &array->rows[r];
        used += hd_length(row->used);
        lowest = HD_MIN(lowest, row->used.start);
        highest = HD_MAX(highest, row->used.end);
        packs |= hd_length(row->written) > hd_length(row->surely_written);
        if (hd_length(row->used) > hd_length(row->surely_used)) {
            /* A condition may be all that keeps the program from memory that is not there. */
            hd_stretch stretch = hd_stretch_of(array, row);
            uintptr_t page = stretch.start - stretch.start % 4096;
            array->unfit |= msync((void *) page, stretch.end - page, MS_ASYNC) != 0;
        }
    }
    if (array->unfit || (lowest < 0 && array->kind != HD_SHIFTED)) return -1;
    array->shift = -lowest;
    array->pitch = highest - lowest;
    if (packs) array->unfit = !(array->packed = (char *) calloc(array->row_count * array->pitch, array->size));
    return array->unfit ? -1 : used;
}

/* Gives an array its memory on the device, with the values that the kernels may read. */
static inline int hd_send(hd_array *array)
{
    size_t size = array->size, bytes = HD_MAX(array->row_count, 1) * array->pitch * size;
    hd_row *first = array->rows;
    if (first && !array->packed && (array->memory = hd_share(first->origin - array->shift * size))) return array->shared = 1;
    if (!(array->memory = hd_allocate(bytes))) return 0;
    if (array->packed) {
        for (long r = 0; r < array->row_count; r++)
            for (long n = first[r].used.start; n < first[r].used.end; n++)
                __builtin_memcpy(array->packed + (r * array->pitch + array->shift + n) * size,
                                 first[r].origin + n * (long) array->stride, size);
        hd_upload(array->memory, 0, array->packed, bytes);
    } else if (first && array->filled != hd_length(first->used)) {
        hd_upload(array->memory, (array->shift + first->used.start) * size, first->origin + first->used.start * (long) size,
                  hd_length(first->used) * size);
    }
    return 1;
}

/* Brings back what the kernels wrote. Of a packed array, only the elements that changed are stored. */
static inline void hd_fetch(hd_array *array)
{
    size_t size = array->size;
    hd_row *first = array->rows;
    long written = 0;
    for (long r = 0; r < array->row_count; r++) written += hd_length(first[r].written);
    if (written == 0 || array->shared || array->kind == HD_ON_HOST) return;
    if (!array->packed) {
        hd_download(first->origin + first->written.start * (long) size, array->memory,
                    (array->shift + first->written.start) * size, written * size);
        return;
    }
    size_t bytes = array->row_count * array->pitch * size;
    char *fetched = (char *) hd_resize(NULL, bytes);
    hd_download(fetched, array->memory, 0, bytes);
    for (long r = 0; r < array->row_count; r++)
        for (long n = first[r].written.start; n < first[r].written.end; n++) {
            size_t at = (r * array->pitch + array->shift + n) * size;
            if (__builtin_memcmp(fetched + at, array->packed + at, size) != 0)
                __builtin_memcpy(first[r].origin + n * (long) array->stride, fetched + at, size);
        }
    free(fetched);
}

/* Follows the program's exchange of two pointers. */
static inline void hd_swap(hd_array *one, hd_array *other)
{
    hd_array spare = *one;
    *one = *other;
    *other = spare;
}

static inline void hd_discard(hd_array **arrays)
{
    for (hd_array **array = arrays; *array; array++) {
        if ((*array)->memory && !(*array)->shared) hd_release((*array)->memory);
        if ((*array)->copies.memory) hd_release((*array)->copies.memory);
        free((*array)->rows);
        free((*array)->packed);
    }
}

/* Starts a region, if it can run on the device. One thread at a time has the device. */
static inline int hd_begin(hd_array **arrays, int allowed)
{
    long elements = 0, count = 0;
    for (hd_array **array = arrays; *array && allowed; array++) {
        long used = hd_lay_out(*array);
        allowed = used >= 0;
        elements += used;
        count += (*array)->kind != HD_ON_HOST;
    }
    if (allowed && (count == 0 || elements >= HD_FEWEST_ELEMENTS) && !hd_overlap(arrays)
        && !__atomic_test_and_set(&hd_busy, __ATOMIC_ACQUIRE)) {
        hd_start();
        for (hd_array **array = arrays; *array && allowed; array++) allowed = (*array)->kind == HD_ON_HOST || hd_send(*array);
        if (allowed) return 1;
        hd_finish();
        __atomic_clear(&hd_busy, __ATOMIC_RELEASE);
    }
    hd_discard(arrays);
    return 0;
}

static inline void hd_end(hd_array **arrays)
{
    for (hd_array **array = arrays; *array; array++) hd_fetch(*array);
    hd_finish();
    hd_discard(arrays);
    if (hd_results.memory) hd_release(hd_results.memory);
    __builtin_memset(&hd_results, 0, sizeof hd_results);
    __atomic_clear(&hd_busy, __ATOMIC_RELEASE);
}

/* Memory for each work-item: its results, and its copies of private arrays. */

static inline void hd_reserve(hd_pool *pool, size_t bytes)
{
    if (bytes <= pool->bytes) return;
    if (pool->memory) hd_release(pool->memory);
    pool->bytes = bytes;
    if (!(pool->memory = hd_allocate(bytes))) {
        fprintf(stderr, "out of memory on the device\n");
        exit(1);
    }
}

static inline long hd_most_copies(const hd_array *array, long most)
{
    long fitting = (64L << 20) / (array->pitch * (long) array->size);
    return HD_MAX(HD_MIN(fitting, most), 1);
}

static inline void hd_reserve_copies(hd_array *array, hd_grid grid)
{
    hd_reserve(&array->copies, hd_items(grid) * array->pitch * array->size);
}

/* Returns where hd_collect will put the results. */
static inline void *hd_reserve_results(size_t size, hd_grid grid)
{
    if (size * hd_items(grid) > hd_results.bytes) hd_collected = (char *) hd_resize(hd_collected, size * hd_items(grid));
    hd_reserve(&hd_results, size * hd_items(grid));
    return hd_collected;
}

static inline void hd_collect(size_t size, hd_grid grid)
{
    if (hd_items(grid) > 0) hd_download(hd_collected, hd_results.memory, 0, size * hd_items(grid));
}
