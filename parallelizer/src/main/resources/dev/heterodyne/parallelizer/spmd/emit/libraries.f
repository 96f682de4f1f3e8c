C     Hands a loop's iterations to the load-balancing library.
      SUBROUTINE HPF_BALANCE(FIRST, LAST)
      INTEGER FIRST, LAST
C#mpi
      CALL CUBE_LOOP_OPEN(MPI_COMM_WORLD, FIRST, LAST)
      END

C     Takes the next few of them, if any are left.
      LOGICAL FUNCTION HPF_MORE(FIRST, LAST)
      INTEGER FIRST, LAST
      LOGICAL MORE
      CALL CUBE_LOOP_NEXT(FIRST, LAST, MORE)
      HPF_MORE = MORE
      END

C     Writes or reads a file of one unformatted record, which is all of
C     A, through the parallel I/O library. The record's length in bytes
C     stands before it and after it.
      SUBROUTINE HPF_FILE_@T@(A, LAY, PATH, WRITING)
      @TYPE@ A(*)
      CHARACTER*(*) PATH
      LOGICAL WRITING
      INTEGER LAY, AXES(5,7), ONE(5), MARK(1), D, AX, BYTES, EACH
      INTEGER FIRST, LAST, FAILED(3), RANK, GRID, HPF_BYTES_@T@
C#node
C#axes
C#layouts
C#mpi
      DATA ONE /1, 1, 0, 0, 0/
      EACH = HPF_BYTES_@T@()
      BYTES = EACH
      RANK = 0
      DO D = 1, DIMS(LAY)
         AX = AXIS(D,LAY)
         AXES(1,D) = GHI(D,LAY) - GLO(D,LAY) + 1
         AXES(2,D) = 1
         AXES(3,D) = 0
         AXES(4,D) = 0
         AXES(5,D) = HPF_HIGH(D,LAY) - HPF_LOW(D,LAY) + 1
         BYTES = BYTES * AXES(1,D)
         IF (AX .NE. 0) THEN
            RANK = RANK + HERE(AX) * APART(AX)
            AXES(2,D) = SIDE(AX)
            AXES(3,D) = WIDTH(AX)
            IF (FORM(AX) .EQ. BLOCK) THEN
               CALL HPF_BLOCK(AX, HERE(AX), FIRST, LAST)
               AXES(4,D) = MAX(0, MIN(AXES(5,D),
     &            FIRST - SHIFT(D,LAY) - HPF_LOW(D,LAY)))
            END IF
         END IF
      END DO
C     The library wants the nodes in the order of their coordinates.
      CALL MPI_COMM_SPLIT(MPI_COMM_WORLD, 0, RANK, GRID, IERR)
      MARK(1) = BYTES
      IF (WRITING) THEN
         CALL CUBE_WRITE_ARRAY(GRID, PATH, 0, 4, 1, ONE,
     &      MARK, FAILED(1))
         CALL CUBE_WRITE_ARRAY(GRID, PATH, 4, EACH,
     &      DIMS(LAY), AXES, A, FAILED(2))
         CALL CUBE_WRITE_ARRAY(GRID, PATH, 4 + BYTES, 4, 1,
     &      ONE, MARK, FAILED(3))
      ELSE
         CALL CUBE_READ_ARRAY(GRID, PATH, 0, 4, 1, ONE,
     &      MARK, FAILED(1))
         CALL CUBE_READ_ARRAY(GRID, PATH, 4, EACH,
     &      DIMS(LAY), AXES, A, FAILED(2))
         FAILED(3) = MERGE(-1, 0, MARK(1) .LT. BYTES)
      END IF
      CALL MPI_COMM_FREE(GRID, IERR)
      IF (HPF_ME .EQ. 0 .AND. FAILED(1) + FAILED(2) + FAILED(3) .NE. 0)
     &   THEN
         WRITE (0, *) 'cannot transfer the whole array: ', PATH
         CALL MPI_ABORT(MPI_COMM_WORLD, 2, IERR)
      END IF
      END
