C     Formatted and list-directed input and output.
      DOUBLE PRECISION D(6)
      REAL R(8)
      COMPLEX C
      LOGICAL Q
      CHARACTER LINE*40, LINES(3)*20, S*6, FORM*20
      INTEGER IV(6)
      DATA D /0D0, 1D-120, -999.9996D0, 0.099999D0, 1D17, 123456.5D0/
      DATA R /0.5, -0.004, 1E-10, 9.9995, 1E8, 1E9, 0.1, 3E38/
      ZERO = 0
      DO I = 1, 6
        WRITE (*, 10) (D(I), J = 1, 9)
        WRITE (6, 20) (D(I), J = 1, 7)
      END DO
   10 FORMAT (F9.3, F4.3, F6.0, E11.3, E9.3, D11.3, E12.3E3, G12.4,
     &  G13.4E3)
   20 FORMAT (1P, E11.3, F12.2, G12.4, -2PE11.4, F9.1, 0P, SP, ES11.2,
     &  SS, EN13.2)
      PRINT *, R, D
      PRINT *, CMPLX(R(3), R(8)), DCMPLX(D(2), D(3)), 'a', 'b', 1, 'c'
      PRINT *, 1/ZERO, -1/ZERO, ZERO/ZERO, -ZERO
      PRINT '(F9.1, F4.1, F2.1, F0.2, 1X, I0)', 1/ZERO, -1/ZERO,
     &  1/ZERO, 0.5, -12
      PRINT *
      PRINT '(I4, I4.3, I2, I3.0, SP, I3, Z9, O4, B8.6)',
     &  -12, 5, 100, 0, 0, -1, 8, 5
      PRINT 30, 'abcdef', 'ab', .TRUE., (I, I = 1, 7)
   30 FORMAT (5Hit's , A3, A4, L3 / (' [', 2(I2, :, ','), I2, ']'))
      PRINT '(T10, A, TL6, A, TR8, A, T1, A, 5X)', 'ten', 'x', 'y', 'z'
      PRINT '(A, $)', 'no end of line '
      ASSIGN 40 TO LABEL
      PRINT LABEL, 1
   40 FORMAT (I1, 2/, "last")
      WRITE (FORM, '(A, I1, A)') '(', 2, 'I3)'
      WRITE (LINES, FORM) 1, 2, 3, 4, 5
      PRINT '(3A)', LINES
      READ (LINES, FORM) IV
      PRINT *, IV
      LINE = ' 1 2  1 2  314-1.5E2 25+1 .T xy12,34'
      READ (LINE, '(I5, BZ, I5, BN, F4.2, 2PF6.0, F5.1, L3, 1X,A2,2I5)')
     &  I, J, R(1), R(2), R(3), Q, S, IV(1), IV(2)
      PRINT *, I, J, R(1), R(2), R(3), Q, S, IV
      LINE = '2*7 ,, 2* 9 (1., -2e1) ''a''''b c'' f 1d2/ 4'
      READ (LINE, *) IV, C, S, Q, D(1), D(2)
      PRINT *, IV, C, S, Q, D(1), D(2)
      LINE = '12x'
      READ (LINE, *, IOSTAT=IOS) I
      READ (LINE, '(I3)', ERR=50) I
      PRINT *, 'no error'
   50 READ *, N, (R(I), I = 1, N)
      READ (5, '(A)') LINE
      READ (*, *, END=60) (IV(J), J = 1, 6)
      PRINT *, 'no end'
   60 PRINT *, IOS .GT. 0, (R(I), I = 1, N), LINE, IV(1), IV(2)
      END
