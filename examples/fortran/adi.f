C     Diffusion by alternating directions: each step solves a
C     tridiagonal system along every column, then along every row.
      PROGRAM ADI
      INTEGER N, STEPS
      PARAMETER (N = 256, STEPS = 4)
      DOUBLE PRECISION X(N,N), D(N,N), R, TOTAL
      PARAMETER (R = 0.4D0)
      INTEGER I, J, STEP

      DO 10 J = 1, N
      DO 10 I = 1, N
         X(I,J) = DBLE(MOD(I * J, 23))
   10 CONTINUE

      DO 90 STEP = 1, STEPS
         DO 40 J = 1, N
            D(1,J) = 1 + R
            DO 20 I = 2, N
               D(I,J) = 1 + 2 * R - R * R / D(I-1,J)
               X(I,J) = X(I,J) + R * X(I-1,J) / D(I-1,J)
   20       CONTINUE
            X(N,J) = X(N,J) / D(N,J)
            DO 30 I = N - 1, 1, -1
               X(I,J) = (X(I,J) + R * X(I+1,J)) / D(I,J)
   30       CONTINUE
   40    CONTINUE

         DO 50 I = 1, N
            D(I,1) = 1 + R
   50    CONTINUE
         DO 60 J = 2, N
         DO 60 I = 1, N
            D(I,J) = 1 + 2 * R - R * R / D(I,J-1)
            X(I,J) = X(I,J) + R * X(I,J-1) / D(I,J-1)
   60    CONTINUE
         DO 70 I = 1, N
            X(I,N) = X(I,N) / D(I,N)
   70    CONTINUE
         DO 80 J = N - 1, 1, -1
         DO 80 I = 1, N
            X(I,J) = (X(I,J) + R * X(I,J+1)) / D(I,J)
   80    CONTINUE
   90 CONTINUE

      TOTAL = 0
      DO 100 J = 1, N
      DO 100 I = 1, N
         TOTAL = TOTAL + X(I,J)
  100 CONTINUE
      WRITE (*, 110) TOTAL, X(N/2,N/3)
  110 FORMAT (' total', 1PE17.9, '  sample', E17.9)
      END
