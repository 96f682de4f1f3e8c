package dev.heterodyne.core.ir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.core.ir.Program;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrTextTest {
    private static final String PROGRAM = """
            readonly @"a \\22table\\22" size 4 align 4 = "01020304"
            global @p size 8 align 8
            relocate @p 0 @"a \\22table\\22" -1
            note "two\\0alines, # and" ""
            kernel @k {
              kernarg @p~2 size 8 align 8 to global
              slot f32
            b0:
              %0 = address_of i64 @p~2
              %1 = address_of i64 @p
              %2 = call f32 @f -0.0:f32, 0x7ff8000000000001:f64 at "dir/a b.cl" 3
              set 0 %2
              %3 = atomic i64 global compare_exchange acquire agent %1, %0, -1:i64
              return
            }
            function @f f32, %0 f32, %1 f64 {
            b0:
              return %0
            }
            """;

    @Test
    void textReadsBackWhateverItsLineEndsAndSpaces() {
        Program program =
                IrParser.parse(PROGRAM.replace("\n", " # comment\r\n\r\n").replace("  ", "\t"));
        assertThat(IrPrinter.print(program)).isEqualTo(PROGRAM);
        assertThat(program.notes()).containsExactly(List.of("two\nlines, # and", ""));
        assertThat(program.variables().getFirst().name()).isEqualTo("a \"table\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %a = frob i32; return                                    | line 3: unknown op 'frob'
            %a = add i32 %b, 1:i32; return                           | line 3: %b is neither
            %a = add i32 1:i32, 5000000000:i32; return               | out of range
            jump nowhere                                             | line 3: nowhere is not defined
            return; return                                           | line 4: an instruction follows
            return at "a 3                                           | no closing quote
            %a = local_id i32 0; %a = local_id i32 1; return         | %a is defined twice
            %a = add i32 1:i32, 1:i64; return                        | b0: %0 = add i32 1:i32, 1:i64: has the wrong operands
            %a = local_id i32 3; return                              | has the wrong operands
            %a = clz i32 %b; %b = local_id i32 0; return             | does not dominate
            %a = local_id i32 0                                      | has no terminator
            jump b0                                                  | goes to the entry
            branch 1:i1, b1, b1; b1:; return                         | two equal targets
            jump b1; b1:; %p = phi i32 b0 0:i32; jump b1             | one operand for each predecessor
            branch 1:i1, b1, b2; b1:; %a = local_id i32 0; jump b2; b2:; %b = clz i32 %a; return | does not dominate
            """)
    void badTextIsRefusedWithItsCause(String body, String complaint) {
        assertThatThrownBy(() -> IrParser.parse("kernel @k {\nb0:\n" + body.replace(';', '\n') + "\n}"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(complaint);
    }
}
