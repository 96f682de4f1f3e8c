C     What node 0 has read goes to the others in a stream of numbers.
C     Node 0 puts X into the stream, and the others take it out.
      SUBROUTINE HPF_STREAM(X, FLUSH)
      DOUBLE PRECISION X, VALUES(512)
      LOGICAL FLUSH
      INTEGER USED, FILLED
      SAVE VALUES, USED, FILLED
C#node
      DATA USED, FILLED /0, 0/
      IF (HPF_ME .EQ. 0) THEN
         IF (.NOT. FLUSH) THEN
            USED = USED + 1
            VALUES(USED) = X
         END IF
         IF (USED .EQ. 512 .OR. (FLUSH .AND. USED .GT. 0)) THEN
            CALL HPF_BROADCAST_I4(USED, 0)
            CALL HPF_SPREAD_R8(VALUES, USED, 0)
            USED = 0
         END IF
      ELSE IF (.NOT. FLUSH) THEN
         IF (USED .EQ. FILLED) THEN
            CALL HPF_BROADCAST_I4(FILLED, 0)
            CALL HPF_SPREAD_R8(VALUES, FILLED, 0)
            USED = 0
         END IF
         USED = USED + 1
         X = VALUES(USED)
      END IF
      END

C     Ends the stream.
      SUBROUTINE HPF_SHARED
      DOUBLE PRECISION X
      CALL HPF_STREAM(X, .TRUE.)
      END

C     Gives every node the value of X that node 0 has.
      SUBROUTINE HPF_SHARE_@T@(X)
      @TYPE@ X
      DOUBLE PRECISION PART, REST
      PART = @FIRSTPART@
      REST = @SECONDPART@
      CALL HPF_STREAM(PART, .FALSE.)
      IF (@TWOPARTS@) CALL HPF_STREAM(REST, .FALSE.)
      X = @JOINED@
      END

      SUBROUTINE HPF_SHARE_TEXT(X)
      CHARACTER*(*) X
      DOUBLE PRECISION CODE
      INTEGER K
      DO K = 1, LEN(X)
         CODE = ICHAR(X(K:K))
         CALL HPF_STREAM(CODE, .FALSE.)
         X(K:K) = CHAR(INT(CODE))
      END DO
      END

C     Node 0's reading of a clock, so that all nodes act on one time.
      @TYPE@ FUNCTION HPF_AGREED_@T@(X)
      @TYPE@ X, COPY
      COPY = X
      CALL HPF_BROADCAST_@T@(COPY, 0)
      HPF_AGREED_@T@ = COPY
      END
