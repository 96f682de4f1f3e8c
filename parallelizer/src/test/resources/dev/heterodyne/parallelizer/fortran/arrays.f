C     Array assignments and FORALL. The directives change no result.
      PROGRAM ARRAYS
      INTEGER, PARAMETER :: N = 5
      INTEGER, PARAMETER :: SIZES(2) = (/ 2, 3 /)
      REAL(8), DIMENSION(N, N) :: A, B
      INTEGER P(N), Q(0:N-1), OWNER(N)
      CHARACTER*2 S(3)
      EQUIVALENCE (P(2), OWNER)
!HPF$ PROCESSORS GRID(2)
CHPF$ TEMPLATE T(0:2*N+1, N)
!HPF$ ALIGN A(I,J) WITH T(2*I+1, N-J+1)
!HPF$ ALIGN (:,*) WITH A(:,*) :: B
!HPF$ DYNAMIC, DISTRIBUTE (BLOCK, *)
!HPF$&  ONTO GRID :: T
!HPF$ DISTRIBUTE Q(GEN_BLOCK(SIZES))
      I = 77
      FORALL (I = 1:N, J = 1:N) A(I, J) = 10*I + J
      FORALL (I = 1:N, J = 1:N, I .NE. J) A(I, J) = A(J, I)
      B = 0
      B(2:N-1, :) = (A(1:N-2, :) + A(3:N, :))/2
      A = A/A(1, 1) + SQRT(B)
      PRINT '(5F8.3)', A, B(2, N:1:-2)
!HPF$ REDISTRIBUTE T(CYCLIC(2), *)
      P = (/ 3, 1, 4, 5, 2 /)
      Q = P(P)
      FORALL (I = 1:N) P(P(I)) = I
      Q(1:) = Q(:N-2)
      PRINT *, I, P, Q
      OWNER(1:3) = P(1:3)
      FORALL (I = 1:N, P(I) .GT. 2)
        P(I) = -P(I)
        FORALL (J = 1:I) B(I, J) = P(N+1-J)
        A(I, :) = B(:, I)
      END FORALL
      PRINT '(5F8.3)', A, B
      PRINT *, SUM(P), PRODUCT(Q), MAXVAL(P*SIZES(2)), MINVAL(B(:, 1)),
     &  COUNT(A .GT. 2), ANY(P .EQ. 1), ALL(Q .GT. 1), SIZE(A(2:, :)),
     &  DOT_PRODUCT(P, Q), MERGE(P, Q, P .GT. 0), MAXVAL(P(2:1))
      CALL NEGATE(Q(0:4:2), 3)
      CALL NEGATE(P(2:3), 2)
      CALL NEGATE(P + 1, 0)
      S = (/ 'ab', 'cd', 'ef' /)
      S(3:1:-1) = S
!HPF$ INDEPENDENT, NEW(X), REDUCTION(K)
      DO I = 1, N
        X = I
        K = I
      END DO
      PRINT *, P, Q, S
      WHERE (P .NE. 0) Q = 60/P + SUM(Q)
      WHERE (B(2:, :) .GT. 3)
        A(2:, :) = A(:N-1, :)
      ELSEWHERE
        A(:N-1, :) = -1
      END WHERE
      PRINT *, Q, NINT(A)
      CALL KEEP(2)
      CALL KEEP(3)
      END

      SUBROUTINE KEEP(N)
      INTEGER, ALLOCATABLE, DIMENSION(:) :: NOW
      ALLOCATABLE KEPT(:, :)
      SAVE KEPT
      IF (.NOT. ALLOCATED(KEPT)) THEN
        ALLOCATE (KEPT(-1:N, N), NOW(N:0))
        KEPT = N
        DEALLOCATE (NOW)
      END IF
      ALLOCATE (NOW(N))
      NOW = KEPT(0:N-1, 2) + UBOUND(KEPT, 1)
      KEPT(1, :) = N
      PRINT *, NOW, KEPT, LBOUND(KEPT, 1)
      END

      SUBROUTINE NEGATE(V, N)
      INTEGER V(N)
      V = -V
      END
