C     A string, divided over the ranks, relaxes towards its rest shape.
      PROGRAM STRING
      INCLUDE 'mpif.h'
      INTEGER N, ME, NP, LEFT, RIGHT, STEP, I, IERR
      PARAMETER (N = 10)
      INTEGER STATUS(MPI_STATUS_SIZE)
      DOUBLE PRECISION U(0:N+1), V(N), PEAK
      CALL MPI_INIT(IERR)
      CALL MPI_COMM_RANK(MPI_COMM_WORLD, ME, IERR)
      CALL MPI_COMM_SIZE(MPI_COMM_WORLD, NP, IERR)
      LEFT = ME - 1
      RIGHT = ME + 1
      IF (ME .EQ. 0) LEFT = MPI_PROC_NULL
      IF (RIGHT .EQ. NP) RIGHT = MPI_PROC_NULL
      DO 10 I = 0, N + 1
         U(I) = MOD((ME * N + I) * 7, 11)
   10 CONTINUE
      DO 40 STEP = 1, 6
         CALL MPI_SENDRECV(U(1), 1, MPI_DOUBLE_PRECISION, LEFT, 0,
     &      U(N+1), 1, MPI_DOUBLE_PRECISION, RIGHT, 0, MPI_COMM_WORLD,
     &      STATUS, IERR)
         CALL MPI_SENDRECV(U(N), 1, MPI_DOUBLE_PRECISION, RIGHT, 1,
     &      U(0), 1, MPI_DOUBLE_PRECISION, LEFT, 1, MPI_COMM_WORLD,
     &      MPI_STATUS_IGNORE, IERR)
         PEAK = 0
         DO 20 I = 1, N
            V(I) = (U(I-1) + 2 * U(I) + U(I+1)) / 4
            PEAK = MAX(PEAK, V(I))
   20    CONTINUE
         DO 30 I = 1, N
            U(I) = V(I)
   30    CONTINUE
         CALL MPI_ALLREDUCE(MPI_IN_PLACE, PEAK, 1, MPI_DOUBLE_PRECISION,
     &      MPI_MAX, MPI_COMM_WORLD, IERR)
         IF (ME .EQ. 0) WRITE (*, '(I3, F12.8)') STEP, PEAK
   40 CONTINUE
      CALL MPI_FINALIZE(IERR)
      END
