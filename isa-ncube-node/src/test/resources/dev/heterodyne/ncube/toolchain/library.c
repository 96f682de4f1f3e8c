// Uses the C library, and prints what the host's prints.
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void formats(void) {
    printf("[%5d|%-5d|%05d|%+d|% d|%.3d|%8.3d|%.0d|%*d]\n", 42, 42, -42, 42, 42, 7, -7, 0, -4, 1);
    printf("[%u|%#x|%#o|%X|%hhd|%hu|%lld|%" PRIu64 "|%zu|%%]\n", -1, 255, 8, 0xabc, 200, -1, INT64_MIN + 0LL, UINT64_MAX, sizeof(int));
    printf("[%s|%8s|%-8s|%.2s|%c|%3c]\n", "text", "right", "left", "cut", 'x', 'y');
    static const double reals[] = {0, -0.0, 0.5, 1.5, 2.5, 0.05, 9.9999996, 123456.5, 999999.5, 1e-5, 0.0001, 0.00049,
                                   1e15, 1e22, 1. / 3, DBL_MAX, DBL_MIN, 5e-324, INFINITY, NAN};
    for (size_t i = 0; i < sizeof reals / sizeof *reals; i++) {
        double x = reals[i];
        printf("%f %.0f %012.3f %e %.0E %-14g %.17g %+.3G %a %.1a\n", x, x, -x, x, x, x, x, x, x, x);
    }
    printf("%#g %#.0f %.60f %.760e\n", 1.5, 2., 0.1, 2.2250738585072009e-308);
    char small[6];
    printf("%d %s %d\n", snprintf(small, sizeof small, "%d", 1234567), small, snprintf(NULL, 0, "%s", "abc"));
}

static void numbers(void) {
    static const char *const texts[] = {
        "0", " -12.5e2x", ".5", "5.", "1e", "e5", "0x1.8p3", "0x", "inf", "-Infinity", "1e400", "1e-400", "4.9e-324",
        "2.4703282292062327e-324", "2.4703282292062328e-324", "9007199254740993", "9007199254740993.0000000001",
        "1.7976931348623158e308", "0.000000000000000000000000000000123", "16777217.000000001", "123456789012345678901234"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        char *end;
        double value = strtod(texts[i], &end);
        printf("%a %a %d %lld %llu\n", value, strtof(texts[i], NULL), (int)(end - texts[i]), strtoll(texts[i], NULL, 0),
               strtoull(texts[i], NULL, 16));
    }
    for (int i = 0; i < 40; i++) {
        char text[32];
        double value = drand48();
        value = ldexp(value, rand() % 2090 - 1070);
        snprintf(text, sizeof text, "%.17g", value);
        printf("%s %d\n", text, atof(text) == value);
    }
    unsigned seed = 5;
    srand(4000000000u), srand48(-3);
    printf("%d %d", rand(), rand_r(&seed));
    printf(" %ld", lrand48());
    printf(" %ld\n", mrand48());
    int a, b, used, count;
    float f;
    double d;
    char word[8], set[8], c;
    count = sscanf(" 12,0x1f 3.5e1\t-2.25 longerword abc-d%", "%d,%i%f%lf%6s%*s %[a-c]%c%*c%%%n", &a, &b, &f, &d, word, set, &c, &used);
    printf("%d: %d %d %g %g %s %s %c %d\n", count, a, b, f, d, word, set, c, used);
    printf("%d %d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a), sscanf("1 x", "%d %d", &a, &b));
}

static void strings(void) {
    char text[64] = "the quick  brown,fox";
    memmove(text + 3, text, 21), memmove(text, text + 1, 23), strncat(text, " jumps", 4);
    printf("%s|%s|%s|%d %d\n", text, strstr(text, "br"), strrchr(text, 'o'), strcmp(text, "hf") < 0, strcasecmp("AB", "ab"));
    for (char *token = strtok(text, " ,"); token; token = strtok(NULL, " ,")) printf("%c%s.", toupper(*token), token + 1);
    time_t moment = 1709251199;
    printf("\n%s", asctime(gmtime(&moment)));
}

static int by_tens(const void *a, const void *b) { return *(const int *)a / 10 - *(const int *)b / 10; }

static void heap(void) {
    unsigned char *blocks[50] = {0};
    int sizes[50] = {0}, wrong = 0;
    for (int turn = 0; turn < 1500; turn++) {
        int i = rand() % 50, size = 1 + rand() % (turn % 7 ? 60 : 900), kind = rand() % 4;
        for (int j = 0; j < sizes[i]; j++) wrong += blocks[i][j] != i;
        if (kind) free(blocks[i]);
        blocks[i] = kind == 0 ? realloc(blocks[i], size) : kind == 1 ? malloc(size) : kind == 2 ? calloc(size, 1) : aligned_alloc(64, size);
        for (int j = 0; j < size; j++) wrong += kind == 2 ? blocks[i][j] != 0 : kind == 0 && j < sizes[i] && blocks[i][j] != i;
        wrong += kind == 3 && (uintptr_t)blocks[i] % 64;
        memset(blocks[i], i, sizes[i] = size);
    }
    qsort(sizes, 50, sizeof *sizes, by_tens);
    for (int i = 0; i < 50; i++) printf("%d ", sizes[i] / 10);
    printf("%d %d\n", wrong, bsearch(&sizes[17], sizes, 50, sizeof *sizes, by_tens) != NULL);
}

static void files(const char *path) {
    FILE *file = fopen(path, "w+");
    for (int i = 0; i < 600; i++) fprintf(file, "%d %.2f\r\n", i, i / 4.);
    printf("%ld ", ftell(file));
    rewind(file);
    int number, count = 0;
    double value, sum = 0;
    while (fscanf(file, "%d %lf", &number, &value) == 2) count++, sum += value;
    printf("%d %g %d\n", count, sum, feof(file) != 0);
    fseek(file, 8, SEEK_SET), fwrite("XY", 1, 2, file), fclose(file);
    file = fopen(path, "a"), fputs("end", file), fclose(file);
    char line[16] = "";
    file = fopen(path, "rb");
    fgets(line, sizeof line, file), ungetc(fgetc(file) + 1, file);
    printf("%s", fgets(line, sizeof line, file));
    printf("%ld %d ", ftell(file), fputc('x', file));
    fseek(file, -5, SEEK_END);
    printf("%d %.5s\n", (int)fread(line, 2, 8, file), line);
    fclose(file), remove(path);
    file = fopen(path, "r");
    printf("%d %s\n", !file, strerror(errno));
}

static void last(void) { printf("without a newline"); }

int main(int argc, char **argv) {
    atexit(last);
    formats(), numbers(), strings(), heap(), files(argc > 1 ? argv[1] : "scratch.txt");
    return 0;
}
