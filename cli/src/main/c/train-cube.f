C     Loads what a run on the nodes needs, for its start-up cache. Fortran
C     goes through the C compiler, so this serves both.
      PROGRAM TRAIN
      INCLUDE 'mpif.h'
      DOUBLE PRECISION A(200), PART, TOTAL
      CALL MPI_INIT(IERR)
      CALL MPI_COMM_RANK(MPI_COMM_WORLD, ME, IERR)
      PART = 0
      DO 20 K = 1, 3000
         DO 10 I = 2, 200
            A(I) = MOD(I + K + ME, 7) + 0.5D0 * A(I - 1)
            IF (A(I) .GT. 4) PART = PART + SQRT(A(I))
   10    CONTINUE
         PART = PART + EXP(-A(200))
   20 CONTINUE
      CALL MPI_ALLREDUCE(PART, TOTAL, 1, MPI_DOUBLE_PRECISION, MPI_SUM,
     &                   MPI_COMM_WORLD, IERR)
      IF (ME .EQ. 0) WRITE (*, '(F16.3)') TOTAL
      CALL MPI_FINALIZE(IERR)
      END
