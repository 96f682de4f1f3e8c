package dev.heterodyne.parallelizer.fortran;

import static dev.heterodyne.parallelizer.fortran.Samples.columns;
import static dev.heterodyne.parallelizer.fortran.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.parallelizer.fortran.c.CTranslator;
import dev.heterodyne.parallelizer.fortran.parse.FortranReader;
import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FortranReaderTest {
    private static String reprinted(String text) {
        return Printer.print(read(text));
    }

    private static void compile(String text) {
        CTranslator.translate(read(text), _ -> false);
    }

    @Test
    void theWayAFileIsSavedMakesNoDifference() {
        String plain = columns("DO 10 I = 1, 2 | 10 X = X + I*2 | END");
        List<String> variants = List.of(
                plain.replace("\n", "\r\n"),
                plain.toLowerCase(Locale.ROOT).stripTrailing(),
                "\u00ef\u00bb\u00bf" + plain.replace("\n", "\n  \n"),
                "\tDO 10 I = 1, 2\n10\tX = X +\n\t1 I*2\n\tEND\n",
                "      D O1 0,I=1,2 ! why\n 1 0 0X=X+I\n     !*2\n      E N D",
                plain.lines().map(line -> "%-72sSEQ00010\n".formatted(line)).collect(Collectors.joining()));
        assertThat(variants)
                .allSatisfy(variant -> assertThat(reprinted(variant)).isEqualTo(reprinted(plain)));
    }

    @Test
    void keywordsAreNotReserved() {
        Unit unit = read(columns("REAL*8 HIF, IF(2) | DO 10 I = 1.2 | IF (1) = 1.E0 | ENDIF = 2 | END"))
                .getFirst();
        assertThat(unit.symbols()).containsOnlyKeys("HIF", "IF", "DO10I", "ENDIF");
        assertThat(unit.body()).hasSize(3).allMatch(Stmt.Assignment.class::isInstance);
    }

    @Test
    void aProgramsOwnFunctionHidesOnlyTheLaterIntrinsics() {
        String source = "X = GAMMA(SIN(X)) | END | FUNCTION GAMMA(T) | END | FUNCTION SIN(T) | END";
        assertThat(reprinted(columns(source))).contains("EXTERNAL GAMMA\n");
    }

    @Test
    void aJumpFromAnOuterLoopToASharedEndStartsItsNextTurn() {
        Stmt.Do outer = (Stmt.Do) read(columns("DO 1 I = 1, 2 | GOTO 1 | DO 1 J = 1, 2 | GOTO 1 | 1 CONTINUE | END"))
                .getFirst()
                .body()
                .getFirst();
        for (Stmt.Do loop : List.of(outer, (Stmt.Do) outer.body().get(1))) {
            assertThat(loop.body().getFirst().targets())
                    .containsExactly(((Stmt.Label) loop.body().getLast()).label());
        }
    }

    @Test
    void equivalenceAndCommonSayWhatOverlaps() {
        Unit unit = read(columns("REAL A(4), B(4) | COMMON I, A, J, K | EQUIVALENCE (A(3), B(2)), (X, Y) | END"))
                .getFirst();
        Storage storage = new Storage(unit);
        assertThat(unit.symbols().values().stream()
                        .filter(symbol -> storage.overlap(symbol, unit.symbol("B")))
                        .map(Symbol::name))
                .containsExactlyInAnyOrder("A", "B", "J");
        assertThat(storage.overlap(unit.symbol("X"), unit.symbol("Y"))).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ALIGN A WITH T;                              ALIGN A(I,J) WITH T(I-1,J)
            align (:,*) with t(2:20:2, *) :: a;          ALIGN A(I,*) WITH T(2*I,*)
            ALIGN A(J,I) WITH T(2*(I+1)-3, 4);           ALIGN A(*,J) WITH T(2*J-1,4)
            DISTRIBUTE T ONTO P;                         DISTRIBUTE T(BLOCK,BLOCK) ONTO P
            TEMPLATE, DISTRIBUTE(CYCLIC(2),*) :: U(3,3); DISTRIBUTE U(CYCLIC(2),*)
            DISTRIBUTE A(*,INDIRECT(MAP));               DISTRIBUTE A(*,INDIRECT(MAP))
            """)
    void directivesComeToOneForm(String written, String normal) {
        String text = "!HPF$ " + written
                + " | INTEGER A(10,10), MAP(10) | !HPF$ TEMPLATE T(0:20,10) | !HPF$ PROCESSORS P(2,2) | END";
        Unit unit = read(columns(text)).getFirst();
        assertThat(unit.directives().stream().map(Printer::directive)).containsExactly(normal);
    }

    @Test
    void theUsersFilesAreReadInAndALibrarysStayIncluded(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("sizes.inc"), columns("PARAMETER (N = 3)"));
        Files.writeString(directory.resolve("self.inc"), columns("INCLUDE 'self.inc'"));
        var reader =
                new FortranReader(List.of(directory), name -> name.equals("lib.h") ? columns("INTEGER FAR") : null);
        assertThat(Printer.print(reader.read("t.f", columns("INCLUDE 'lib.h' | include \"sizes.inc\" | END"))))
                .contains("INCLUDE 'lib.h'", "PARAMETER (N = 3)")
                .doesNotContain("FAR", "sizes");
        assertThatThrownBy(() -> reader.read("t.f", columns("INCLUDE 'self.inc'")))
                .hasMessageContaining("self.inc:1: INCLUDE may nest");
    }

    @Test
    void longStringsSurviveBeingPrinted() {
        Random random = new Random(1);
        for (int length = 1; length < 200; length++) {
            String value = random.ints(length, 0, 7)
                    .mapToObj(i -> "' \"!,(x".substring(i, i + 1))
                    .collect(Collectors.joining());
            List<Expr> arguments = List.of(new Expr.StringLiteral(value, false), new Expr.StringLiteral(value, true));
            Unit unit = read(columns("CALL S | END")).getFirst();
            unit.setBody(List.of(new Stmt.Call(Place.NOWHERE, unit.symbol("S"), arguments)));
            assertThat(read(Printer.print(List.of(unit)))
                            .getFirst()
                            .body()
                            .getFirst()
                            .expressions())
                    .isEqualTo(arguments);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            X = 1 | Y = (2 | END;                             2; expected ')'
            X = 'open | END;                                  1; a string is not closed
            X = 1;                                            1; this unit has no END
            GOTO 5 | END;                                     1; 5 is not the label
            1 X = 1 | 1 X = 2 | END;                          2; label 1 is defined twice
            DO 1 I = 1, 2 | IF (I > 1) THEN | 1 X = 1 | END;  3; a block inside it is still open
            IF (X > 1) THEN | END;                            1; this has no END IF
            END DO | END;                                     1; has no block to end
            X = 1 | INTEGER Y | END;                          2; a declaration cannot follow
            IMPLICIT NONE | X = 1 | END;                      2; X has no type
            REAL A(2) | X = A(1, 2) | END;                    2; 1 dimension(s), but 2
            X = 1 | A(1) = 2 | END;                           2; A is not declared as an array
            X = .TRUE. + 1 | END;                             1; + cannot apply to LOGICAL
            REAL A(2), B(3) | A = B | END;                    2; do not conform
            REAL A(2) | EQUIVALENCE (A, X), (A(2), X) | END;  2; in two places
            DATA I /1, 2/ | END;                              1; more values than variables
            1 FORMAT (I2, Q) | END;                           1; expected an edit descriptor
            NAMELIST /N/ X | END;                             1; NAMELIST is not supported
            REAL A(2) | A = CSHIFT(A, 1) | END;               2; CSHIFT is not supported
            REAL*16 X | END;                                  1; REAL*16 is not supported
            CALL MISSING | END;                               1; MISSING is no subroutine
            CALL S(1) | END | SUBROUTINE S | END;             1; given 1 argument(s), but takes 0 at t.f:3
            X = F() | END | REAL*8 FUNCTION F() | END;        1; REAL here, but a function of type DOUBLE
            REAL A(2) | !HPF$ DISTRIBUTE A(*,BLOCK) | END;    2; 1 dimension(s), but 2 format(s)
            !HPF$ INDEPENDENT | X = 1 | END;                  1; INDEPENDENT must come just before
            """)
    void aRefusalGivesTheFileTheLineAndTheCause(String source, int line, String cause) {
        assertThatThrownBy(() -> compile(columns(source)))
                .isInstanceOf(FortranException.class)
                .hasMessageStartingWith("t.f:" + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void theStatedLimitsAreReachedWithoutOverflowingTheStack() {
        IntFunction<String> parentheses = n -> "X = " + "ABS(".repeat(n) + "X" + ")".repeat(n);
        IntFunction<String> sum = n -> "X = X" + "+X".repeat(n);
        IntFunction<String> blocks = n -> "IF (X > 0) THEN | ".repeat(n) + sum.apply(400) + " | END IF".repeat(n);
        Map.of(59, parentheses, 400, sum, 200, blocks).forEach((most, source) -> {
            compile(reprinted(columns(source.apply(most) + " | END")));
            assertThatThrownBy(() -> read(columns(source.apply(most + 1) + " | END")))
                    .hasMessageContaining("at most");
        });
    }

    @Test
    void aDamagedProgramIsRefusedOrPrintsAsSomethingThatReadsBack() {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            StringBuilder text = new StringBuilder(Samples.text(Samples.NAMES.get(i % Samples.NAMES.size())));
            int at = random.nextInt(text.length() - 20);
            int from = random.nextInt(text.length() - 20);
            text.replace(at, at + random.nextInt(4), text.substring(from, from + random.nextInt(5)));
            String printed = null;
            try {
                printed = reprinted(text.toString());
                compile(text.toString());
            } catch (FortranException refusal) {
                assertThat(refusal).hasMessageStartingWith("t.f:");
            }
            if (printed != null) {
                assertThat(reprinted(printed).lines())
                        .as(printed)
                        .hasSameSizeAs(printed.lines().toList());
            }
        }
    }
}
