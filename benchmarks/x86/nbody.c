/* Bodies under gravity, for STEPS steps: scalar doubles, with a square root and a division for each pair. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BODIES = 64, AXES = 3 };
static const double TICK = 1e-3, SOFTENING = 1e-2;

static struct body {
    double place[AXES], speed[AXES], mass;
} bodies[BODIES];

static void attract(struct body *one, struct body *other) {
    double apart[AXES], squared = SOFTENING;
    for (int axis = 0; axis < AXES; axis++) {
        apart[axis] = other->place[axis] - one->place[axis];
        squared += apart[axis] * apart[axis];
    }
    double pull = TICK / (squared * sqrt(squared));
    for (int axis = 0; axis < AXES; axis++) {
        one->speed[axis] += apart[axis] * other->mass * pull;
        other->speed[axis] -= apart[axis] * one->mass * pull;
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: nbody STEPS\n", stderr);
        return 2;
    }
    for (int i = 0; i < BODIES; i++) {
        bodies[i].mass = (1 + i % 5) / 100.0;
        for (int axis = 0; axis < AXES; axis++) {
            bodies[i].place[axis] = (i * (17 + 12 * axis) % 67) / 33.0 - 1;
            bodies[i].speed[axis] = (i * (5 + 6 * axis) % 23) / 22.0 - 0.5;
        }
    }
    for (long steps = atol(argv[1]); steps > 0; steps--) {
        for (int i = 0; i < BODIES; i++) {
            for (int j = i + 1; j < BODIES; j++) attract(&bodies[i], &bodies[j]);
        }
        for (int i = 0; i < BODIES; i++) {
            for (int axis = 0; axis < AXES; axis++) bodies[i].place[axis] += TICK * bodies[i].speed[axis];
        }
    }
    for (int i = 0; i < BODIES; i++) printf("%a %a %a\n", bodies[i].place[0], bodies[i].place[1], bodies[i].place[2]);
    return 0;
}
