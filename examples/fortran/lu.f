C     LU factorization with partial pivoting, and the determinant.
      PROGRAM LU
      INTEGER N
      PARAMETER (N = 192)
      DOUBLE PRECISION A(N,N), LOGDET
      INTEGER I, J, SWAPS

      DO 10 J = 1, N
      DO 10 I = 1, N
         A(I,J) = DBLE(MOD(I * I * J + 7 * J * J + I, 1009)) / 1009
   10 CONTINUE
      CALL FACTOR(A, N, SWAPS)
      LOGDET = 0
      DO 20 J = 1, N
         LOGDET = LOGDET + LOG(ABS(A(J,J)))
   20 CONTINUE
      WRITE (*, 30) SWAPS, LOGDET, A(N,N)
   30 FORMAT (' swaps', I5, '  log det', 1PE17.9, '  last pivot', E15.7)
      END

      SUBROUTINE FACTOR(A, N, SWAPS)
      INTEGER N, SWAPS, I, J, K, P
      DOUBLE PRECISION A(N,N), T
      SWAPS = 0
      DO 60 K = 1, N - 1
         P = K
         DO 10 I = K + 1, N
            IF (ABS(A(I,K)) .GT. ABS(A(P,K))) P = I
   10    CONTINUE
         IF (P .NE. K) THEN
            SWAPS = SWAPS + 1
            DO 20 J = 1, N
               T = A(K,J)
               A(K,J) = A(P,J)
               A(P,J) = T
   20       CONTINUE
         END IF
         DO 30 I = K + 1, N
            A(I,K) = A(I,K) / A(K,K)
   30    CONTINUE
         DO 50 J = K + 1, N
            DO 40 I = K + 1, N
               A(I,J) = A(I,J) - A(I,K) * A(K,J)
   40       CONTINUE
   50    CONTINUE
   60 CONTINUE
      END
