// The 19 directions of the D3Q19 lattice: number, velocity, weight.
#define DIRECTIONS(DO)                                                                              \
    DO(0, 0, 0, 0, 1.0f / 3)                                                                        \
    DO(1, 1, 0, 0, 1.0f / 18) DO(2, -1, 0, 0, 1.0f / 18) DO(3, 0, 1, 0, 1.0f / 18)                  \
    DO(4, 0, -1, 0, 1.0f / 18) DO(5, 0, 0, 1, 1.0f / 18) DO(6, 0, 0, -1, 1.0f / 18)                 \
    DO(7, 1, 1, 0, 1.0f / 36) DO(8, -1, -1, 0, 1.0f / 36) DO(9, 1, -1, 0, 1.0f / 36)                \
    DO(10, -1, 1, 0, 1.0f / 36) DO(11, 1, 0, 1, 1.0f / 36) DO(12, -1, 0, -1, 1.0f / 36)             \
    DO(13, 1, 0, -1, 1.0f / 36) DO(14, -1, 0, 1, 1.0f / 36) DO(15, 0, 1, 1, 1.0f / 36)              \
    DO(16, 0, -1, -1, 1.0f / 36) DO(17, 0, 1, -1, 1.0f / 36) DO(18, 0, -1, 1, 1.0f / 36)

#define CELL(x, y, z) (((z) * side + (y)) * side + (x))

#define PULL(q, ex, ey, ez, weight)                                      \
    float f##q = now[q * cells + CELL(x - (ex), y - (ey), z - (ez))];    \
    density += f##q;                                                     \
    ux += (ex) * f##q;                                                   \
    uy += (ey) * f##q;                                                   \
    uz += (ez) * f##q;

#define RELAX(q, ex, ey, ez, weight)                                                              \
    {                                                                                             \
        float along = (ex) * ux + (ey) * uy + (ez) * uz;                                          \
        float balance = (weight) * density * (1.0f + 3.0f * along + 4.5f * along * along - drag); \
        next[q * cells + CELL(x, y, z)] = f##q + omega * (balance - f##q);                        \
    }

// Streams and collides the inner cells of a cube: several hundred floating-point operations in a row.
__kernel void lattice_boltzmann(__global float *next, __global const float *now, int side, float omega) {
    int x = get_global_id(0) + 1, y = get_global_id(1) + 1, z = get_global_id(2) + 1;
    int cells = side * side * side;
    float density = 0.0f, ux = 0.0f, uy = 0.0f, uz = 0.0f;
    DIRECTIONS(PULL)
    ux /= density;
    uy /= density;
    uz /= density;
    float drag = 1.5f * (ux * ux + uy * uy + uz * uz);
    DIRECTIONS(RELAX)
}
