C     Jacobi relaxation of Laplace's equation on a square plate, one of
C     whose edges is hot.
      PROGRAM JACOBI
      INTEGER N, STEPS
      PARAMETER (N = 512, STEPS = 20)
      DOUBLE PRECISION U(N,N), V(N,N), CHANGE, TOTAL
      INTEGER I, J, STEP

      DO 20 J = 1, N
         DO 10 I = 1, N
            U(I,J) = 0
            IF (I .EQ. 1) U(I,J) = 100 + J
            V(I,J) = U(I,J)
   10    CONTINUE
   20 CONTINUE

      DO 70 STEP = 1, STEPS, 2
         DO 40 J = 2, N - 1
            DO 30 I = 2, N - 1
               V(I,J) = 0.25D0
     &            * (U(I-1,J) + U(I+1,J) + U(I,J-1) + U(I,J+1))
   30       CONTINUE
   40    CONTINUE
         DO 60 J = 2, N - 1
            DO 50 I = 2, N - 1
               U(I,J) = 0.25D0
     &            * (V(I-1,J) + V(I+1,J) + V(I,J-1) + V(I,J+1))
   50       CONTINUE
   60    CONTINUE
   70 CONTINUE

      CHANGE = 0
      TOTAL = 0
      DO 90 J = 1, N
         DO 80 I = 1, N
            CHANGE = MAX(CHANGE, ABS(U(I,J) - V(I,J)))
            TOTAL = TOTAL + U(I,J)
   80    CONTINUE
   90 CONTINUE
      WRITE (*, 100) CHANGE, TOTAL, U(3,N/2)
  100 FORMAT (' change', 1PE17.9, '  total', E17.9, '  sample', E17.9)
      END
