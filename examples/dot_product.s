; A dot product of 16-bit samples in PACDSP assembly: DMA brings them in, and each cluster takes half.
;
;   bin/heterodyne compile --target pacdsp -o examples/dot_product.pac examples/dot_product.s
;   bin/heterodyne run --device pacduo -- examples/dot_product.sim

.kernel dot, serialized
.argument @result, global
.argument @a, global
.argument @b, global
.variable @near_a, group, 64, 8
.variable @near_b, group, 64, 8

; scalar               | load/store 1           | arithmetic 1       | load/store 2                | arithmetic 2
{ LW R0, _, @a         | MOVI A0, @near_a       |                    | MOVI A0, @near_a + 32 }
{ LW R1, _, @b         | MOVI A1, @near_b       |                    | MOVI A1, @near_b + 32 }
{ MOVI R2, @near_a     | LW A2, _, @result }
{ MOVI R3, @near_b }
{ MOVI R4, 64 }
{ WRC R0, 32 }         ; channel 0: source, destination, length
{ WRC R2, 33 }
{ WRC R4, 34 }
{ WRC R1, 36 }         ; channel 1
{ WRC R3, 37 }
{ WRC R4, 38 }
{ MOVI R4, 8 }
{ RDC _, 39 }          ; waits for channel 1, which is behind channel 0 on the bus

; The loop's body lies in the delay slots of its branch. Each turn adds the products of the turn before.
again:
{ LBCB R4, again       | LW.INC D0, A0, 4       |                    | LW.INC D0, A0, 4 }
{                      | LW.INC D1, A1, 4       | ADD AC0, AC0, AC1  | LW.INC D1, A1, 4            | ADD AC0, AC0, AC1 }
{ }
{ }
{                      |                        | DOTP2 AC1, D0, D1  |                             | DOTP2 AC1, D0, D1 }
{ }
{                      |                        | ADD D0, AC0, AC1   |                             | ADD D0, AC0, AC1 }
{                      | BDR D1                 |                    | BDT D0 }
{ }
{                      | ADD D0, D0, D1 }
{                      | SW D0, A2, 0 }
{ TRAP 0 }
