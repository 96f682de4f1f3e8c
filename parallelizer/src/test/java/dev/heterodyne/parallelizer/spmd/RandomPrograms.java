package dev.heterodyne.parallelizer.spmd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes HPF programs of random loops over randomly mapped arrays, with no regard for whether the loops are parallel.
 * They compute in integers and print checksums as they go, so a node program must print exactly the same.
 */
final class RandomPrograms {
    private static final List<String> VECTORS = List.of("X", "Y", "Z");
    private static final List<String> MATRICES = List.of("A", "B", "C");

    /** Counters run from 3 to N-2 at most, so that a subscript may stray by 2. */
    private static final int N = 13;

    private final Random random;
    private final List<String> lines = new ArrayList<>();
    private final List<String> counters = new ArrayList<>();
    private int label = 100;

    RandomPrograms(long seed) {
        random = new Random(seed);
    }

    String program(int blocks) {
        statement("PROGRAM RANDOM");
        declarations();
        lines.add("!HPF$ TEMPLATE T(-1:N+2), U(0:N+1,N)");
        lines.add("!HPF$ DYNAMIC T, U, A, B, C, X, Y, Z");
        statement("INTEGER SIZES(4), MAP(N+4)");
        statement("DATA SIZES /2, 0, 9, 6/, MAP /3,1,4,1,5,9,2,6,5,3,5,8,9,7,9,3,2/");
        lines.add("!HPF$ DISTRIBUTE T(" + format(true) + ")");
        lines.add("!HPF$ DISTRIBUTE U" + formats());
        Stream.concat(VECTORS.stream(), MATRICES.stream()).forEach(array -> lines.add("!HPF$ " + mapping(array)));
        """
        S = 1;R = 2;K = 4;I = 5;J = 6;L = 3
        DO J = 1, N;X(J) = J;Y(J) = 7*J;Z(J) = J*J;P(J) = 1 + MOD(5*J, N);W(J) = J
        DO I = 1, N;A(I,J) = I + 2*J;B(I,J) = I*J;C(I,J) = 3*I - J;END DO;END DO""".lines().flatMap(line -> Arrays.stream(line.split(";", -1))).forEach(this::statement);
        for (int block = 0; block < blocks; block++) {
            if (random.nextInt(6) == 0) {
                lines.add("!HPF$ RE"
                        + pick("DISTRIBUTE T(" + format(true) + ")", "DISTRIBUTE U" + formats(), mapping(anyArray())));
            }
            if (random.nextInt(5) == 0) {
                statement("CALL PART(A, B, C, X, Y, Z, P, W, S, R, K)");
            }
            block();
            statement("CALL SHOW(" + block + ", A, B, C, X, Y, Z, W)");
            statement("PRINT *, " + pick("0", "0", "S", "R", "S, R, I, J"));
        }
        statement("END");
        statement("SUBROUTINE PART(A, B, C, X, Y, Z, P, W, S, R, K)");
        declarations();
        block();
        block();
        statement("END");
        """
        SUBROUTINE SHOW(K, A, B, C, X, Y, Z, W);PARAMETER (N = %d);IMPLICIT INTEGER (A-Z)
        DIMENSION A(N,N), B(N,N), C(N,N), X(N), Y(N), Z(N), W(N)
        PRINT *, K, TWO(A), TWO(B), TWO(C), ONE(X), ONE(Y), ONE(Z), ONE(W);END
        INTEGER FUNCTION ONE(X);INTEGER X(*);ONE = 0;DO I = 1, %<d;ONE = ONE + I*X(I);END DO;END
        INTEGER FUNCTION TWO(A);INTEGER A(%<d,*);TWO = 0;DO J = 1, %<d;DO I = 1, %<d
        TWO = TWO + (I + 17*J)*A(I,J);END DO;END DO;END""".formatted(N)
                .lines()
                .flatMap(line -> Arrays.stream(line.split(";", -1)))
                .forEach(this::statement);
        return String.join("\n", lines) + "\n";
    }

    private void declarations() {
        statement("INTEGER N");
        statement("PARAMETER (N = " + N + ")");
        statement("INTEGER A(N,N), B(N,N), C(N,N), X(N), Y(N), Z(N), P(N), W(N)");
        statement("INTEGER I, J, K, L, M, S, R");
    }

    private void statement(String text) {
        for (int at = 0; at < text.length(); at += 66) {
            lines.add((at == 0 ? "      " : "     &") + text.substring(at, Math.min(text.length(), at + 66)));
        }
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String anyArray() {
        return (random.nextBoolean() ? VECTORS : MATRICES).get(random.nextInt(3));
    }

    private String format(boolean irregular) {
        return irregular && random.nextInt(4) == 0
                ? pick("GEN_BLOCK(SIZES)", "INDIRECT(MAP)")
                : pick("BLOCK", "BLOCK", "BLOCK", "BLOCK", "CYCLIC", "CYCLIC(2)");
    }

    private String formats() {
        return "(" + pick("*," + format(false), format(false) + ",*", format(false) + "," + format(false)) + ")";
    }

    private String mapping(String array) {
        return VECTORS.contains(array)
                ? "ALIGN " + array + "(I) WITH "
                        + pick("T(I)", "T(I)", "T(I)", "T(I+1)", "T(I-2)", "U(I,*)", "U(*,I)", "T(N-I)")
                : "ALIGN " + array + "(I,J) WITH "
                        + pick("U(I,J)", "U(I,J)", "U(I,J)", "U(I,J)", "U(I+1,J)", "U(J,I)", "T(J)", "T(I)");
    }

    private void block() {
        switch (random.nextInt(12)) {
            case 0 -> simple();
            case 1 ->
                statement(pick(
                        "X(2:N) = MOD(X(1:N-1) + Y(2:N), 997)",
                        "A(:,3) = Z",
                        "B = MOD(A + C, 997)",
                        "S = SUM(Y(1:N:2)) + MAXVAL(A)",
                        "FORALL (I=1:N, J=1:N, I.NE.J) A(I,J) = A(J,I) + 1",
                        "FORALL (I=1:N) Y(P(I)) = X(I) + Y(I)"));
            default -> loop();
        }
    }

    private void loop() {
        String counter = List.of("J", "I", "L").get(counters.size());
        String outer = counters.isEmpty() ? "K" : counters.getLast();
        statement("DO " + counter + " = "
                + pick(
                        "3, N-2",
                        "3, N-2",
                        "3, N-2",
                        "3, N-2",
                        "N-2, 3, -1",
                        "3, N-2, 2",
                        outer + ", N-2",
                        "3, " + outer,
                        "N-2, 4, -3",
                        "K, K-1"));
        counters.add(counter);
        for (int count = random.nextInt(4) == 0 ? 2 : 1; count > 0; count--) {
            if (counters.size() < 3 && random.nextInt(counters.size() * 3) < 2) {
                loop();
            } else {
                simple();
            }
        }
        counters.removeLast();
        statement("END DO");
    }

    private void simple() {
        switch (random.nextInt(16)) {
            case 0 -> statement("S = S + MOD(" + element(true) + ", 7)");
            case 1 -> statement("R = MAX(R, " + element(true) + ")");
            case 2 -> {
                statement("R = " + value());
                statement(element(false) + " = R + 1");
            }
            case 3 -> statement("IF (MOD(" + element(true) + ", 2) .EQ. 0) " + element(false) + " = " + value());
            case 4 -> {
                statement("IF (MOD(" + element(true) + ", 3) .EQ. 0) GO TO " + ++label);
                statement(element(false) + " = " + value());
                lines.add(String.format("%5d CONTINUE", label));
            }
            case 5 -> {
                statement("M = 1 + ABS(MOD(" + element(true) + ", N))");
                statement(element(false) + " = MOD(" + pick("X(M)", "Z(M)", "B(M,K)", "A(M,M)") + " + 3, 997)");
            }
            case 6 -> {
                String bin = "W(" + subscript(0, true) + ")";
                statement(bin + " = " + bin + " + MOD(" + element(true) + ", 5)");
            }
            default -> statement(element(false) + " = " + value());
        }
    }

    private String value() {
        return "MOD(" + element(true) + " + 3*" + element(true) + " + " + pick("1", "K", "K", subscript(0, false))
                + ", 997)";
    }

    private String element(boolean read) {
        return (counters.size() < 2 && random.nextInt(4) > 0) || random.nextInt(6) == 0
                ? VECTORS.get(random.nextInt(3)) + "(" + subscript(0, read) + ")"
                : MATRICES.get(random.nextInt(3)) + "(" + subscript(1, read) + "," + subscript(0, read) + ")";
    }

    /** Most follow the counter that a programmer would use, so that most loops can be divided. */
    private String subscript(int usual, boolean read) {
        if (counters.isEmpty()) {
            return pick("K", "K+1", "1", "N", "P(K)");
        }
        String counter = counters.get(
                random.nextInt(8) == 0 ? random.nextInt(counters.size()) : Math.min(usual, counters.size() - 1));
        return switch (random.nextInt(read ? 16 : 40)) {
            case 0, 1 -> counter + "-1";
            case 2 -> counter + "+1";
            case 3 -> counter + pick("-2", "+2");
            case 4 -> pick("K", "2", "N");
            case 5 -> pick("N+1-" + counter, "P(" + counter + ")", counter + "/2", "MIN(N," + counter + "+5)");
            default -> counter;
        };
    }
}
