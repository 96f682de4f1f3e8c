/* A master hands out stretches of numbers to whichever worker is free, and gets back their primes. */
#include <mpi.h>
#include <stdio.h>

enum { JOBS = 24, STRETCH = 500, STOP = JOBS };

static int find_primes(int job, int *primes) {
  int count = 0;
  for (int n = job * STRETCH; n < (job + 1) * STRETCH; n++) {
    int divisor = 2;
    while (divisor * divisor <= n && n % divisor) divisor++;
    if (n > 1 && divisor * divisor > n) primes[count++] = n;
  }
  return count;
}

static void lead(int size) {
  int counts[JOBS], largest[JOBS], primes[STRETCH], next = 0;
  for (int worker = 1; worker < size; worker++) {
    MPI_Send(NULL, 0, MPI_INT, worker, next < JOBS ? next++ : STOP, MPI_COMM_WORLD);
  }
  for (int done = 0; done < JOBS; done++) {
    int job = done;
    if (size == 1) {
      counts[job] = find_primes(job, primes);
    } else {
      MPI_Status status;
      MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
      job = status.MPI_TAG;
      MPI_Get_count(&status, MPI_INT, &counts[job]);
      MPI_Recv(primes, counts[job], MPI_INT, status.MPI_SOURCE, job, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      MPI_Send(NULL, 0, MPI_INT, status.MPI_SOURCE, next < JOBS ? next++ : STOP, MPI_COMM_WORLD);
    }
    largest[job] = primes[counts[job] - 1];
  }
  for (int job = 0; job < JOBS; job++) printf("from %5d: %d primes, up to %d\n", job * STRETCH, counts[job], largest[job]);
}

static void work(void) {
  int primes[STRETCH];
  MPI_Status status;
  while (MPI_Recv(NULL, 0, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &status), status.MPI_TAG != STOP) {
    MPI_Send(primes, find_primes(status.MPI_TAG, primes), MPI_INT, 0, status.MPI_TAG, MPI_COMM_WORLD);
  }
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == 0) {
    lead(size);
  } else {
    work();
  }
  return MPI_Finalize();
}
