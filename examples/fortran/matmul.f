C     The product of two dense matrices.
      PROGRAM PRODCT
      INTEGER N
      PARAMETER (N = 128)
      DOUBLE PRECISION A(N,N), B(N,N), C(N,N), SQUARE
      INTEGER I, J

      DO 10 J = 1, N
      DO 10 I = 1, N
         A(I,J) = DBLE(MOD(I * J, 17) - 8) / 8
         B(I,J) = DBLE(MOD(I + 3 * J, 11) - 5) / 4
   10 CONTINUE
      CALL MULT(N, A, B, C)
      SQUARE = 0
      DO 20 J = 1, N
      DO 20 I = 1, N
         SQUARE = SQUARE + C(I,J)**2
   20 CONTINUE
      WRITE (*, '(A, 1PE17.9)') ' norm', SQRT(SQUARE)
      WRITE (*, '(A, 4F12.5)') ' corner', (C(I,N), I = 1, 4)
      END

      SUBROUTINE MULT(N, A, B, C)
      INTEGER N, I, J, K
      DOUBLE PRECISION A(N,N), B(N,N), C(N,N)
      DO 40 J = 1, N
         DO 10 I = 1, N
            C(I,J) = 0
   10    CONTINUE
         DO 30 K = 1, N
            DO 20 I = 1, N
               C(I,J) = C(I,J) + A(I,K) * B(K,J)
   20       CONTINUE
   30    CONTINUE
   40 CONTINUE
      END
