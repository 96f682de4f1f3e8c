C     The power method on a sparse matrix. Row I has its LENGTH(I)
C     entries in VALUE(*,I), at the columns in COLUMN(*,I).
      PROGRAM SPARSE
      INTEGER N, WIDEST, STEPS
      PARAMETER (N = 8192, WIDEST = 12, STEPS = 30)
      DOUBLE PRECISION VALUE(WIDEST,N), X(N), Y(N), S, NORM
      INTEGER COLUMN(WIDEST,N), LENGTH(N), I, K, STEP

      DO 20 I = 1, N
         X(I) = 1
         LENGTH(I) = WIDEST - MOD(I, 5)
         DO 10 K = 1, LENGTH(I)
            COLUMN(K,I) = 1 + MOD(I + N - 50 + MOD(K * (I + K), 101), N)
            VALUE(K,I) = 1D0 / (K + MOD(I, 7))
   10    CONTINUE
   20 CONTINUE

      DO 60 STEP = 1, STEPS
         NORM = 0
         DO 40 I = 1, N
            S = 0
            DO 30 K = 1, LENGTH(I)
               S = S + VALUE(K,I) * X(COLUMN(K,I))
   30       CONTINUE
            Y(I) = S
            NORM = MAX(NORM, ABS(S))
   40    CONTINUE
         DO 50 I = 1, N
            X(I) = Y(I) / NORM
   50    CONTINUE
   60 CONTINUE
      WRITE (*, 70) NORM, X(1), X(N/2)
   70 FORMAT (' eigenvalue', 1PE17.9, '  samples', 2E17.9)
      END
