/* All-pairs gravity in float4. */
#include <math.h>

#include "../catalogue.h"
#include "../data.h"

enum { GROUP = 64 };

static void accelerations(Job *job) {
    size_t n = job_size(job, 4096, 64);
    const float softening = 0.01f;
    float *bodies = random_floats(4 * n, 0, 1), *acceleration = zeroed(4 * n, sizeof *acceleration);
    for (size_t i = 0; i < n; i++)
        bodies[4 * i + 3] *= 10.0f / n;
    for (size_t i = 0; i < n; i++) {
        const float *self = bodies + 4 * i;
        double x = 0, y = 0, z = 0;
        for (const float *other = bodies; other < bodies + 4 * n; other += 4) {
            double dx = other[0] - self[0], dy = other[1] - self[1], dz = other[2] - self[2];
            double squared = dx * dx + dy * dy + dz * dz + softening, pull = other[3] / (squared * sqrt(squared));
            x += dx * pull;
            y += dy * pull;
            z += dz * pull;
        }
        acceleration[4 * i] = x;
        acceleration[4 * i + 1] = y;
        acceleration[4 * i + 2] = z;
    }
    expect_floats(job, acceleration, 4 * n, 1e-4);
    pass_input(job, bodies, 4 * n * sizeof *bodies);
    pass_int(job, n);
    pass_float(job, softening);
    add_dimension(job, n, GROUP);
}

void describe_nbody(Job *job) { accelerations(job); }

void describe_nbody_tiled(Job *job) {
    accelerations(job);
    pass_local(job, GROUP * 4 * sizeof(float));
}
