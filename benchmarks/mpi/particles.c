/* Bodies attract each other. Each rank's go round a ring, as a struct type. */
#include <math.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum { EACH = 6 };

typedef struct {
  char name;
  double position[2];
  double velocity[2];
  float mass;
} body;

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Datatype fields, type;
  MPI_Type_create_struct(3, (int[]){1, 2, 1},
                         (MPI_Aint[]){offsetof(body, name), offsetof(body, position), offsetof(body, mass)},
                         (MPI_Datatype[]){MPI_CHAR, MPI_DOUBLE, MPI_FLOAT}, &fields);
  MPI_Type_create_resized(fields, 0, sizeof(body), &type);
  MPI_Type_commit(&type);
  body mine[EACH], passing[EACH], all[size * EACH];
  for (int i = 0, n = rank * EACH; i < EACH; i++, n++) mine[i] = (body){'a' + n % 26, {n % 7, n / 7}, {0}, 1 + n % 3};
  for (int step = 0; step < 5; step++) {
    memcpy(passing, mine, sizeof mine);
    for (int turn = 0; turn < size; turn++) {
      for (int pair = 0; pair < EACH * EACH; pair++) {
        body *a = &mine[pair / EACH], *b = &passing[pair % EACH];
        double dx = b->position[0] - a->position[0], dy = b->position[1] - a->position[1];
        double distance = sqrt(dx * dx + dy * dy + 0.1), pull = 0.01 * b->mass / (distance * distance * distance);
        a->velocity[0] += pull * dx;
        a->velocity[1] += pull * dy;
      }
      MPI_Sendrecv_replace(passing, EACH, type, (rank + 1) % size, 0, (rank + size - 1) % size, 0, MPI_COMM_WORLD,
                           MPI_STATUS_IGNORE);
    }
    for (int i = 0; i < 2 * EACH; i++) mine[i / 2].position[i % 2] += mine[i / 2].velocity[i % 2];
  }
  MPI_Gather(mine, EACH, type, all, EACH, type, 0, MPI_COMM_WORLD);
  for (body *b = all; b < all + size * EACH && rank == 0; b++) {
    printf("%c %g %.15g %.15g\n", b->name, b->mass, b->position[0], b->position[1]);
  }
  MPI_Type_free(&fields);
  MPI_Type_free(&type);
  return MPI_Finalize();
}
