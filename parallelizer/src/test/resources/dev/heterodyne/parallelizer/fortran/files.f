C     Sequential and direct files. The standard input names a directory.
      CHARACTER HOME*200, NAME*220, WORD*12, FORM*12
      LOGICAL THERE, OPENED
      DOUBLE PRECISION D(3)
      DATA D /1, 2, 3/
      READ '(A)', HOME
      NAME = TRIM(HOME)//'/lines'
      OPEN (8, FILE=NAME, STATUS='OLD', IOSTAT=IOS)
      PRINT *, IOS .GT. 0
      OPEN (UNIT=8, FILE=NAME, STATUS='new')
      WRITE (8, '(I3)') (I, I = 1, 5)
      BACKSPACE 8
      BACKSPACE (8)
      READ (8, *) I
      REWIND 8
      READ (8, '(/)')
      WRITE (8, *) 'third'
      CLOSE (8)
      OPEN (9, FILE=NAME)
   10 READ (9, '(A)', END=20) WORD
      PRINT *, I, WORD
      GO TO 10
   20 INQUIRE (FILE=NAME, EXIST=THERE, NUMBER=N, ACCESS=WORD, FORM=FORM)
      PRINT *, THERE, N, WORD, FORM
      CLOSE (9, STATUS='DELETE')
      INQUIRE (FILE=NAME, EXIST=THERE, OPENED=OPENED)
      PRINT *, THERE, OPENED

      OPEN (3, STATUS='SCRATCH', FORM='UNFORMATTED')
      WRITE (3) D, 'tail'
      WRITE (3) 42
      END FILE 3
      REWIND 3
      READ (3) D(3)
      READ (3, IOSTAT=IOS) I, J
      PRINT *, D, IOS .GT. 0
      REWIND 3
      READ (3)
      READ (3) I
      READ (3, IOSTAT=IOS)
      BACKSPACE 3
      BACKSPACE 3
      READ (3) J
      PRINT *, I, J, IOS

      OPEN (4, FILE=NAME, ACCESS='DIRECT', RECL=8, FORM='FORMATTED')
      WRITE (4, '(I4)', REC=3) 3, 4
      WRITE (4, '(A)', REC=1) 'one'
      READ (4, '(I4)', REC=4) I
      INQUIRE (4, NEXTREC=N, RECL=J)
      WRITE (4, '(A)', REC=2, IOSTAT=IOS) 'far too long'
      PRINT *, I, N, J, IOS .NE. 0
      CLOSE (4, STATUS='DELETE')
      STOP 3
      END
