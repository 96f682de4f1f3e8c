/* What compiled Fortran and its run-time library agree on. A string is a pointer and then a length. */

/* Fortran programs view one piece of storage as several types, through EQUIVALENCE, COMMON and arguments. */
typedef signed char __attribute__((may_alias)) f_i1;
typedef short __attribute__((may_alias)) f_i2;
typedef int __attribute__((may_alias)) f_i4;
typedef long long __attribute__((may_alias)) f_i8;
typedef float __attribute__((may_alias)) f_r4;
typedef double __attribute__((may_alias)) f_r8;
typedef float _Complex __attribute__((may_alias)) f_c8;
typedef double _Complex __attribute__((may_alias)) f_c16;

#define F_INLINE static inline __attribute__((unused))

/* The program and its memory. "where" is a file and line, for messages. */

typedef struct {
    char *target;
    const char *pattern;
    int size, repeat;
} f_fill;

typedef struct {
    char *bytes;
    int size, capacity;
} f_buffer;

void f_start(int count, char **words, const f_fill *data);
_Noreturn void f_exit(int status);
_Noreturn void f_stop(const char *code, int status);
_Noreturn void f_die(const char *where, const char *cause);
void f_pause(const char *code);
int f_argument_count(void);
void f_argument(int index, char *value, int length);
double f_seconds(void);
float f_etime(f_r4 *parts, int since_last);
void *f_allocate(const char *where, double bytes);
void f_free(void *memory);
char *f_reserve(f_buffer *buffer, int bytes);
void f_release(f_buffer *buffer);

F_INLINE void *f_push(f_buffer *buffer, int bytes) {
    buffer->size += bytes;
    return (buffer->size > buffer->capacity ? f_reserve(buffer, buffer->size) : buffer->bytes) + buffer->size - bytes;
}

/* Strings */

void f_assign(char *to, int to_length, const char *from, int from_length);
char *f_append(char *end, const char *from, int length);
int f_compare(const char *a, int a_length, const char *b, int b_length);
int f_index(const char *text, int length, const char *part, int part_length);
int f_trimmed(const char *text, int length);

F_INLINE int f_ichar(const char *text, int length) { return length > 0 ? (unsigned char)*text : 0; }

/* Numbers. A function's name ends with the type that it works on. */

#define F_NUMBER(T) \
    F_INLINE f_##T f_square_##T(f_##T x) { return f_times_##T(x, x); } \
    F_INLINE f_##T f_power_##T(f_##T x, int exponent) { \
        unsigned n = exponent < 0 ? -(unsigned)exponent : (unsigned)exponent; \
        f_##T y = n & 1 ? x : 1; \
        while (n >>= 1) { \
            x = f_times_##T(x, x); \
            if (n & 1) y = f_times_##T(y, x); \
        } \
        return exponent < 0 ? f_reciprocal_##T(y) : y; \
    }

#define F_ORDERED(T) \
    F_NUMBER(T) \
    F_INLINE f_##T f_max_##T(f_##T a, f_##T b) { return a > b ? a : b; } \
    F_INLINE f_##T f_min_##T(f_##T a, f_##T b) { return a < b ? a : b; } \
    F_INLINE f_##T f_dim_##T(f_##T a, f_##T b) { return a > b ? a - b : 0; } \
    F_INLINE f_##T f_modulo_##T(f_##T a, f_##T b) { \
        f_##T rest = f_mod_##T(a, b); \
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest; \
    }

#define F_INTEGER_TYPE(T, UNSIGNED) \
    F_INLINE f_##T f_times_##T(f_##T a, f_##T b) { return (UNSIGNED)a * (UNSIGNED)b; } \
    F_INLINE f_##T f_reciprocal_##T(f_##T x) { return x == 1 || x == -1 ? x : 0; } \
    F_INLINE f_##T f_abs_##T(f_##T x) { return x < 0 ? -(UNSIGNED)x : (UNSIGNED)x; } \
    F_INLINE f_##T f_mod_##T(f_##T a, f_##T b) { return a % b; } \
    F_INLINE f_##T f_sign_##T(f_##T a, f_##T b) { return b < 0 ? -f_abs_##T(a) : f_abs_##T(a); } \
    F_ORDERED(T)

#define F_REAL_TYPE(T) \
    F_INLINE f_##T f_times_##T(f_##T a, f_##T b) { return a * b; } \
    F_INLINE f_##T f_reciprocal_##T(f_##T x) { return 1 / x; } \
    F_INLINE f_##T f_abs_##T(f_##T x) { return __builtin_fabs(x); } \
    F_INLINE f_##T f_mod_##T(f_##T a, f_##T b) { return __builtin_fmod(a, b); } \
    F_INLINE f_##T f_sign_##T(f_##T a, f_##T b) { return __builtin_copysign(a, b); } \
    F_ORDERED(T)

/* Division is by Smith's method, which overflows only where the quotient does. */
#define F_COMPLEX_TYPE(T, PART) \
    F_INLINE f_##T f_times_##T(f_##T x, f_##T y) { \
        PART a = __real__ x, b = __imag__ x, c = __real__ y, d = __imag__ y; \
        return __builtin_complex(a * c - b * d, a * d + b * c); \
    } \
    F_INLINE f_##T f_divide_##T(f_##T x, f_##T y) { \
        PART a = __real__ x, b = __imag__ x, c = __real__ y, d = __imag__ y; \
        if (__builtin_fabs(c) < __builtin_fabs(d)) { \
            PART ratio = c / d, scale = c * ratio + d; \
            return __builtin_complex((a * ratio + b) / scale, (b * ratio - a) / scale); \
        } \
        PART ratio = d / c, scale = d * ratio + c; \
        return __builtin_complex((b * ratio + a) / scale, (b - a * ratio) / scale); \
    } \
    F_INLINE f_##T f_reciprocal_##T(f_##T x) { return f_divide_##T(1, x); } \
    F_INLINE PART f_abs_##T(f_##T x) { return __builtin_hypot(__real__ x, __imag__ x); } \
    F_NUMBER(T)

F_INTEGER_TYPE(i4, unsigned)
F_INTEGER_TYPE(i8, unsigned long long)
F_REAL_TYPE(r4)
F_REAL_TYPE(r8)
F_COMPLEX_TYPE(c8, float)
F_COMPLEX_TYPE(c16, double)

F_INLINE unsigned long long f_bits(unsigned long long x, int first, int count) {
    return count == 0 ? 0 : (x >> first) & (~0ULL >> (64 - count));
}

F_INLINE unsigned long long f_shift(unsigned long long x, int left, int width) {
    return left >= width || left <= -width ? 0 : left >= 0 ? x << left : f_bits(x, -left, width + left);
}

void f_srand(int seed);
int f_irand(int flag);
float f_rand(int flag);

f_c16 f_complex_sqrt(f_c16 z);
f_c16 f_complex_exp(f_c16 z);
f_c16 f_complex_log(f_c16 z);
f_c16 f_complex_sin(f_c16 z);
f_c16 f_complex_cos(f_c16 z);
f_c16 f_complex_pow(f_c16 z, f_c16 exponent);

/* Input and output. A READ or WRITE is one f_begin, an f_item for each item, and f_end. f_end and f_control give the
   value for IOSTAT=; an error that the statement does not handle ends the program. */

enum { F_READ, F_WRITE, F_OPEN, F_CLOSE, F_INQUIRE, F_REWIND, F_BACKSPACE, F_ENDFILE, F_VERB_MASK = 7 };
enum { F_HANDLES_ERROR = 8, F_HANDLES_END = 16, F_LIST = 32 };
enum { F_INTEGER, F_REAL, F_COMPLEX, F_LOGICAL, F_CHARACTER };
enum { F_UNBOUNDED = 1 << 30 };

enum {
    F_IO_UNIT, F_IO_FILE, F_IO_STATUS, F_IO_ACCESS, F_IO_FORM, F_IO_RECL, F_IO_BLANK, F_IO_POSITION, F_IO_ACTION,
    F_IO_EXIST, F_IO_OPENED, F_IO_NUMBER, F_IO_NAMED, F_IO_NAME, F_IO_SEQUENTIAL, F_IO_DIRECT, F_IO_FORMATTED,
    F_IO_UNFORMATTED, F_IO_NEXTREC, F_IO_COUNT
};

/* A specifier that is left out has a null value. */
typedef struct {
    void *value;
    int size;
} f_specifier;

void f_begin(const char *where, int flags, const char *format, int format_length, int unit);
void f_begin_direct(const char *where, int flags, const char *format, int format_length, int unit, int record);
void f_begin_internal(const char *where, int flags, const char *format, int format_length, char *file, int length,
                      int records);
void f_item(int type, void *first, int size, int count);
int f_failed(void);
int f_end(void);
int f_control(const char *where, int flags, const f_specifier *specifiers);
void f_flush(void);
