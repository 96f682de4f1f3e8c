C     Shapes the nodes into a grid of N dimensions, as square as can be.
      SUBROUTINE HPF_GRID(N, SIDES)
      INTEGER N, SIDES(7), D, LEFT, S
C#node
      LEFT = HPF_NODES
      DO D = 1, N - 1
         S = INT(DBLE(LEFT)**(1D0 / (N - D + 1)) + 1D-6)
         DO WHILE (MOD(LEFT, S) .NE. 0)
            S = S - 1
         END DO
         SIDES(D) = S
         LEFT = LEFT / S
      END DO
      SIDES(N) = LEFT
      END

C     An axis deals the positions LO to HI out to dimension D of a grid.
C     N is a block's size, or the length of GEN_BLOCK's vector.
      SUBROUTINE HPF_AXIS(AX, HOW, LO, HI, N, AT, SIDES, D)
      INTEGER AX, HOW, LO, HI, N, AT, SIDES(7), D, K, HPF_PLACE
C#node
C#axes
      FORM(AX) = HOW
      TLO(AX) = LO
      THI(AX) = HI
      TABLE(AX) = AT
      SIDE(AX) = SIDES(D)
      APART(AX) = 1
      DO K = 1, D - 1
         APART(AX) = APART(AX) * SIDES(K)
      END DO
      HERE(AX) = HPF_PLACE(AX, HPF_ME)
      WIDTH(AX) = N
      IF (HOW .EQ. BLOCK) WIDTH(AX) = MAX(N, (HI - LO) / SIDE(AX) + 1)
C     Until its vector is known, an irregular axis is all on one node.
      IF (HOW .EQ. GENBLK) THEN
         DO K = 0, N
            MAPS(AT + K) = HI + 1
         END DO
         MAPS(AT) = LO
      ELSE IF (HOW .EQ. INDIR) THEN
         DO K = 0, HI - LO
            MAPS(AT + K) = 0
         END DO
         CALL HPF_NUMBER(AX)
      END IF
      END

C     What coordinate C adds to a node's number. A side whose length is
C     a power of two is in Gray code, so that on a hypercube each node
C     has a link of its own to each of its neighbours.
      INTEGER FUNCTION HPF_CODE(AX, C)
      INTEGER AX, C
C#axes
      HPF_CODE = C * APART(AX)
      IF (IAND(SIDE(AX), SIDE(AX) - 1) .EQ. 0)
     &   HPF_CODE = IEOR(C, ISHFT(C, -1)) * APART(AX)
      END

C     A node's coordinate on an axis.
      INTEGER FUNCTION HPF_PLACE(AX, NODE)
      INTEGER AX, NODE, C
C#axes
      C = MOD(NODE / APART(AX), SIDE(AX))
      IF (IAND(SIDE(AX), SIDE(AX) - 1) .EQ. 0) THEN
         C = IEOR(C, ISHFT(C, -1))
         C = IEOR(C, ISHFT(C, -2))
         C = IEOR(C, ISHFT(C, -4))
         C = IEOR(C, ISHFT(C, -8))
         C = IEOR(C, ISHFT(C, -16))
      END IF
      HPF_PLACE = C
      END

C     An INDIRECT axis has three tables: each position's owner, how many
C     of this node's positions come before it, and those positions.
      SUBROUTINE HPF_NUMBER(AX)
      INTEGER AX, K, N, AT, MINE
C#axes
      N = THI(AX) - TLO(AX) + 1
      AT = TABLE(AX)
      MINE = 0
      DO K = 0, N - 1
         MAPS(AT + N + K) = MINE
         IF (MAPS(AT + K) .EQ. HERE(AX)) THEN
            MINE = MINE + 1
            MAPS(AT + 2 * N + MINE) = TLO(AX) + K
         END IF
      END DO
      MAPS(AT + 2 * N) = MINE
      END

C     Gives an irregular axis its vector. The processors that the vector
C     speaks of are folded onto the nodes that there are. Node 0's
C     vector counts, so that even an undefined one is the same for all.
      SUBROUTINE HPF_DEFINE(AX, VECTOR)
      INTEGER AX, VECTOR(*), K, AT
C#axes
      AT = TABLE(AX)
      IF (FORM(AX) .EQ. GENBLK) THEN
         DO K = 1, WIDTH(AX) - 1
            MAPS(AT + K) = MAPS(AT + K - 1) + MAX(0,
     &         MIN(VECTOR(K), THI(AX) + 1 - MAPS(AT + K - 1)))
         END DO
         CALL HPF_SPREAD_I4(MAPS(AT), WIDTH(AX), 0)
      ELSE
         DO K = 0, THI(AX) - TLO(AX)
            MAPS(AT + K) = MOD(MAX(VECTOR(K + 1), 1) - 1, SIDE(AX))
         END DO
         CALL HPF_SPREAD_I4(MAPS(AT), THI(AX) - TLO(AX) + 1, 0)
         CALL HPF_NUMBER(AX)
      END IF
      CALL HPF_MEASURE
      END

C     A layout's dimension D has the bounds LO and HI, and lies along
C     axis AX (0 for none) at OFFSET. DOWN and UP are its overlap areas.
      SUBROUTINE HPF_DIMENSION(LAY, D, LO, HI, AX, OFFSET, DOWN, UP)
      INTEGER LAY, D, LO, HI, AX, OFFSET, DOWN, UP
C#layouts
      DIMS(LAY) = D
      GLO(D,LAY) = LO
      GHI(D,LAY) = HI
      AXIS(D,LAY) = AX
      SHIFT(D,LAY) = OFFSET
      BELOW(D,LAY) = DOWN
      ABOVE(D,LAY) = UP
      END

C     Works out the bounds of this node's part of every layout. Blocks
C     keep their subscripts; scattered elements are numbered afresh.
      SUBROUTINE HPF_MEASURE
      INTEGER LAY, D, AX, LO, HI, FIRST, LAST, HPF_LOCAL
C#node
C#axes
C#layouts
      DO LAY = 1, @LAYOUTS@
         DO D = 1, DIMS(LAY)
            AX = AXIS(D,LAY)
            LO = GLO(D,LAY)
            HI = GHI(D,LAY)
            IF (AX .NE. 0) THEN
               IF (FORM(AX) .GE. CYCLIC) THEN
                  LO = HPF_LOCAL(AX, LO + SHIFT(D,LAY))
                  HI = HPF_LOCAL(AX, HI + SHIFT(D,LAY) + 1) - 1
               ELSE
                  CALL HPF_BLOCK(AX, HERE(AX), FIRST, LAST)
                  IF (FIRST .GT. LAST) HI = LO - 1
                  LO = MAX(LO, FIRST - SHIFT(D,LAY) - BELOW(D,LAY))
                  HI = MIN(HI, LAST - SHIFT(D,LAY) + ABOVE(D,LAY))
               END IF
            END IF
            HPF_LOW(D,LAY) = LO
            HPF_HIGH(D,LAY) = MAX(HI, LO - 1)
         END DO
      END DO
      END

C     The positions of coordinate C on a BLOCK or GEN_BLOCK axis.
      SUBROUTINE HPF_BLOCK(AX, C, FIRST, LAST)
      INTEGER AX, C, FIRST, LAST, N
C#axes
      IF (FORM(AX) .EQ. BLOCK) THEN
         FIRST = TLO(AX) + C * WIDTH(AX)
         LAST = MIN(THI(AX), FIRST + WIDTH(AX) - 1)
      ELSE
         N = SIDE(AX)
         FIRST = MAPS(TABLE(AX) + (C * WIDTH(AX) + N - 1) / N)
         LAST = MAPS(TABLE(AX) + ((C + 1) * WIDTH(AX) + N - 1) / N) - 1
      END IF
      END

C     The coordinate that owns position T. Positions beyond the ends
C     have owners too, since a loop may run past its arrays.
      INTEGER FUNCTION HPF_OWNER(AX, T)
      INTEGER AX, T, K, INSIDE, HPF_FLOOR
C#axes
      INSIDE = MIN(MAX(T, TLO(AX)), THI(AX))
      IF (FORM(AX) .EQ. BLOCK) THEN
         HPF_OWNER = (INSIDE - TLO(AX)) / WIDTH(AX)
      ELSE IF (FORM(AX) .EQ. CYCLIC) THEN
         K = MOD(HPF_FLOOR(T - TLO(AX), WIDTH(AX)), SIDE(AX))
         IF (K .LT. 0) K = K + SIDE(AX)
         HPF_OWNER = K
      ELSE IF (FORM(AX) .EQ. GENBLK) THEN
         K = 0
         DO WHILE (MAPS(TABLE(AX) + K + 1) .LE. INSIDE)
            K = K + 1
         END DO
         HPF_OWNER = K * SIDE(AX) / WIDTH(AX)
      ELSE IF (T .EQ. INSIDE) THEN
         HPF_OWNER = MAPS(TABLE(AX) + T - TLO(AX))
      ELSE
         HPF_OWNER = 0
      END IF
      END

      LOGICAL FUNCTION HPF_MINE(AX, T)
      INTEGER AX, T, HPF_OWNER
C#axes
      HPF_MINE = HPF_OWNER(AX, T) .EQ. HERE(AX)
      END

C     What the owner of position T adds to a node's number.
      INTEGER FUNCTION HPF_NODE_OF(AX, T)
      INTEGER AX, T, HPF_OWNER, HPF_CODE
      HPF_NODE_OF = HPF_CODE(AX, HPF_OWNER(AX, T))
      END

C     What this node's coordinate on the axis adds to its number.
      INTEGER FUNCTION HPF_ALONG(AX)
      INTEGER AX, HPF_CODE
C#axes
      HPF_ALONG = HPF_CODE(AX, HERE(AX))
      END

C     On a CYCLIC or INDIRECT axis, the local subscript of this node's
C     first position from T on.
      INTEGER FUNCTION HPF_LOCAL(AX, T)
      INTEGER AX, T, ROUND, TURNS, K, N, HPF_FLOOR
C#axes
      K = T - TLO(AX)
      IF (FORM(AX) .EQ. CYCLIC) THEN
         ROUND = WIDTH(AX) * SIDE(AX)
         TURNS = HPF_FLOOR(K, ROUND)
         K = K - TURNS * ROUND - HERE(AX) * WIDTH(AX)
         HPF_LOCAL = TURNS * WIDTH(AX) + MIN(MAX(K, 0), WIDTH(AX)) + 1
      ELSE
         N = THI(AX) - TLO(AX) + 1
         HPF_LOCAL = MAPS(TABLE(AX) + N + MIN(MAX(K, 0), N)) + 1
         IF (HERE(AX) .EQ. 0)
     &      HPF_LOCAL = HPF_LOCAL + MIN(K, 0) + MAX(K - N, 0)
      END IF
      END

C     The position that has the local subscript L.
      INTEGER FUNCTION HPF_GLOBAL(AX, L)
      INTEGER AX, L, TURNS, AT, HPF_FLOOR
C#axes
      IF (FORM(AX) .EQ. CYCLIC) THEN
         TURNS = HPF_FLOOR(L - 1, WIDTH(AX))
         HPF_GLOBAL = TLO(AX) + L - 1
     &      + (TURNS * (SIDE(AX) - 1) + HERE(AX)) * WIDTH(AX)
      ELSE
         AT = TABLE(AX) + 2 * (THI(AX) - TLO(AX) + 1)
         IF (L .LT. 1) THEN
            HPF_GLOBAL = TLO(AX) + L - 1
         ELSE IF (L .GT. MAPS(AT)) THEN
            HPF_GLOBAL = THI(AX) + L - MAPS(AT)
         ELSE
            HPF_GLOBAL = MAPS(AT + L)
         END IF
      END IF
      END

C     The first and the last position that this node computes for, on a
C     BLOCK or GEN_BLOCK axis. The end nodes take all beyond the ends.
      INTEGER FUNCTION HPF_FROM(AX)
      INTEGER AX, FIRST, LAST
C#axes
      CALL HPF_BLOCK(AX, HERE(AX), FIRST, LAST)
      HPF_FROM = FIRST
      IF (FIRST .EQ. TLO(AX) .AND. FIRST .LE. LAST) HPF_FROM = -2**29
      END

      INTEGER FUNCTION HPF_TO(AX)
      INTEGER AX, FIRST, LAST
C#axes
      CALL HPF_BLOCK(AX, HERE(AX), FIRST, LAST)
      HPF_TO = LAST
      IF (LAST .EQ. THI(AX) .AND. FIRST .LE. LAST) HPF_TO = 2**29
      END

C     This node's iterations of DO I = FIRST, LAST, STEP, where
C     iteration I belongs to position SCALE*I + OFFSET of a block axis.
      SUBROUTINE HPF_BOUNDS(AX, SCALE, OFFSET, FIRST, LAST, STEP,
     &   MYFIRST, MYLAST)
      INTEGER AX, SCALE, OFFSET, FIRST, LAST, STEP, MYFIRST, MYLAST
      INTEGER ENTER, LEAVE, T, HPF_FLOOR
C#axes
      CALL HPF_BLOCK(AX, HERE(AX), ENTER, LEAVE)
      MYFIRST = FIRST
      MYLAST = LAST
      IF (ENTER .GT. LEAVE) THEN
         MYLAST = FIRST - STEP
         RETURN
      END IF
      IF (SCALE * STEP .LT. 0) THEN
         T = ENTER
         ENTER = LEAVE
         LEAVE = T
      END IF
      T = SCALE * FIRST + OFFSET
      IF (ENTER .NE. MERGE(TLO(AX), THI(AX), SCALE * STEP .GT. 0))
     &   MYFIRST = FIRST
     &      + STEP * MAX(0, -HPF_FLOOR(T - ENTER, SCALE * STEP))
      IF (LEAVE .NE. MERGE(THI(AX), TLO(AX), SCALE * STEP .GT. 0))
     &   MYLAST = FIRST + STEP * MIN(HPF_FLOOR(LAST - FIRST, STEP),
     &      HPF_FLOOR(LEAVE - T, SCALE * STEP))
      END

C     The value of the counter after DO I = FIRST, LAST, STEP.
      INTEGER FUNCTION HPF_AFTER(FIRST, LAST, STEP)
      INTEGER FIRST, LAST, STEP
      HPF_AFTER = FIRST + STEP * MAX(0, (LAST - FIRST + STEP) / STEP)
      END

      INTEGER FUNCTION HPF_FLOOR(A, B)
      INTEGER A, B
      HPF_FLOOR = A / B
      IF (HPF_FLOOR * B .NE. A .AND. (A .LT. 0 .NEQV. B .LT. 0))
     &   HPF_FLOOR = HPF_FLOOR - 1
      END

C     The program's own variables may be named MIN and MAX.
      INTEGER FUNCTION HPF_MIN(A, B)
      INTEGER A, B
      HPF_MIN = MIN(A, B)
      END

      INTEGER FUNCTION HPF_MAX(A, B)
      INTEGER A, B
      HPF_MAX = MAX(A, B)
      END
