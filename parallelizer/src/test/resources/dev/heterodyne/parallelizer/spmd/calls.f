C     Distributed arrays that reach subprograms in every way there is.
      PROGRAM CALLS
      PARAMETER (N = 11)
      INTEGER A(N,N), B(N,N), X(0:N), Y(0:N), G, H, DOT, NEXT, TWICE
      INTEGER E(N), F(N), D(4)
      COMMON /GRID/ KOUNT, G(N), H(N,2), LAST
      EQUIVALENCE (E(2), F(1))
      EXTERNAL TWICE
!HPF$ DISTRIBUTE (*,BLOCK) :: A
!HPF$ DISTRIBUTE B(CYCLIC,BLOCK)
!HPF$ DISTRIBUTE (BLOCK) :: X, G, E, D
!HPF$ DISTRIBUTE Y(CYCLIC(2))
!HPF$ ALIGN H(I,*) WITH G(I)
      DATA D /4, 3, 2, 1/
      NEAR(I) = X(I-1) + X(I)
      CALL FILL(A, N, N, 1)
      CALL FILL(B, N, N - 1, 2)
      CALL FILL(B(1,N), N, 1, 3)
      DO 10 I = 0, N
         X(I) = I * I
   10 Y(I) = N - I
      PRINT *, DOT(X, X, N), DOT(X, Y, N), DOT(A, X, N)
      DO 20 J = 1, N
   20 CALL RUNNING(A(1,J), N)
      DO 30 I = 1, N
         CALL SWAP(X(I), Y(I))
         E(I) = NEAR(I) + D(1 + MOD(I, 4))
   30 CONTINUE
      CALL OUTER
      CALL APPLY(TWICE, X, N + 1)
      DO 40 I = 1, N
   40 Y(I) = Y(I) + NEXT() + G(I)
      CALL FIND(A, N, 40, *50)
      PRINT *, 'NOT FOUND'
   50 CALL TURN(A, N)
      CALL TURN(B, N)
      CALL LATTER(X, 2)
      CALL FIRST(X)
      PRINT *, A, B, X, Y, (F(I), I = 1, N - 1), G, H, KOUNT, LAST
      PRINT *, NEXT(), (NEXT() + X(I), I = 1, 3), I
      IF (NEXT() .GT. 0) STOP 3
      END

      SUBROUTINE FILL(A, LDA, N, K)
      INTEGER A(LDA,*)
      DO 10 J = 1, N
      DO 10 I = 1, LDA
   10 A(I,J) = K * I + J
      END

      INTEGER FUNCTION DOT(X, Y, N)
      INTEGER X(0:N), Y(0:N)
      DOT = 0
      DO I = 0, N
         DOT = DOT + X(I) * Y(I)
      END DO
      END

      SUBROUTINE RUNNING(X, N)
      INTEGER X(N)
      DO I = 2, N
         X(I) = X(I) + X(I-1)
      END DO
      END

      SUBROUTINE SWAP(I, J)
      K = I
      I = J
      J = K
      END

      SUBROUTINE OUTER
      CALL INNER(3)
      END

      SUBROUTINE INNER(K)
      INTEGER U, V, WORK(11)
      COMMON /GRID/ M, U(11), V(11,2), I
!HPF$ ALIGN WORK(I) WITH U(I)
      M = 0
      DO I = 1, 11
         WORK(I) = K * I
         V(I,1) = I
      END DO
      DO I = 1, 11
         U(I) = WORK(MAX(I - 1, 1))
         V(I,2) = WORK(12 - I)
         M = M + U(I)
      END DO
      END

      SUBROUTINE APPLY(F, X, N)
      INTEGER F, X(N)
      DO I = 1, N
         X(I) = F(X(I))
      END DO
      END

      INTEGER FUNCTION TWICE(I)
      TWICE = 2 * I
      END

      INTEGER FUNCTION NEXT()
      SAVE K
      DATA K /1/
      K = MOD(K * 5, 23)
      NEXT = K
      END

      SUBROUTINE FIND(A, N, K, *)
      INTEGER A(N,N)
      DO 10 J = 1, N
      DO 10 I = 1, N
         IF (A(I,J) .GT. K) THEN
            PRINT *, I, J
            RETURN 1
         END IF
   10 CONTINUE
      END

      SUBROUTINE TURN(A, N)
      INTEGER A(N,N)
!HPF$ DISTRIBUTE A(BLOCK,*)
      DO I = 1, N
         DO J = 2, N
            A(I,J) = A(I,J) - A(I,J-1)
         END DO
      END DO
      IF (A(2,2) .GT. 2) RETURN
      A(1,1) = -1
      END

      SUBROUTINE FIRST(X)
      INTEGER X(3)
      X(1) = X(2)
      RETURN
      ENTRY LATTER(X, K)
      X(K) = X(3) + K
      END
