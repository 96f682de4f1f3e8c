C     Sets dimension D of the box, HPF_LO to HPF_HI, which is the
C     section that the next transfer is about. Layout 0 is its copy.
      SUBROUTINE HPF_RANGE(LAY, D, LO, HI)
      INTEGER LAY, D, LO, HI
C#node
C#layouts
      HPF_LO(D) = MIN(MAX(LO, GLO(D,LAY)), GHI(D,LAY) + 1)
      HPF_HI(D) = MAX(MIN(HI, GHI(D,LAY)), HPF_LO(D) - 1)
      DIMS(0) = D
      AXIS(D,0) = 0
      HPF_LOW(D,0) = HPF_LO(D)
      HPF_HIGH(D,0) = HPF_HI(D)
      END

C     Nodes that differ only in this hold copies of the same elements.
      INTEGER FUNCTION HPF_REPLICA(LAY, NODE)
      INTEGER LAY, NODE, D, AX
C#axes
C#layouts
      HPF_REPLICA = NODE
      DO D = 1, DIMS(LAY)
         AX = AXIS(D,LAY)
         IF (AX .NE. 0) HPF_REPLICA = HPF_REPLICA
     &      - MOD(NODE / APART(AX), SIDE(AX)) * APART(AX)
      END DO
      END

C     The node that owns all of the box, or -1.
      INTEGER FUNCTION HPF_HOLDER(LAY)
      INTEGER LAY, D, AX, C, HPF_OWNER, HPF_CODE
C#node
C#axes
C#layouts
      HPF_HOLDER = 0
      DO D = 1, DIMS(LAY)
         AX = AXIS(D,LAY)
         IF (AX .NE. 0) THEN
            C = HPF_OWNER(AX, HPF_LO(D) + SHIFT(D,LAY))
            IF (HPF_LO(D) .LT. HPF_HI(D) .AND. SIDE(AX) .GT. 1 .AND.
     &          (FORM(AX) .GE. CYCLIC .OR.
     &           C .NE. HPF_OWNER(AX, HPF_HI(D) + SHIFT(D,LAY)))) THEN
               HPF_HOLDER = -1
               RETURN
            END IF
            HPF_HOLDER = HPF_HOLDER + HPF_CODE(AX, C)
         END IF
      END DO
      END

C     A piece is what one message carries: (1) the sender, (2) the
C     receiver, and from (3) and from (10) the bounds of a section.
C     This makes the piece of LO:HI that both nodes' blocks have.
      LOGICAL FUNCTION HPF_PIECE(FROM, SENDER, TO, TAKER, LO, HI, P)
      INTEGER FROM, SENDER, TO, TAKER, LO(7), HI(7), P(16)
      INTEGER D, K, LAY, AX, FIRST, LAST, HPF_PLACE
C#axes
C#layouts
      P(1) = SENDER
      P(2) = TAKER
      HPF_PIECE = .TRUE.
      DO D = 1, DIMS(FROM)
         P(2 + D) = LO(D)
         P(9 + D) = HI(D)
         LAY = FROM
         DO K = 1, 2
            AX = AXIS(D,LAY)
            IF (AX .NE. 0) THEN
               IF (FORM(AX) .LT. CYCLIC) THEN
                  CALL HPF_BLOCK(AX, HPF_PLACE(AX, P(K)), FIRST, LAST)
                  P(2 + D) = MAX(P(2 + D), FIRST - SHIFT(D,LAY))
                  P(9 + D) = MIN(P(9 + D), LAST - SHIFT(D,LAY))
               END IF
            END IF
            LAY = TO
         END DO
         IF (P(2 + D) .GT. P(9 + D)) HPF_PIECE = .FALSE.
      END DO
      END

C     The first subscript from I on that the node has in dimension D,
C     blocks aside. It may stop looking after LAST.
      INTEGER FUNCTION HPF_NEXT(LAY, D, NODE, I, LAST)
      INTEGER LAY, D, NODE, I, LAST, AX, C, K, ROUND, HPF_PLACE
C#axes
C#layouts
      HPF_NEXT = I
      AX = AXIS(D,LAY)
      IF (AX .EQ. 0) RETURN
      C = HPF_PLACE(AX, NODE)
      K = I + SHIFT(D,LAY) - TLO(AX)
      IF (FORM(AX) .EQ. CYCLIC) THEN
         ROUND = WIDTH(AX) * SIDE(AX)
         K = MOD(K + ROUND - C * WIDTH(AX), ROUND)
         IF (K .GE. WIDTH(AX)) HPF_NEXT = I + ROUND - K
      ELSE IF (FORM(AX) .EQ. INDIR) THEN
         DO WHILE (HPF_NEXT .LE. LAST)
            IF (MAPS(TABLE(AX) + K) .EQ. C) RETURN
            K = K + 1
            HPF_NEXT = HPF_NEXT + 1
         END DO
      END IF
      END

      LOGICAL FUNCTION HPF_SCATTERED(LAY, D)
      INTEGER LAY, D
C#axes
C#layouts
      HPF_SCATTERED = .FALSE.
      IF (AXIS(D,LAY) .NE. 0)
     &   HPF_SCATTERED = FORM(AXIS(D,LAY)) .GE. CYCLIC
      END

C     Selects the TOTAL elements of piece P in this node's array of
C     layout VIEW. An element's offset is a sum with one term for each
C     dimension D, from the LENGTH(D) that start at LIST(LISTAT(D)).
C     Of a first dimension without gaps, only the first is listed.
      SUBROUTINE HPF_SELECT(FROM, TO, P, VIEW)
      INTEGER FROM, TO, P(16), VIEW, D, I, J, N, LAST, STRIDE, FINISH
      INTEGER HPF_NEXT, HPF_LOCAL
      LOGICAL HPF_SCATTERED
C#node
C#layouts
C#selection
      N = 0
      STRIDE = 1
      TOTAL = 1
      START = 0
      FINISH = 0
      DO D = 1, DIMS(FROM)
         LISTAT(D) = N + 1
         LAST = P(9 + D)
         IF (HPF_SCATTERED(FROM, D) .OR. HPF_SCATTERED(TO, D)) THEN
            I = HPF_NEXT(FROM, D, P(1), P(2 + D), LAST)
            DO WHILE (I .LE. LAST)
               J = HPF_NEXT(TO, D, P(2), I, LAST)
               IF (J .EQ. I) THEN
                  IF (HPF_SCATTERED(VIEW, D))
     &               J = HPF_LOCAL(AXIS(D,VIEW), I + SHIFT(D,VIEW))
                  N = N + 1
                  LIST(N) = (J - HPF_LOW(D,VIEW)) * STRIDE
                  J = I + 1
               END IF
               I = HPF_NEXT(FROM, D, P(1), J, LAST)
            END DO
         ELSE
            IF (D .EQ. 1) LAST = MIN(LAST, P(3))
            DO I = P(2 + D), LAST
               N = N + 1
               LIST(N) = (I - HPF_LOW(D,VIEW)) * STRIDE
            END DO
         END IF
         LENGTH(D) = N + 1 - LISTAT(D)
         IF (LENGTH(D) .EQ. 0) THEN
            TOTAL = 0
            DENSE = .TRUE.
            RETURN
         END IF
         START = START + LIST(LISTAT(D))
         FINISH = FINISH + LIST(N) + (P(9 + D) - LAST)
         LENGTH(D) = LENGTH(D) + (P(9 + D) - LAST)
         TOTAL = TOTAL * LENGTH(D)
         STRIDE = STRIDE * (HPF_HIGH(D,VIEW) - HPF_LOW(D,VIEW) + 1)
      END DO
      LISTAT(1) = MERGE(1, 0,
     &   HPF_SCATTERED(FROM, 1) .OR. HPF_SCATTERED(TO, 1))
      DENSE = FINISH - START + 1 .EQ. TOTAL
      END

C     Copies the selected elements to the buffer, or from it.
      SUBROUTINE HPF_COPY_@T@(A, BUFFER, PACK)
      @TYPE@ A(0:*), BUFFER(0:*)
      LOGICAL PACK
      INTEGER I, J, K, D, N, AT, PLANE, REST, FIRST, LAST
C#selection
      IF (TOTAL .EQ. 0) RETURN
      N = MERGE(TOTAL, LENGTH(1), DENSE)
      FIRST = 1
      LAST = 1
      IF (N .LT. TOTAL) THEN
         FIRST = LISTAT(2)
         LAST = FIRST + LENGTH(2) - 1
      END IF
      K = 0
      DO PLANE = 0, TOTAL / N / (LAST - FIRST + 1) - 1
         AT = START - LIST(FIRST)
         REST = PLANE
         D = 2
         DO WHILE (REST .GT. 0)
            D = D + 1
            AT = AT + LIST(LISTAT(D) + MOD(REST, LENGTH(D)))
     &         - LIST(LISTAT(D))
            REST = REST / LENGTH(D)
         END DO
         IF (N .EQ. 1) THEN
            DO J = FIRST, LAST
               IF (PACK) BUFFER(K) = A(AT + LIST(J))
               IF (.NOT. PACK) A(AT + LIST(J)) = BUFFER(K)
               K = K + 1
            END DO
         ELSE IF (LISTAT(1) .NE. 0 .AND. .NOT. DENSE) THEN
            AT = AT - LIST(1)
            DO J = FIRST, LAST
               DO I = 1, N
                  IF (PACK) BUFFER(K) = A(AT + LIST(J) + LIST(I))
                  IF (.NOT. PACK) A(AT + LIST(J) + LIST(I)) = BUFFER(K)
                  K = K + 1
               END DO
            END DO
         ELSE
            DO J = FIRST, LAST
               IF (PACK) THEN
                  DO I = AT + LIST(J), AT + LIST(J) + N - 1
                     BUFFER(K) = A(I)
                     K = K + 1
                  END DO
               ELSE
                  DO I = AT + LIST(J), AT + LIST(J) + N - 1
                     A(I) = BUFFER(K)
                     K = K + 1
                  END DO
               END IF
            END DO
         END IF
      END DO
      END

C     The pieces that fill the overlap areas of dimension D, DOWN wide
C     below this node's block and UP above, and those that fill others'.
      SUBROUTINE HPF_EDGES(LAY, D, DOWN, UP, N, PIECES)
      INTEGER LAY, D, DOWN, UP, N, PIECES(16,*)
      INTEGER AX, C, PEER, LO, HI, FIRST, LAST, REACH
      INTEGER HPF_OWNER, HPF_CODE, HPF_ALONG
C#node
C#axes
C#layouts
      N = 0
      AX = AXIS(D,LAY)
      CALL HPF_BLOCK(AX, HERE(AX), LO, HI)
      IF (LO .GT. HI) RETURN
      REACH = MAX(DOWN, UP)
      DO C = HPF_OWNER(AX, LO - REACH), HPF_OWNER(AX, HI + REACH)
         CALL HPF_BLOCK(AX, C, FIRST, LAST)
         IF (C .NE. HERE(AX) .AND. FIRST .LE. LAST) THEN
            PEER = HPF_ME - HPF_ALONG(AX) + HPF_CODE(AX, C)
            CALL HPF_EDGE(LAY, D, PEER, HPF_ME, MAX(FIRST, LO - DOWN),
     &         MIN(LAST, HI + UP), N, PIECES)
            CALL HPF_EDGE(LAY, D, HPF_ME, PEER, MAX(LO, FIRST - DOWN),
     &         MIN(HI, LAST + UP), N, PIECES)
         END IF
      END DO
      END

C     Adds the piece at positions FIRST to LAST of dimension D. It spans
C     the other dimensions' overlap areas, which brings the corners.
      SUBROUTINE HPF_EDGE(LAY, D, SENDER, TAKER, FIRST, LAST, N, PIECES)
      INTEGER LAY, D, SENDER, TAKER, FIRST, LAST, N, PIECES(16,*)
      INTEGER K, LO, HI
      LOGICAL HPF_SCATTERED
C#node
C#layouts
      DO K = 1, DIMS(LAY)
         LO = HPF_LO(K)
         HI = HPF_HI(K)
         IF (K .EQ. D) THEN
            LO = MAX(LO, FIRST - SHIFT(D,LAY))
            HI = MIN(HI, LAST - SHIFT(D,LAY))
         ELSE IF (.NOT. HPF_SCATTERED(LAY, K)) THEN
            LO = MAX(LO, HPF_LOW(K,LAY))
            HI = MIN(HI, HPF_HIGH(K,LAY))
         END IF
         IF (LO .GT. HI) RETURN
         PIECES(2 + K, N + 1) = LO
         PIECES(9 + K, N + 1) = HI
      END DO
      N = N + 1
      PIECES(1,N) = SENDER
      PIECES(2,N) = TAKER
      END

C     The piece that a pipeline along dimension D takes in, or passes
C     on. A negative REACH is for a loop that runs down the axis.
      SUBROUTINE HPF_STAGE(LAY, D, REACH, PASS, N, PIECE)
      INTEGER LAY, D, REACH, N, PIECE(16,1), AX, LO, HI, T, PEER, CUT
      INTEGER HPF_NODE_OF, HPF_ALONG
      LOGICAL PASS
C#node
C#axes
C#layouts
      N = 0
      AX = AXIS(D,LAY)
      CALL HPF_BLOCK(AX, HERE(AX), LO, HI)
      IF (PASS .EQV. REACH .GT. 0) THEN
         T = HI + 1
         CUT = HI + 1
      ELSE
         T = LO - 1
         CUT = LO
      END IF
      IF (LO .GT. HI .OR. T .LT. TLO(AX) .OR. T .GT. THI(AX)) RETURN
      PEER = HPF_ME - HPF_ALONG(AX) + HPF_NODE_OF(AX, T)
      CALL HPF_EDGE(LAY, D, MERGE(HPF_ME, PEER, PASS),
     &   MERGE(PEER, HPF_ME, PASS), MIN(CUT, CUT - REACH),
     &   MAX(CUT, CUT - REACH) - 1, N, PIECE)
      END

C     The pieces that bring each node the section in its row of BOXES,
C     which has the lower bounds and then the upper. STEP 0 gives all
C     nodes the first row.
      SUBROUTINE HPF_ROUTES(FROM, TO, BOXES, STEP, N, PIECES)
      INTEGER FROM, TO, BOXES(0:*), STEP, N, PIECES(16,*)
      INTEGER K, PEER, MINE, R, HPF_REPLICA
      LOGICAL HPF_PIECE
C#node
C#layouts
      N = 0
      R = DIMS(FROM)
      MINE = HPF_REPLICA(FROM, HPF_ME)
      DO K = 0, HPF_NODES - 1
C        Partners pair off where they can, so that no node is swamped.
         PEER = MOD(HPF_ME + K, HPF_NODES)
         IF (IAND(HPF_NODES, HPF_NODES - 1) .EQ. 0)
     &      PEER = IEOR(HPF_ME, K)
         IF (HPF_REPLICA(FROM, PEER) .EQ. MINE) THEN
            IF (HPF_PIECE(FROM, PEER, TO, HPF_ME, BOXES(HPF_ME * STEP),
     &         BOXES(HPF_ME * STEP + R), PIECES(1, N + 1))) N = N + 1
            IF (PEER .NE. HPF_ME) THEN
               IF (HPF_PIECE(FROM, HPF_ME, TO, PEER, BOXES(PEER * STEP),
     &            BOXES(PEER * STEP + R), PIECES(1, N + 1))) N = N + 1
            END IF
         END IF
      END DO
      END
