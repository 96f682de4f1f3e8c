C     Indirect subscripts, irregular distributions, and sums without arrays.
      PROGRAM SPARSE
      PARAMETER (N = 23, NZ = 3 * N)
      INTEGER ROW(N+1), COL(NZ), VAL(NZ), X(N), Y(N), Z(N), OTHER(NZ)
      INTEGER MAP(N), BINS(0:4), STEP, SIZES(3)
      PARAMETER (SIZES = (/ 10, 1, 12 /))
!HPF$ DYNAMIC X
!HPF$ DISTRIBUTE X(GEN_BLOCK(SIZES))
!HPF$ ALIGN WITH X :: Y, Z
!HPF$ DISTRIBUTE (BLOCK) :: COL, VAL, OTHER
      K = 0
      DO I = 1, N
         ROW(I) = K + 1
         X(I) = I
         DO J = 0, MOD(I, 3)
            K = K + 1
            COL(K) = 1 + MOD(I * 7 + J * 5, N)
            OTHER(K) = 1 + MOD(I + J, N)
            VAL(K) = J + 1
         END DO
      END DO
      ROW(N+1) = K + 1
      DO STEP = 1, 4
         DO INNER = 1, 2
            CALL MULT(N, ROW, COL, VAL, X, Y)
            CALL MULT(N, ROW, COL, VAL, Y, X)
         END DO
         DO INNER = 1, 2
            CALL MULT(N, ROW, COL, VAL, X, Y)
            CALL MULT(N, ROW, OTHER, VAL, Y, X)
         END DO
         COL(STEP) = STEP
         DO I = 1, N
            MAP(I) = 1 + MOD(I * STEP, 5)
         END DO
         IF (STEP .NE. 3) THEN
!HPF$ REDISTRIBUTE X(INDIRECT(MAP))
         END IF
         DO I = 1, N
            NEXT = I + 1
            IF (NEXT .GT. N) NEXT = 1
            Z(I) = X(NEXT) + X(MAP(I)) + Y(1 + MOD(X(I), N))
         END DO
         PRINT *, Z
      END DO
      BINS = 0
      DO I = 1, N
         BINS(MOD(Z(I), 5)) = BINS(MOD(Z(I), 5)) + 1
      END DO
      LONGEST = 0
      KOUNT = 7
      DO I = 1, 300
         K = I
         J = 0
         DO WHILE (K .GT. 1)
            K = MERGE(K / 2, 3 * K + 1, MOD(K, 2) .EQ. 0)
            J = J + 1
         END DO
         IF (J .GT. LONGEST) LONGEST = J
         KOUNT = KOUNT + J
      END DO
      PRINT *, BINS, LONGEST, KOUNT, I
      END

      SUBROUTINE MULT(N, ROW, COL, VAL, X, Y)
      INTEGER ROW(*), COL(*), VAL(*), X(N), Y(N), S
      DO I = 1, N
         S = 0
         DO K = ROW(I), ROW(I+1) - 1
            S = S + VAL(K) * X(COL(K))
         END DO
         Y(I) = MOD(S, 1009)
      END DO
      END
