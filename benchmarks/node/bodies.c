// Gravity between all pairs.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 256 };

static struct {
    double x, y, z, vx, vy, vz, mass;
} body[N];

int main(void) {
    for (int i = 0; i < N; i++) body[i].x = drand48(), body[i].y = drand48(), body[i].z = drand48(), body[i].mass = 1e-3;
    for (int step = 0; step < 40 * SCALE; step++) {
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < N; j++) {
                double dx = body[j].x - body[i].x, dy = body[j].y - body[i].y, dz = body[j].z - body[i].z;
                double square = dx * dx + dy * dy + dz * dz + 0.01, pull = 1e-3 * body[j].mass / (square * sqrt(square));
                body[i].vx += dx * pull, body[i].vy += dy * pull, body[i].vz += dz * pull;
            }
        }
        for (int i = 0; i < N; i++) body[i].x += body[i].vx, body[i].y += body[i].vy, body[i].z += body[i].vz;
    }
    printf("%.12f\n", body[5].x);
}
