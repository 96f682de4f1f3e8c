C     Arithmetic, strings and the intrinsic functions.
      COMPLEX C, CC(2)
      COMPLEX*16 Z
      DOUBLE PRECISION D
      INTEGER*2 SHORT
      INTEGER*8 LONG
      LOGICAL*1 FLAG
      CHARACTER A*5, B*9, TABLE(3)*2, ID*3
      PARAMETER (ID = 'AB'//'CD', EPS = 2.0**(-20))
      DATA I, J, X, D, C /7, -3, 2.5, -1.25D0, (1.5, -2)/
      DATA TABLE /'a', 'bcd', 'e'/
      PRINT *, I/J, -I**2, J**3, I**J, 2**I**0, MOD(I, J), MODULO(I, J)
      PRINT *, X**J, X**2, D**5, X**0.5, I/2*X, X*I/2, 1.E0+1.D0, EPS
      PRINT *, INT(D), NINT(X), NINT(-X), AINT(D), ANINT(D), FLOOR(D)
      PRINT *, SIGN(I, J), DSIGN(D, 1D0), DIM(I, J), AMOD(X, 0.75)
      PRINT *, MAX(I, J, 9), AMIN0(I, J), MAX1(X, 1.0), DPROD(X, X)
      PRINT *, IAND(I, J), IOR(I, 8), IEOR(I, J), NOT(I), ISHFT(J, -28)
      PRINT *, IBITS(J, 1, 3), BTEST(I, 2), IBSET(I, 31), IBCLR(I, 0)
      PRINT '(6F12.5)', SIN(X), COS(D), TAN(X), ATAN2(X, -X), EXP(D),
     &  LOG(X), LOG10(X), SINH(D), TANH(X), ASIN(X/4), ACOS(D/4)
      Z = C*C/(C + 1) - 2*CONJG(C)
      CC(1) = I
      CC(2) = CMPLX(X, J)/X
      PRINT *, Z, CC, C**3, C .EQ. (1.5, -2.0), AIMAG(C), DBLE(Z)
      PRINT '(6F12.5)', SQRT(C), SQRT(-Z), EXP(C), LOG(Z), SIN(C),
     &  COS(Z), Z**X, ABS(C), 1/Z, C**J
      PRINT '(5F12.5)', ERF(X), DERFC(D), GAMMA(X), ALGAMA(X), ASINH(D)
      R1 = RAND()
      R2 = RAND(0)
      CALL SRAND(86456)
      K1 = IRAND()
      K2 = IRAND(1)
      K3 = IRAND(77)
      PRINT *, R1, R2, K1, K2, K3, (RAND(), K = 1, 8)
      SHORT = 300
      LONG = 2_8**40 + I
      FLAG = SHORT .GT. LONG
      PRINT *, SHORT*SHORT/I, SHORT, LONG*J, FLAG, HUGE(I), EPSILON(D)
      A = 'it''s a long one'
      B = A(:2)//"""q"""//TABLE(2)
      PRINT *, A, '|', B, '|', TABLE, ID, LEN(A//B), INDEX(B, 'q')
      B(INDEX(B, 'q'):) = TRIM(TABLE(1))//CHAR(65)
      PRINT *, B, LEN_TRIM(B), A .LT. B, 'a' .EQ. 'a  ', LLT('B', 'a')
      END
