C     The inspector. SLOTS has the N elements that this node will read,
C     as offsets into the whole array; they become subscripts into a
C     buffer. WANTED gets the DISTINCT elements, in their owners' order.
C     COUNTS gets how many come from each node and how many go to it,
C     which are GIVING in all.
      SUBROUTINE HPF_INSPECT(LAY, N, SLOTS, WANTED, COUNTS, DISTINCT,
     &   GIVING)
      INTEGER LAY, N, SLOTS(*), WANTED(*), COUNTS(0:*), DISTINCT, GIVING
      INTEGER K, H, D, KEY, ROOM, NODE, EXTENT, WHOLE, HOME
      INTEGER SEEN, KEYS, PLACE, NEXT, HPF_NODE_OF, HPF_REPLICA
      ALLOCATABLE SEEN(:), KEYS(:), PLACE(:), NEXT(:)
C#node
C#layouts
C#mpi
      WHOLE = 1
      DO D = 1, DIMS(LAY)
         WHOLE = WHOLE * (GHI(D,LAY) - GLO(D,LAY) + 1)
      END DO
      ROOM = 2 * MIN(N, WHOLE) + 1
      ALLOCATE (SEEN(0:ROOM - 1), KEYS(ROOM / 2), PLACE(ROOM / 2))
      ALLOCATE (NEXT(0:HPF_NODES))
      DO H = 0, ROOM - 1
         SEEN(H) = 0
      END DO
      DO NODE = 0, HPF_NODES - 1
         COUNTS(NODE) = 0
      END DO
      HOME = HPF_REPLICA(LAY, HPF_ME)
      DISTINCT = 0
      DO K = 1, N
         KEY = MIN(MAX(SLOTS(K), 0), WHOLE - 1)
C        Scrambled, or a run of neighbours would make probing slow.
         H = MOD(IEOR(KEY, IAND(KEY, 1023) * 1048573), ROOM)
   10    IF (SEEN(H) .EQ. 0) THEN
            DISTINCT = DISTINCT + 1
            SEEN(H) = DISTINCT
            KEYS(DISTINCT) = KEY
            NODE = HOME
            DO D = 1, DIMS(LAY)
               EXTENT = GHI(D,LAY) - GLO(D,LAY) + 1
               IF (AXIS(D,LAY) .NE. 0) NODE = NODE + HPF_NODE_OF(
     &            AXIS(D,LAY), MOD(KEY, EXTENT) + GLO(D,LAY)
     &            + SHIFT(D,LAY))
               KEY = KEY / EXTENT
            END DO
            PLACE(DISTINCT) = NODE
            COUNTS(NODE) = COUNTS(NODE) + 1
         ELSE IF (KEYS(SEEN(H)) .NE. KEY) THEN
            H = MOD(H + 1, ROOM)
            GO TO 10
         END IF
         SLOTS(K) = SEEN(H)
      END DO
      NEXT(0) = 0
      DO NODE = 0, HPF_NODES - 1
         NEXT(NODE + 1) = NEXT(NODE) + COUNTS(NODE)
      END DO
      DO K = 1, DISTINCT
         NODE = PLACE(K)
         NEXT(NODE) = NEXT(NODE) + 1
         PLACE(K) = NEXT(NODE)
         WANTED(PLACE(K)) = KEYS(K)
      END DO
      DO K = 1, N
         SLOTS(K) = PLACE(SLOTS(K))
      END DO
      CALL MPI_ALLTOALL(COUNTS, 1, MPI_INTEGER, NEXT, 1, MPI_INTEGER,
     &   MPI_COMM_WORLD, IERR)
      GIVING = 0
      DO NODE = 0, HPF_NODES - 1
         COUNTS(HPF_NODES + NODE) = NEXT(NODE)
         GIVING = GIVING + NEXT(NODE)
      END DO
      DEALLOCATE (SEEN, KEYS, PLACE, NEXT)
      END

C     Tells the owners what is wanted. GIVEN gets the offsets, in this
C     node's part, of the elements that the executor is to send.
      SUBROUTINE HPF_REQUEST(LAY, WANTED, COUNTS, GIVING, GIVEN)
      INTEGER LAY, WANTED(*), COUNTS(0:*), GIVING, GIVEN(*)
      INTEGER K, D, I, KEY, EXTENT, STRIDE, HPF_LOCAL
      LOGICAL HPF_SCATTERED
C#node
C#layouts
      CALL HPF_TRADE_I4(WANTED, COUNTS, GIVEN, COUNTS(HPF_NODES))
      DO K = 1, GIVING
         KEY = GIVEN(K)
         GIVEN(K) = 0
         STRIDE = 1
         DO D = 1, DIMS(LAY)
            EXTENT = GHI(D,LAY) - GLO(D,LAY) + 1
            I = MOD(KEY, EXTENT) + GLO(D,LAY)
            KEY = KEY / EXTENT
            IF (HPF_SCATTERED(LAY, D))
     &         I = HPF_LOCAL(AXIS(D,LAY), I + SHIFT(D,LAY))
            GIVEN(K) = GIVEN(K) + (I - HPF_LOW(D,LAY)) * STRIDE
            STRIDE = STRIDE * (HPF_HIGH(D,LAY) - HPF_LOW(D,LAY) + 1)
         END DO
      END DO
      END

C     The executor: fills the buffer that the inspector laid out.
      SUBROUTINE HPF_EXECUTE_@T@(A, COUNTS, GIVING, GIVEN, BUFFER)
      @TYPE@ A(0:*), BUFFER(*), VALUES
      INTEGER COUNTS(0:*), GIVING, GIVEN(*), K
      ALLOCATABLE VALUES(:)
C#node
      ALLOCATE (VALUES(GIVING))
      DO K = 1, GIVING
         VALUES(K) = A(GIVEN(K))
      END DO
      CALL HPF_TRADE_@T@(VALUES, COUNTS(HPF_NODES), BUFFER, COUNTS)
      DEALLOCATE (VALUES)
      END

C     Sends SENT(K) values to node K and takes TAKEN(K) from it. Most
C     counts are 0, so only the others become messages.
      SUBROUTINE HPF_TRADE_@T@(OUT, SENT, INTO, TAKEN)
      @TYPE@ OUT(*), INTO(*)
      INTEGER SENT(0:*), TAKEN(0:*), K, I, M, AT, MINE, REQUESTS
      ALLOCATABLE REQUESTS(:)
C#node
C#mpi
      M = 2 * HPF_NODES
      DO K = 0, HPF_NODES - 1
         M = M + (SENT(K) + TAKEN(K)) / LONGEST
      END DO
      ALLOCATE (REQUESTS(M))
      M = 0
      AT = 0
      MINE = 0
      DO K = 0, HPF_NODES - 1
         IF (K .EQ. HPF_ME) THEN
            MINE = AT
         ELSE IF (TAKEN(K) .GT. 0) THEN
            CALL HPF_POST_@T@(INTO(AT + 1), TAKEN(K), .FALSE., K, M,
     &         REQUESTS)
         END IF
         AT = AT + TAKEN(K)
      END DO
      AT = 0
      DO K = 0, HPF_NODES - 1
         IF (K .EQ. HPF_ME) THEN
            DO I = 1, SENT(K)
               INTO(MINE + I) = OUT(AT + I)
            END DO
         ELSE IF (SENT(K) .GT. 0) THEN
            CALL HPF_POST_@T@(OUT(AT + 1), SENT(K), .TRUE., K, M,
     &         REQUESTS)
         END IF
         AT = AT + SENT(K)
      END DO
      CALL HPF_WAIT(M, REQUESTS)
      DEALLOCATE (REQUESTS)
      END
