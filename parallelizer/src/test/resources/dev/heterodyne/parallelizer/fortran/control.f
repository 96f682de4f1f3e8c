C     Jumps, loops, procedures and storage.
      PROGRAM CONTROL
      IMPLICIT DOUBLE PRECISION (D), LOGICAL (Q)
      PARAMETER (N = 4, M = N*N - 1, DPI = 4*ATAN(1D0))
      DIMENSION IA(0:N, -1:1), RA(M), IB(M), DV(2)
      CHARACTER*8 WORD, UPPER
      COMMON /SHARED/ K, DK, L(3) // IBLANK
      EQUIVALENCE (RA(2), IB(1)), (L(2), LTWO), (DV, IHALF)
      EXTERNAL TWICE, SEEDS
      INTRINSIC SQRT, IABS
      DATA IA /5*1, 5*2, 5*-3/, (IB(I), I = 1, M, 2) /8*7/
      DATA IHOL /4HAB C/, DV /1.5, 2D0/
      AREA(X, I) = X*X + I
      QODD(I) = MOD(I, 2) .NE. 0 .AND. AREA(1.0, I) .GT. 0
      ISUM = 0
      DO 10 I = 0, N
      DO 10 J = 1, -1, -1
        IF (J .EQ. 0) GO TO 10
        ISUM = ISUM*3 + IA(I, J)
   10 ISUM = ISUM + 1
      PRINT *, ISUM, I, J, DPI, K, DK, LTWO, IB(3)
      DO 20, I = 5, 1
   20 PRINT *, 'never'
      ISTEP = -2
      DO 30 X = 1.0, 2.0, 0.25
        DO J = I, 0, ISTEP
          ISTEP = ISTEP - 1
        END DO
   30 CONTINUE
      PRINT *, I, J, X, ISTEP
      DO 50 I = 1, 4
        GO TO (41, 42, 41), I
        IF (I - 4) 41, 43, 41
   41   ASSIGN 50 TO NEXT
        GO TO 60
   42   CALL BRANCH(I, *43, *41)
        PRINT *, 'fell through'
   43   PRINT *, 'at 43', I, QODD(I), AREA(2.0, I)
   50 CONTINUE
      GO TO 70
   60 PRINT *, 'outside the loop', I
      GO TO NEXT, (50, 70)
   70 I = 0
      OUTER: DO WHILE (I < 9)
        I = I + 1
        DO J = 1, I
          IF (J == 2) CYCLE
          IF (J >= 4) EXIT OUTER
        END DO
      END DO OUTER
      IF (I .EQ. 1) THEN
        PRINT *, 'one'
      ELSE IF (I .EQ. 4 .NEQV. J .NE. 4) THEN
        PRINT *, 'four'
      ELSE
        PRINT *, 'other'
      END IF
      PRINT *, APPLY(TWICE, 4.0), APPLY(SQRT, 4.0), IAPPLY(IABS, -4)
      I = NEXTID()
      J = NEXTID()
      X = RESET(7.5)
      PRINT *, I, J, X
      WORD = UPPER('mixed Up')
      PRINT '(1X, A, A4)', WORD, IHOL
      CALL SPAN(IA, N, -1)
      DO I = 1, 6
        SELECT CASE (NEXTID() - 102)
        CASE (:1, 5)
          PRINT *, 'low or five'
        CASE DEFAULT
          PRINT *, 'default', I
        CASE (3:4)
          PRINT *, 'middle'
        END SELECT
      END DO
      ISEED = 12345
      DO I = 1, 3
        ISEED = ISEED*65539
        IF (ISEED .LT. 0) ISEED = ISEED + 2147483647 + 1
      END DO
      PRINT *, ISEED
      END

      BLOCK DATA SEEDS
      DOUBLE PRECISION DK
      COMMON /SHARED/ K, DK, L(3)
      DATA K, DK, L /1, 0.1, 3, 4, 5/
      END

      SUBROUTINE BRANCH(I, *, *)
      RETURN I - 1
      END

      FUNCTION TWICE(X)
      TWICE = 2*X
      END

      FUNCTION APPLY(F, X)
      APPLY = F(X)
      END

      FUNCTION IAPPLY(IF, I)
      IAPPLY = IF(I)
      END

      FUNCTION NEXTID()
      SAVE
      DATA LAST /100/
      LAST = LAST + 1
      NEXTID = LAST
      RETURN
      ENTRY RESET(X)
      RESET = X + LAST
      END

      CHARACTER*(*) FUNCTION UPPER(TEXT)
      CHARACTER TEXT*(*)
      UPPER = TEXT
      DO 1 I = 1, LEN(TEXT)
    1 IF (LGE(TEXT(I:I), 'a')) UPPER(I:I) = CHAR(ICHAR(TEXT(I:I)) - 32)
      END

      SUBROUTINE SPAN(IA, N, LOW)
      INTEGER IA(0:N, LOW:*), WORK(LOW:N)
      M = N
      DO I = LOW, M
        WORK(I) = IA(MAX(I, 0), 1) + I
      END DO
      PRINT *, WORK
      END
