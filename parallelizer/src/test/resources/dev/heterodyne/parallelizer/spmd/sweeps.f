C     Pipelines, corners, private arrays, last values and whole files.
      PROGRAM SWEEPS
      PARAMETER (N = 37)
      INTEGER U(0:N,0:N), V(N,N), W(N,N), C(5,6,7), T(N), S
!HPF$ DISTRIBUTE U(*,BLOCK)
!HPF$ PROCESSORS P(1,4)
!HPF$ DISTRIBUTE V(BLOCK,BLOCK) ONTO P
!HPF$ ALIGN W(I,J) WITH V(I,J)
!HPF$ DISTRIBUTE C(BLOCK,*,CYCLIC)
      FORALL (I = 0:N, J = 0:N) U(I,J) = I * J + 3
      V = U(1:N,1:N)
      W = 0
      DO K = 1, 2
         DO J = 2, N - 1
            DO I = 1, N - 1
               U(I,J) = MOD(U(I-1,J) + U(I+1,J) + U(I,J-2) + U(I,J+1)
     &            + U(I-1,J-1), 1009)
            END DO
         END DO
         DO J = N - 1, 1, -1
            DO I = 1, N - 1
               U(I,J) = MOD(U(I,J) + U(I+1,J+1) + U(I-1,J+1), 1009)
            END DO
         END DO
         DO J = 2, N - 1
            DO I = 2, N - 1
               W(I,J) = V(I-1,J-1) + V(I+1,J-1) + V(I-1,J+1) + V(I,J+1)
            END DO
         END DO
         V = MOD(V + W, 1009)
C        The analysis knows nothing of a loop with a real counter.
         DO X = N - 1, 1, -1
            DO J = 2, N - 1
               U(1,J) = MOD(U(1,J-1) + U(2,J+1) + INT(X), 1009)
            END DO
         END DO
      END DO
      DO J = 1, N
         DO I = 1, N
            T(I) = U(I,J) * 2
         END DO
         S = T(J)
         DO I = 1, N
            U(I,J) = T(N + 1 - I) + S
         END DO
      END DO
      PRINT *, S, I, J
      FORALL (I = 1:5, J = 1:6, K = 1:7) C(I,J,K) = I + 10 * J + 100 * K
      C(2:5,:,2:7) = C(1:4,:,1:6) - C(2:5,:,2:7) * 2
      OPEN (9, FILE='sweeps.dat', FORM='UNFORMATTED')
      WRITE (9) V
      CLOSE (9)
      OPEN (9, FILE='sweeps.dat', FORM='UNFORMATTED', STATUS='OLD')
      READ (9) W
      CLOSE (9)
      OPEN (9, FILE='sweeps.dat', FORM='UNFORMATTED')
      READ (9) (T(I), I = 1, N)
      CLOSE (9, STATUS='DELETE')
      PRINT *, U, W, T, C
      END
