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
