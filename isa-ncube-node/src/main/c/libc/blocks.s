; Copies and fills move eight bytes at a time under REP, and then the rest. No access needs alignment.

.function memcpy,global
        MOVW 4(SP),R0
        MOVW 8(SP),R1
        MOVW R0,R2
        MOVW 12(SP),R3
        MOVW R3,R4
        SFTW #-3,R3
        ANDW #7,R4
        REP R3
        MOVL (R1)+,(R2)+
        REP R4
        MOVB (R1)+,(R2)+
        RET

.function memmove,global
        MOVW 4(SP),R0
        MOVW 8(SP),R1
        MOVW 12(SP),R3
        MOVW R0,R2
        SUBW R1,R2
        CMPW R2,R3
        BGEU memcpy             ; the destination does not start inside the source
        MOVW R0,R2
        ADDW R3,R1
        ADDW R3,R2
        MOVW R3,R4
        SFTW #-3,R3
        ANDW #7,R4
        REP R3
        MOVL -(R1),-(R2)
        REP R4
        MOVB -(R1),-(R2)
        RET

.function memset,global
        MOVW 4(SP),R0
        MOVW R0,R2
        MOVW 8(SP),R6
        ANDW #0xff,R6
        MULW #0x01010101,R6
        MOVW R6,R7
        MOVW 12(SP),R3
        MOVW R3,R4
        SFTW #-3,R3
        ANDW #7,R4
        REP R3
        MOVL R6,(R2)+
        REP R4
        MOVB R6,(R2)+
        RET
