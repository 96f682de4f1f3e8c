C     Input and output of distributed arrays, and jumps around them.
      PROGRAM IO
      PARAMETER (M = 9)
      DOUBLE PRECISION A(M,M), X(M)
      COMPLEX Z(M)
      LOGICAL L(M), FOUND
      INTEGER*8 BIG
      INTEGER K(M), R(20)
      CHARACTER LINE*30, WORDS(2)*4
!HPF$ DISTRIBUTE A(BLOCK,CYCLIC)
!HPF$ DISTRIBUTE (BLOCK) :: X, Z, L
!HPF$ DISTRIBUTE K(CYCLIC)
      A = 0
      X = -1
      R = 0
      READ *, N, (X(I), I = 1, N)
      READ *, K
      DO 10 I = 1, 3
   10 READ (5, *) (A(I,J), J = 2, 4)
      READ *, X(K(2)), BIG, FOUND, Z(2), WORDS
      READ *, R(N), N
      WRITE (LINE, '(3F6.1)') X(1), X(2), A(2,3)
      READ (LINE, *, ERR=99) A(9,9), X(9)
      READ (LINE, '(I3)', IOSTAT=IOS) J
      IF (WORDS(2) .EQ. 'TWO' .AND. FOUND) X(8) = MOD(BIG, 1000) + R(4)
      OPEN (10, STATUS='SCRATCH', FORM='UNFORMATTED')
      WRITE (10) A, X
      REWIND 10
      A = 0
      READ (10) A
      INQUIRE (10, OPENED=FOUND)
      CLOSE (10)
      DO I = 1, M
         L(I) = FOUND .AND. X(I) .GT. 1
         Z(I) = Z(2) * I
         IF (I .EQ. 2) Z(I) = Z(I) / 2
      END DO
      I = 1
      DO WHILE (X(I) .LT. 3)
         I = I + 1
      END DO
      PRINT *, I, N, COUNT(L), L
      I = 0
   20 I = I + 1
      READ (*, *, END=30) X(I)
      IF (X(I)) 20, 20, 25
   25 K(I) = K(I) + 100
      GO TO 20
   30 DO J = 1, 4
         WRITE (*, '(I3, 9F6.1)') J, (A(J,I), I = 1, M)
      END DO
      CALL PART(X, 4)
      PRINT '(9F7.1)', X, A(9,9), Z(3:4)
      PRINT *, K, BIG, WORDS
      STOP
   99 PRINT *, 'FAILED'
      END

      SUBROUTINE PART(X, N)
      DOUBLE PRECISION X(N)
      PRINT '(9F7.1)', X, X(2:)
      END
