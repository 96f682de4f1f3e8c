      INTEGER FUNCTION HPF_BYTES_@T@()
      HPF_BYTES_@T@ = @BYTES@
      END

C     Starts to send or to receive N elements.
      SUBROUTINE HPF_POST_@T@(BUFFER, N, SEND, PEER, M, REQUESTS)
      @TYPE@ BUFFER(0:*)
      INTEGER N, PEER, M, REQUESTS(*), K, BYTES, HPF_BYTES_@T@
      LOGICAL SEND
C#mpi
      DO K = 0, N - 1, LONGEST
         M = M + 1
         BYTES = MIN(LONGEST, N - K) * HPF_BYTES_@T@()
         IF (SEND) THEN
            CALL MPI_ISEND(BUFFER(K), BYTES, MPI_BYTE, PEER, 1,
     &         MPI_COMM_WORLD, REQUESTS(M), IERR)
         ELSE
            CALL MPI_IRECV(BUFFER(K), BYTES, MPI_BYTE, PEER, 1,
     &         MPI_COMM_WORLD, REQUESTS(M), IERR)
         END IF
      END DO
      END

      SUBROUTINE HPF_WAIT(M, REQUESTS)
      INTEGER M, REQUESTS(*), K
C#mpi
      INTEGER STATUS(MPI_STATUS_SIZE)
      DO K = 1, M
         CALL MPI_WAIT(REQUESTS(K), STATUS, IERR)
      END DO
      END

C     Moves N pieces from A, of layout FROM, to B, of layout TO. A piece
C     without gaps travels in place, and any other through a buffer.
      SUBROUTINE HPF_MOVE_@T@(A, FROM, B, TO, N, PIECES)
      @TYPE@ A(0:*), B(0:*), BUFFER
      INTEGER FROM, TO, N, PIECES(16,*), K, M, ROOM, AT, REQUESTS
      LOGICAL SEND
      ALLOCATABLE BUFFER(:), AT(:,:), REQUESTS(:)
C#node
C#selection
C#mpi
      IF (N .EQ. 0) RETURN
      ALLOCATE (AT(3,N))
      M = 0
      ROOM = 0
      DO K = 1, N
         SEND = PIECES(1,K) .EQ. HPF_ME
         CALL HPF_SELECT(FROM, TO, PIECES(1,K), MERGE(FROM, TO, SEND))
         AT(1,K) = TOTAL
         AT(2,K) = START
         AT(3,K) = -1
         IF (.NOT. DENSE) AT(3,K) = ROOM
         IF (.NOT. DENSE) ROOM = ROOM + TOTAL
         M = M + TOTAL / LONGEST + 1
      END DO
      ALLOCATE (BUFFER(0:ROOM), REQUESTS(M))
      M = 0
      DO K = 1, N
         IF (PIECES(1,K) .NE. HPF_ME .AND. AT(1,K) .GT. 0) THEN
            IF (AT(3,K) .LT. 0) THEN
               CALL HPF_POST_@T@(B(AT(2,K)), AT(1,K), .FALSE.,
     &            PIECES(1,K), M, REQUESTS)
            ELSE
               CALL HPF_POST_@T@(BUFFER(AT(3,K)), AT(1,K), .FALSE.,
     &            PIECES(1,K), M, REQUESTS)
            END IF
         END IF
      END DO
      DO K = 1, N
         IF (PIECES(1,K) .EQ. HPF_ME .AND. AT(1,K) .GT. 0) THEN
            IF (AT(3,K) .GE. 0) THEN
               CALL HPF_SELECT(FROM, TO, PIECES(1,K), FROM)
               CALL HPF_COPY_@T@(A, BUFFER(AT(3,K)), .TRUE.)
               IF (PIECES(2,K) .NE. HPF_ME)
     &            CALL HPF_POST_@T@(BUFFER(AT(3,K)), AT(1,K), .TRUE.,
     &               PIECES(2,K), M, REQUESTS)
            ELSE IF (PIECES(2,K) .NE. HPF_ME) THEN
               CALL HPF_POST_@T@(A(AT(2,K)), AT(1,K), .TRUE.,
     &            PIECES(2,K), M, REQUESTS)
            ELSE
               CALL HPF_SELECT(FROM, TO, PIECES(1,K), TO)
               CALL HPF_COPY_@T@(B, A(AT(2,K)), .FALSE.)
            END IF
         END IF
      END DO
      CALL HPF_WAIT(M, REQUESTS)
      DO K = 1, N
         IF (PIECES(2,K) .EQ. HPF_ME .AND. AT(3,K) .GE. 0) THEN
            CALL HPF_SELECT(FROM, TO, PIECES(1,K), TO)
            CALL HPF_COPY_@T@(B, BUFFER(AT(3,K)), .FALSE.)
         END IF
      END DO
      DEALLOCATE (BUFFER, AT, REQUESTS)
      END

C     Fills the overlap areas of dimension D from the neighbours.
      SUBROUTINE HPF_SHIFT_@T@(A, LAY, D, DOWN, UP)
      @TYPE@ A(*)
      INTEGER LAY, D, DOWN, UP, N, PIECES(16,@EDGES@)
      CALL HPF_EDGES(LAY, D, DOWN, UP, N, PIECES)
      CALL HPF_MOVE_@T@(A, LAY, A, LAY, N, PIECES)
      END

C     Waits for the values that the node before has just computed.
      SUBROUTINE HPF_AWAIT_@T@(A, LAY, D, REACH)
      @TYPE@ A(*)
      INTEGER LAY, D, REACH, N, PIECE(16,1)
      CALL HPF_STAGE(LAY, D, REACH, .FALSE., N, PIECE)
      CALL HPF_MOVE_@T@(A, LAY, A, LAY, N, PIECE)
      END

C     Passes the values just computed on to the next node.
      SUBROUTINE HPF_PASS_@T@(A, LAY, D, REACH)
      @TYPE@ A(*)
      INTEGER LAY, D, REACH, N, PIECE(16,1)
      CALL HPF_STAGE(LAY, D, REACH, .TRUE., N, PIECE)
      CALL HPF_MOVE_@T@(A, LAY, A, LAY, N, PIECE)
      END

      SUBROUTINE HPF_SPREAD_@T@(VALUES, N, ROOT)
      @TYPE@ VALUES(0:*)
      INTEGER N, ROOT, K, HPF_BYTES_@T@
C#mpi
      DO K = 0, N - 1, LONGEST
         CALL MPI_BCAST(VALUES(K),
     &      MIN(LONGEST, N - K) * HPF_BYTES_@T@(), MPI_BYTE, ROOT,
     &      MPI_COMM_WORLD, IERR)
      END DO
      END

C     Gives every node the root's value of X.
      SUBROUTINE HPF_BROADCAST_@T@(X, ROOT)
      @TYPE@ X, VALUES(1)
      INTEGER ROOT
      VALUES(1) = X
      CALL HPF_SPREAD_@T@(VALUES, 1, ROOT)
      X = VALUES(1)
      END

C     Gives every node a copy of the box, which is the same for all: by
C     a broadcast if one node has it, or else by an all-gather.
      SUBROUTINE HPF_GATHER_@T@(A, LAY, COPY)
      @TYPE@ A(*), COPY(0:*), MINE, WHOLE
      INTEGER LAY, P(16), K, N, ROOT, BYTES, COUNTS, AT, HOME
      INTEGER HPF_HOLDER, HPF_REPLICA, HPF_BYTES_@T@
      LOGICAL HPF_PIECE, DIRECT
      ALLOCATABLE MINE(:), WHOLE(:), COUNTS(:), AT(:), HOME(:)
C#node
C#layouts
C#selection
C#mpi
      N = 1
      DO K = 1, DIMS(LAY)
         N = N * (HPF_HI(K) - HPF_LO(K) + 1)
      END DO
      IF (N .EQ. 0) RETURN
      ROOT = HPF_HOLDER(LAY)
      IF (ROOT .GE. 0) THEN
         IF (ROOT .EQ. HPF_ME) THEN
            DIRECT = HPF_PIECE(LAY, ROOT, 0, 0, HPF_LO, HPF_HI, P)
            CALL HPF_SELECT(LAY, 0, P, LAY)
            CALL HPF_COPY_@T@(A, COPY, .TRUE.)
         END IF
         CALL HPF_SPREAD_@T@(COPY, N, ROOT)
         RETURN
      END IF
      ALLOCATE (COUNTS(0:HPF_NODES - 1), AT(0:HPF_NODES))
      ALLOCATE (HOME(0:HPF_NODES - 1))
      BYTES = HPF_BYTES_@T@()
      DIRECT = LONGEST .GE. N
      AT(0) = 0
      DO K = 0, HPF_NODES - 1
         TOTAL = 0
         IF (HPF_PIECE(LAY, K, 0, 0, HPF_LO, HPF_HI, P)) THEN
            IF (HPF_REPLICA(LAY, K) .EQ. 0)
     &         CALL HPF_SELECT(LAY, 0, P, 0)
         END IF
         IF (TOTAL .GT. 0) DIRECT = DIRECT .AND. DENSE
         HOME(K) = MERGE(START * BYTES, 0, TOTAL .GT. 0)
         COUNTS(K) = TOTAL * BYTES
         AT(K + 1) = AT(K) + COUNTS(K)
      END DO
      ALLOCATE (MINE(0:COUNTS(HPF_ME) / BYTES))
      IF (HPF_PIECE(LAY, HPF_ME, 0, 0, HPF_LO, HPF_HI, P)
     &    .AND. COUNTS(HPF_ME) .GT. 0) THEN
         CALL HPF_SELECT(LAY, 0, P, LAY)
         CALL HPF_COPY_@T@(A, MINE, .TRUE.)
      END IF
      IF (DIRECT) THEN
         CALL MPI_ALLGATHERV(MINE, COUNTS(HPF_ME), MPI_BYTE, COPY,
     &      COUNTS, HOME, MPI_BYTE, MPI_COMM_WORLD, IERR)
      ELSE
         ALLOCATE (WHOLE(0:N))
         IF (LONGEST .GE. N) THEN
            CALL MPI_ALLGATHERV(MINE, COUNTS(HPF_ME), MPI_BYTE, WHOLE,
     &         COUNTS, AT, MPI_BYTE, MPI_COMM_WORLD, IERR)
         ELSE
            DO K = 0, COUNTS(HPF_ME) / BYTES - 1
               WHOLE(AT(HPF_ME) / BYTES + K) = MINE(K)
            END DO
            DO K = 0, HPF_NODES - 1
               CALL HPF_SPREAD_@T@(WHOLE(AT(K) / BYTES),
     &            COUNTS(K) / BYTES, K)
            END DO
         END IF
         DO K = 0, HPF_NODES - 1
            IF (COUNTS(K) .GT. 0) THEN
               DIRECT = HPF_PIECE(LAY, K, 0, 0, HPF_LO, HPF_HI, P)
               CALL HPF_SELECT(LAY, 0, P, 0)
               CALL HPF_COPY_@T@(COPY, WHOLE(AT(K) / BYTES), .FALSE.)
            END IF
         END DO
         DEALLOCATE (WHOLE)
      END IF
      DEALLOCATE (MINE, COUNTS, AT, HOME)
      END

C     The same for a box of one element.
      SUBROUTINE HPF_ELEMENT_@T@(A, LAY, X)
      @TYPE@ A(*), X, COPY(1)
      INTEGER LAY
      COPY(1) = @ZERO@
      CALL HPF_GATHER_@T@(A, LAY, COPY)
      X = COPY(1)
      END

C     Gives each node a copy of its own box.
      SUBROUTINE HPF_FETCH_@T@(A, LAY, COPY)
      @TYPE@ A(*), COPY(*)
      INTEGER LAY, R, D, N, BOX(14), BOXES, PIECES
      ALLOCATABLE BOXES(:), PIECES(:,:)
C#node
C#layouts
C#mpi
      R = DIMS(LAY)
      DO D = 1, R
         BOX(D) = HPF_LO(D)
         BOX(R + D) = HPF_HI(D)
      END DO
      ALLOCATE (BOXES(2 * R * HPF_NODES + 7), PIECES(16,2 * HPF_NODES))
      CALL MPI_ALLGATHER(BOX, 2 * R, MPI_INTEGER, BOXES, 2 * R,
     &   MPI_INTEGER, MPI_COMM_WORLD, IERR)
      CALL HPF_ROUTES(LAY, 0, BOXES, 2 * R, N, PIECES)
      CALL HPF_MOVE_@T@(A, LAY, COPY, 0, N, PIECES)
      DEALLOCATE (BOXES, PIECES)
      END

C     Copies all of A to B, which is distributed in another way.
      SUBROUTINE HPF_REMAP_@T@(A, FROM, B, TO)
      @TYPE@ A(*), B(*)
      INTEGER FROM, TO, D, N, BOX(14), PIECES
      ALLOCATABLE PIECES(:,:)
C#node
C#layouts
      DO D = 1, DIMS(FROM)
         BOX(D) = GLO(D,FROM)
         BOX(DIMS(FROM) + D) = GHI(D,FROM)
      END DO
      ALLOCATE (PIECES(16,2 * HPF_NODES))
      CALL HPF_ROUTES(FROM, TO, BOX, 0, N, PIECES)
      CALL HPF_MOVE_@T@(A, FROM, B, TO, N, PIECES)
      DEALLOCATE (PIECES)
      END

C     Keeps this node's part of a copy of the box that all nodes have.
      SUBROUTINE HPF_KEEP_@T@(A, LAY, COPY)
      @TYPE@ A(*), COPY(*)
      INTEGER LAY, P(16,1)
      LOGICAL HPF_PIECE
C#node
      IF (HPF_PIECE(0, HPF_ME, LAY, HPF_ME, HPF_LO, HPF_HI, P))
     &   CALL HPF_MOVE_@T@(COPY, 0, A, LAY, 1, P)
      END

C     Gives node 0 alone a copy of the box.
      SUBROUTINE HPF_COLLECT_@T@(A, LAY, COPY)
      @TYPE@ A(*), COPY(*)
      INTEGER LAY, K, N, PIECES, HPF_REPLICA
      LOGICAL HPF_PIECE
      ALLOCATABLE PIECES(:,:)
C#node
      ALLOCATE (PIECES(16,HPF_NODES))
      N = 0
      DO K = HPF_ME, MERGE(HPF_NODES - 1, HPF_ME, HPF_ME .EQ. 0)
         IF (HPF_REPLICA(LAY, K) .EQ. 0) THEN
            IF (HPF_PIECE(LAY, K, 0, 0, HPF_LO, HPF_HI,
     &         PIECES(1, N + 1))) N = N + 1
         END IF
      END DO
      CALL HPF_MOVE_@T@(A, LAY, COPY, 0, N, PIECES)
      DEALLOCATE (PIECES)
      END

C     Deals node 0's copy of the box out to the owners.
      SUBROUTINE HPF_SCATTER_@T@(A, LAY, COPY)
      @TYPE@ A(*), COPY(*)
      INTEGER LAY, K, N, PIECES
      LOGICAL HPF_PIECE
      ALLOCATABLE PIECES(:,:)
C#node
      ALLOCATE (PIECES(16,HPF_NODES))
      N = 0
      DO K = HPF_ME, MERGE(HPF_NODES - 1, HPF_ME, HPF_ME .EQ. 0)
         IF (HPF_PIECE(0, 0, LAY, K, HPF_LO, HPF_HI, PIECES(1, N + 1)))
     &      N = N + 1
      END DO
      CALL HPF_MOVE_@T@(COPY, 0, A, LAY, N, PIECES)
      DEALLOCATE (PIECES)
      END

C     Combines all nodes' N values: by '+', '*', '>' for the greatest,
C     '<' for the least, '&' or '|'.
      SUBROUTINE HPF_COMBINE_@T@(VALUES, N, HOW)
      @TYPE@ VALUES(*), MINE
      INTEGER N, K, OP, HPF_BYTES_@T@
      CHARACTER*1 HOW
      ALLOCATABLE MINE(:)
C#mpi
      OP = MPI_SUM
      IF (HOW .EQ. '*') OP = MPI_PROD
      IF (HOW .EQ. '>') OP = MPI_MAX
      IF (HOW .EQ. '<') OP = MPI_MIN
      IF (HOW .EQ. '&') OP = MPI_LAND
      IF (HOW .EQ. '|') OP = MPI_LOR
      ALLOCATE (MINE(N))
      DO K = 1, N
         MINE(K) = VALUES(K)
      END DO
      CALL MPI_ALLREDUCE(MINE, VALUES, N,
     &   @MPITYPE@,
     &   OP, MPI_COMM_WORLD, IERR)
      DEALLOCATE (MINE)
      END

      SUBROUTINE HPF_REDUCE_@T@(X, HOW)
      @TYPE@ X, VALUES(1)
      CHARACTER*1 HOW
      VALUES(1) = X
      CALL HPF_COMBINE_@T@(VALUES, 1, HOW)
      X = VALUES(1)
      END

      SUBROUTINE HPF_FINISH
C#mpi
      CALL MPI_FINALIZE(IERR)
      END

C     Starts MPI and describes the program's distributions.
      SUBROUTINE HPF_START
      INTEGER SIDES(7)
C#node
C#mpi
      CALL MPI_INIT(IERR)
      CALL MPI_COMM_RANK(MPI_COMM_WORLD, HPF_ME, IERR)
      CALL MPI_COMM_SIZE(MPI_COMM_WORLD, HPF_NODES, IERR)
C#setup
      END
