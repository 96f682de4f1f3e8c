/* Loops that must keep their results. A comment on a loop gives its verdict and some words of the reason: "runs" is
   parallel and launched, "guarded" is parallel but kept on the host by a check at run time. Sums are of small whole
   numbers, so that their order does not matter. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define N 40
#define LONG 5000
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define SET(element, value) element = (value)
#define CLEAR_AND_COUNT(v) for (int i = 0; i < N; i++) v[i] = 0; calls++

typedef float real;
enum { FIRST = 2, SECOND };
static const int margin = SECOND;

double a[LONG], b[LONG], m[N][N], w[N][N];
int order[LONG], calls;

static void show(const char *name, const void *data, size_t bytes)
{
    const unsigned char *next = data;
    unsigned long digest = 0;
    while (bytes--) digest = digest * 31 + *next++;
    printf("%s %lx\n", name, digest);
}

static void reset(const char *name)
{
    show(name, a, sizeof a);
    show(name, b, sizeof b);
    show(name, m, sizeof m);
    show(name, w, sizeof w);
    unsigned seed = 1;
    for (int i = 0; i < LONG; i++) { // sequential: scalar seed
        seed = seed * 1103515245 + 12345;
        a[i] = (seed >> 16) % 19 - 9.0;
        b[i] = (seed >> 8) % 7;
        order[i] = (seed >> 12) % N;
        m[i / N % N][i % N] = a[i];
        w[i % N][i / N % N] = b[i];
    }
}

static void subscripts(int n)
{
    for (int i = 0; i < n; i++) a[2 * i] = a[2 * i + 1]; // runs: GCD
    for (int i = 0; i < n; i++) b[i + n] = b[i] + margin; // runs: Banerjee-Wolfe
    for (int i = 0; i < N; i++) // runs: triangular
        for (int j = 0; j < i; j++) m[i][j] = m[j][i]; // runs
    for (int i = 0; i < N - 1; i++) w[i][i] = w[i][i + 1] + w[i + 1][i]; // runs
    for (int i = n - 1; i >= 0; i -= 3) a[i + 100] += i; // runs
    for (size_t i = n; i > 0; i--) b[i + 200] = i - 1; // runs
    for (int i = 1; i < n; i++) a[i] = a[i - 1] + 1; // sequential: flow dependence from a[i]
    for (int i = 0; i < n; i++) b[i] = b[i + 1]; // sequential: anti dependence
    for (int i = 0; i < n; i++) a[order[i]] = i; // sequential: output dependence
    for (unsigned i = n - N - 1; i < N; i++) b[i] = 7; // sequential: not known when it starts
}

static void scalars(int n, int step)
{
    int i, j, k = 3, found = -1;
    double t = 0;
    for (i = 0; i < n; i++) { // runs: t (last value)
        t = a[i] * 2;
        if (t > 10) found = i;
        for (j = 0; j < i % 4; j++) b[i] += t;
    }
    printf("%d %d %d %g\n", i, j, found, t);
    for (i = 0; i < n; i += step) { // runs: induction: k
        b[k++] = a[i];
        b[k++] = -a[i];
    }
    printf("%d %d\n", i, k);
    for (i = 0; i < n - N; i++) t = a[i]; // guarded
    printf("%d %g\n", i, t);
    for (i = 0; i < n; i++) // sequential: scalar k
        if (a[i] > 0) b[k++] = a[i];
    i = 0;
    while (i < n) { // runs
        a[i] = k;
        i++;
    }
}

static void reductions(int n, double *total)
{
    double sum = 0.5, best = -100, least = 100;
    int where = -1, latest = -1, all = 1;
    unsigned char bits = 0;
    for (int i = 0; i < n; i++) { // runs: reduction: sum (+)
        sum = sum - a[i] + b[i];
        bits ^= order[i];
        all = all && a[i] < 9;
        least = fmin(least, a[i]);
    }
    printf("%g %d %d %g\n", sum, bits, all, least);
    for (int i = 0; i < n; i++) // runs: best (max, with where)
        if (a[i] > best) best = a[i], where = i;
    for (int i = 0; i < n; i++) // runs: with latest
        if (least >= a[i]) least = a[i], latest = i;
    for (int i = 0; i < n; i++) *total += a[i] * b[i]; // runs: total[0] (+)
    for (int i = 0; i < N; i++) // runs
        for (int j = 0; j < N; j++) sum += m[i][j]; // runs
    printf("%g %d %d %g %g\n", best, where, latest, sum, *total);
    for (int i = 0; i < n; i++) where += a[i] / 2; // sequential: scalar where
    for (int i = 0; i < n; i++) sum = a[i] - sum; // sequential: scalar sum
    printf("%d %g\n", where, sum);
}

static void private_arrays(int n, double *kept)
{
    double row[N], edge[N + 1] = {5};
    for (int i = 0; i < N; i++) { // runs: private: row
        for (int j = 0; j < n; j++) row[j] = m[i][j];
        for (int j = 0; j < n; j++) m[i][j] = row[n - 1 - j];
    }
    for (int i = 0; i < N; i++) { // runs: edge (first value)
        for (int j = 1; j <= N; j++) edge[j] = edge[j - 1] + w[i][j - 1];
        w[i][0] = edge[N];
    }
    for (int i = 0; i < N; i++) { // runs: kept (last value)
        for (int j = 0; j < n; j++) kept[j] = m[i][j] + i;
        for (int j = 0; j < n; j++) w[i][j] += kept[n - 1 - j];
    }
    for (int i = 0; i < N; i++) { // runs: private: counts
        int counts[N] = {0};
        for (int j = 0; j < N; j++) counts[order[i + j]]++;
        b[i] = counts[i];
    }
    for (int i = 0; i < N; i++) { // sequential: dependence
        if (a[i] > 0) row[0] = i;
        else if (i == 0) row[0] = 1;
        b[i + N] = row[0];
    }
}

static void shift(double *to, const double *from, int n)
{
    for (int i = 0; i < n; i++) to[i] = from[i] + 1; // runs: aliasing
}

static void shift_overlapping(double *to, const double *from, int n)
{
    for (int i = 0; i < n; i++) to[i] = from[i] + 1; // guarded: aliasing
}

static void scale_by_own(double *to, const double *factor, int n)
{
    for (int i = 0; i < n; i++) to[i] *= *factor; // guarded
}

static void flat(real *c, int rows, int columns, int pitch)
{
    for (int i = 0; i < rows; i++) // runs: checked at run time: columns <= pitch
        for (int j = 0; j < columns; j++) c[i * pitch + j] += i - j; // runs
}

static void flat_overlapping(real *c, int rows, int columns, int pitch)
{
    for (int i = 0; i < rows; i++) // guarded
        for (int j = 0; j < columns; j++) c[i * pitch + j] = i - j;
}

static void halo(const double *u, double *v, int n)
{
    for (int i = 0; i < n; i++) v[i] = u[i - 1] + u[i + 1]; // runs
}

static void clamped(const double *u, double *v, int n)
{
    for (int i = 0; i < n; i++) { // runs
        int left = i - 1;
        if (left < 0) left = 0;
        v[i] = u[left] + u[(i + 1) % n] + sizeof(real[2]);
    }
}

static void eliminate(double *c, int n)
{
    for (int k = 0; k < 3; k++) // sequential
        for (int i = k + 1; i < n; i++) { // runs
            double factor = c[i * n + k] / 4;
            for (int j = k; j < n; j++) c[i * n + j] -= factor * c[k * n + j];
        }
}

static void variable_length(int n, double x[n][n], double y[n])
{
    n--;
    for (int i = 0; i < n; i++) // runs
        for (int j = 0; j < n; j++) x[j][i] += y[i]; // runs
}

/* The last element of each array is at the end of a page, and the next page is not there. */
static void at_the_edge(double *x, double *y, int n)
{
    for (int i = 0; i < n; i++) x[i] = i < n - 1 ? y[i + 1] : 0; // runs
    fflush(stdout);
    show("edge", x, n * sizeof *x);
    for (int i = 0; i < n; i++) // guarded
        if (x[i] != 0) y[i + 1] = 1;
}

struct particle { double x; int charge; real speed[2]; };
struct matrix { int n; int *start, *column; double *value; };

static void structures(struct particle *p, double **rows, const struct matrix *s, const double *x, double *y)
{
    for (int i = 0; i < N; i++) { // runs
        p[i].x += p[i].charge * p[i].speed[1];
        p[i].speed[0] = i;
    }
    for (int i = 0; i < N; i++) // runs
        for (int j = 0; j <= i; j++) rows[i][j] = i * j + p[j].x; // runs
    for (int i = 0; i < s->n; i++) { // runs
        double sum = 0;
        for (int k = s->start[i]; k < s->start[i + 1]; k++) sum += s->value[k] * x[s->column[k]];
        y[i] = sum;
    }
}

static int max(int one, int other) { return one > other ? one : other; }
static void accumulate(double *into, double value) { *into += value; }
static int noisy(int value) { return calls = calls * 3 % 101 + value; }
static int depth(int n) { return n < 2 ? 0 : 1 + depth(n / 2); }

static double dot(const double *x, const double *y, int n)
{
    if (n == 0) return -1;
    double sum = 0;
    for (int i = 0; i < n; i++) sum += x[i] * y[i];
    return sum;
}

static void procedures(int n)
{
    double sum = 0;
    for (int i = 0; i < max(n, 3); i++) { // runs: sum (+)
        const double *row = m[i];
        a[i] = dot(row, w[i], i);
        accumulate(&sum, a[i]);
    }
    for (int i = 0; i < n; i++) b[i] = noisy(i); // sequential: scalar calls
    for (int i = 0; i < n; i++) b[i] += depth(i); // sequential: recursive
    for (int i = 0; i < n; i++) b[i] += rand() % 1; // sequential: calls rand
    printf("%g\n", sum);
}

static void control(int n)
{
    EACH(i, n) { // runs
        int steps = 0, local = order[i] + 1;
        if (i % 5 == 0) continue;
        while (local != 1) { // sequential
            local = local % 2 ? 3 * local + 1 : local / 2;
            if (++steps > 50) break;
        }
        switch (steps % 4) {
        case 0: a[i] = 1;
        case 1: a[i] += 2; break;
        default: goto done;
        }
        b[i] = steps;
    done:;
    }
    EACH(new, n) SET(b[new + n], sqrt(abs(order[new] - 20)) / 3); // runs
    for (int i = 0; i < n; i++) { // sequential: leaves the loop
        if (a[i] == 5) break;
        b[i] = 0;
    }
    CLEAR_AND_COUNT(w[1]); // sequential: a macro
}

static void restructured(int n)
{
    for (int i = 1; i < n; i++) { // runs: distribution
        a[i] = b[i - 1] + 1;
        b[i] = b[i] * 2;
    }
    for (int i = 1; i < N; i++) // sequential: direction (<, =)
        for (int j = i; j < N; j++) m[i][j] += m[i - 1][j]; // runs
    for (int i = 0; i < n; i++) a[i] = a[n / 2] + 1; // runs: splitting
    for (int i = 1; i < N; i++) // sequential
        for (int j = 1; j < N; j++) w[i][j] = (w[i - 1][j] + w[i][j - 1]) / 2; // runs: skews
}

static void time_steps(double *u, double *v, int n)
{
    for (int t = 0; t < 100; t++) { // sequential
        double change = 0;
        for (int i = 1; i < n - 1; i++) v[i] = (u[i - 1] + u[i + 1]) / 2; // runs
        v[0] = v[1];
        for (int i = 1; i < n - 1; i++) { // runs
            change = fmax(change, fabs(v[i] - u[i]));
            u[i] = v[i];
        }
        printf("step %d: %a\n", t, change);
        if (change < 9 || u[n / 2] == 100) break;
    }
}

static void swapping(double *u, double *v, int n)
{
    for (int t = 0; t < 3; t++) { // sequential: swaps two pointers
        for (int i = 1; i < n - 1; i++) v[i] = u[i - 1] - u[i + 1]; // runs
        double *spare = u;
        u = v;
        v = spare;
        u[0] += t;
    }
    printf("%g\n", u[1]);
}

static void *before_a_hole(size_t bytes)
{
    char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    munmap(pages + 4096, 4096);
    return memcpy(pages + 4096 - bytes, a, bytes);
}

int main(void)
{
    double total = 1, *rows[N];
    static real c[N * N];
    static struct particle p[N];
    int start[N + 1];
    reset("start");
    subscripts(N), reset("subscripts");
    scalars(N, 2), reset("scalars");
    reductions(LONG, &total), reset("reductions");
    private_arrays(N, a + 1000), reset("private arrays");
    shift(a, a + N, N), shift_overlapping(b + 1, b, N), halo(a + 1, b + 100, N), reset("pointers");
    scale_by_own(a, a + 3, N), clamped(a, b, N), eliminate(a, N);
    flat(c, 30, 20, N), flat_overlapping(c, 30, 20, 3), show("flat", c, sizeof c);
    variable_length(N, m, a), reset("variable length");
    at_the_edge(before_a_hole(N * sizeof(double)), before_a_hole(N * sizeof(double)), N);
    for (int i = 0; i <= N; i++) { // sequential
        start[i] = i * i / 2;
        if (i < N) rows[i] = calloc(i + 1, sizeof(double)), p[i].x = a[i], p[i].charge = order[i], p[i].speed[1] = b[i];
    }
    struct matrix s = {N, start, order, a};
    structures(p, rows, &s, m[0], b), reset("structures");
    show("particles", p, sizeof p), show("rows", rows[N - 1], N * sizeof(double));
    procedures(N), reset("procedures");
    control(N), reset("control");
    restructured(N), reset("restructured");
    time_steps(a, b, LONG), reset("time steps");
    swapping(a, b, N), reset("swapping");
    return 0;
}
