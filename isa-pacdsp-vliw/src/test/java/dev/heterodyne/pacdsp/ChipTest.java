package dev.heterodyne.pacdsp;

import static dev.heterodyne.pacdsp.Board.DELAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.core.run.Tier;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.memory.Region;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChipTest {
    private static final String HEAD = """
            .kernel test, serialized
            .argument @data, global
            { LW R0, _, @data }
            { LW R1, _, $group_id }
            {}
            {}
            """;

    private Board board;

    @BeforeEach
    void start() throws Exception {
        board = new Board();
    }

    @Test
    void aPacketReadsBeforeItWrites() throws Exception {
        Region data = board.words(1, 2, 0, 0, 0);
        board.run(HEAD + """
                { BDT R0 | BDR A0 | | BDR A0 }
                {}
                { | LW D0, A0, 0 | | LW D0, A0, 4 }
                { SW R0, R0, 0 | LW D8, A0, 0 }
                {}
                { | DEX D0, D0 | | DEX D0, D0 }
                {}
                { | COPY D0, D8 | COPY D8, D0 | SW D0, A0, 16 }
                { | SW D0, A0, 8 }
                { | SW D8, A0, 12 }
                { TRAP 0 }
                """, 1, 1, data);
        assertThat(Board.wordsOf(data)).endsWith(2, 1, 2, 1);
    }

    @Test
    void cyclesAreThoseWorkedOutOnPaper() throws Exception {
        Region data = board.words(5);
        board.run(HEAD + """
                { MOVI R2, 10 }
                again: { LBCB R2, again }
                { LW R3, R0, 0 }
                {}
                {}
                { ADD R3, R3, 1 }
                { SW R3, R0, 0 }
                { TRAP 0 }
                """, 1, 1, data);
        assertThat(Board.wordsOf(data)).containsExactly(15);
        assertThat(board.count(Counter.PACKETS)).isEqualTo(5 + 10 * 6 + 1);
        assertThat(board.count(Counter.INSTRUCTIONS)).isEqualTo(3 + 10 * 4 + 1);
        assertThat(board.count(Counter.GLOBAL_BYTES)).isEqualTo(80);
        long arguments = 30 + (128 + 56) / 4;
        long firstTouch = 34 + 500;
        assertThat(board.profile.cycles).isEqualTo(2000 + arguments + 150 + 20 + 66 + firstTouch + 10 * (17 + 8) + 20);
    }

    /** Groups of uneven length draw tickets, so the result shows the order in which the DSPs ran. */
    @Test
    void atomicsAreOrderedByModelledTimeOnEveryTierAndThreadCount() throws Exception {
        String tickets = HEAD + """
                { AND R2, R1, 3 }
                { SHADD R2, R2, 16, R1 }
                again: { LBCB R2, again }
                { LW R4, R0, 4 }
                {}
                {}
                {}
                {}
                { AADD R3, R0, 1 }
                { SHADD R1, R1, 2, R0 }
                {}
                { SW R3, R1, 8 }
                { TRAP 0 }
                """;
        Region first = board.words(new int[8]);
        board.tier = Tier.INTERPRETER;
        board.run(tickets, 6, 1, first);
        long cycles = board.profile.cycles;
        assertThat(Board.wordsOf(first)).containsExactly(6, 0, 0, 1, 2, 5, 3, 4);
        for (int threads : new int[] {1, 4}) {
            Region again = board.words(new int[8]);
            board.tier = Tier.AUTOMATIC;
            board.threads = threads;
            board.profiling = threads == 1;
            board.run(tickets, 6, 1, again);
            assertThat(Board.wordsOf(again)).isEqualTo(Board.wordsOf(first));
            assertThat(board.profile.cycles).isEqualTo(cycles);
        }
    }

    @Test
    void theBusHoldsTwoDspsBackOnlyIfTheyUseIt() throws Exception {
        assertThat(speedUp("{ ADD R3, R3, 1 }\n")).isBetween(1.98, 2.0);
        assertThat(speedUp("{ SW R3, R0, 0 }\n")).isBetween(1.3, 1.7);
    }

    private double speedUp(String packet) throws Exception {
        String source = HEAD + "{ MOVI R2, 10000 }\nagain: { LBCB R2, again }\n" + packet.repeat(5) + "{ TRAP 0 }";
        board.dsps = 1;
        board.run(source, 16, 1, board.words(0));
        double alone = (double) board.profile.cycles;
        board.dsps = 2;
        board.run(source, 16, 1, board.words(0));
        return alone / (double) board.profile.cycles;
    }

    @Test
    void aSemaphoreGuardsSharedMemory() throws Exception {
        Region data = board.words(0);
        board.run(HEAD + """
                { MOVI R2, 50 }
                take: { RDC R3, 8 }
                {}
                {}
                { SEQ _, P0, P1, R3, 0 }
                { (P1) B take }
                """ + DELAY + """
                { LW R4, _, $shared }
                { RDC _, 2 }
                {}
                { ADD R4, R4, 1 }
                { SW R4, _, $shared }
                { SW R4, R0, 0 }
                { WRC _, 8 }
                { LBCB R2, take }
                """ + DELAY + "{ TRAP 0 }", 2, 1, data);
        assertThat(Board.wordsOf(data)).containsExactly(100);
    }

    @Test
    void coresExchangeMailAndMoveDataByDma() throws Exception {
        Region data = board.words(0, 0, 7, 8, 0, 0);
        board.run(HEAD.replace("global\n", "global\n.variable @tile, group, 4, 4\n") + """
                { SHADD R0, R1, 2, R0 }
                { ADD R2, R0, 8 }
                { WRC R2, 32 }
                { MOVI R2, @tile }
                { WRC R2, 33 }
                { MOVI R3, 4 }
                { WRC R3, 34 }
                { RDC R5, 34 }
                { RDC _, 35 }
                { LW R4, R2, 0 }
                { SW R5, R0, 16 }
                {}
                { WRC R4, 21 }
                { WRC _, 3 }
                poll: { RDC R3, 4 }
                {}
                {}
                { SEQ _, P1, P0, R3, 0 }
                { (P1) B poll }
                """ + DELAY + """
                { RDC R4, 25 }
                { WRC _, 4 }
                {}
                { SW R4, R0, 0 }
                { TRAP 0 }
                """, 2, 1, data);
        assertThat(Board.wordsOf(data)).containsExactly(8, 7, 7, 8, 1, 1);
    }

    @Test
    void plainWorkItemsTakeTurnsAtABarrier() throws Exception {
        Region data = board.words(new int[8]);
        board.run("""
                .kernel reverse, plain, 8
                .argument @data, global
                .variable @tile, group, 16, 4
                { LW R0, _, @data }
                { LW R1, _, $local_id }
                { LW R2, _, $global_id }
                {}
                { SLL R1, R1, 2 }
                { SW R2, R1, @tile }
                { SW R2, R15, -4 }
                { TRAP 5 }
                { RSUB R1, R1, 12 }
                { LW R3, R1, @tile }
                { LW R2, R15, -4 }
                {}
                {}
                { SHADD R0, R2, 2, R0 }
                { SW R3, R0, 0 }
                { TRAP 0 }
                """, 2, 4, data);
        assertThat(Board.wordsOf(data)).containsExactly(3, 2, 1, 0, 7, 6, 5, 4);
        assertThat(board.profile.figures).containsEntry("dispatches", 8.0).containsEntry("switchCycles", 8 * 120.0);
    }

    @Test
    void theHostsOwnMemoryIsReachedInPlaceAndNoFurther() throws Exception {
        try (Arena arena = Arena.ofConfined()) {
            long address = arena.allocate(16, 4).address();
            Region adopted = board.memory.adopt(address, 8);
            board.run(HEAD + "{ SHADD R0, R1, 2, R0 }\n{ SW R1, R0, 0 }\n{ LW R2, _, 8 }\n{ TRAP 0 }", 4, 1, adopted);
            assertThat(Board.wordsOf(new Region(address, 16, true))).containsExactly(0, 1, 0, 0);
            assertThat(board.faults)
                    .containsExactly(
                            "test.s:9: kernel test: read of 4 bytes at address 0x8 is outside every allocation; it gave zero",
                            "test.s:8: kernel test: write of 4 bytes at offset 8 is out of bounds of the global buffer of"
                                    + " argument data (8 bytes); it was not performed");
        }
    }

    @Test
    void aWideAccessOverTheEndMovesTheBytesThatAreInside() throws Exception {
        Region data = board.words(1, 2, 3);
        board.run(HEAD + """
                { | LW A0, _, @data }
                {}
                {}
                { | DLW D0, A0, 8 }
                {}
                {}
                { | DSW D0, A0, 0 }
                { | MOVI D0, 9 }
                { | DSW D0, A0, 8 }
                { TRAP 0 }
                """, 1, 1, data);
        assertThat(Board.wordsOf(data)).containsExactly(3, 0, 9);
        assertThat(board.faults.getLast()).endsWith("(12 bytes); the part outside was not performed");
    }

    @Test
    void helperThreadsShareALongLaunch() throws Exception {
        board.profiling = false;
        Region data = board.words(new int[32]);
        board.run(HEAD + """
                { MOVI R2, 50000 }
                { SHADD R0, R1, 2, R0 }
                again: { LBCB R2, again }
                { LW R3, R0, 0 }
                {}
                {}
                { ADD R3, R3, 1 }
                { SW R3, R0, 0 }
                { TRAP 0 }
                """, 32, 1, data);
        assertThat(Arrays.stream(Board.wordsOf(data))).containsOnly(50000);
    }

    @Test
    void whatTheChipCannotDoEndsTheLaunchWithItsCause() {
        assertThatThrownBy(() -> board.run(".kernel big, serialized, 64, 2048\n{ TRAP 0 }", 1, 256))
                .hasMessageContaining("needs 524848 bytes of local memory")
                .hasMessageContaining("a core has 262144");
        assertThatThrownBy(() -> board.run(".kernel k\n{ TRAP 1 }\n{ TRAP 0 }", 1, 1))
                .hasMessage("kernel k reached a trap or unreachable code at test.s:2 in work-group (0, 0, 0)");
        assertThatThrownBy(() -> board.run(".kernel k\n{}", 1, 1)).hasMessageContaining("ran past the end of its code");
        assertThatThrownBy(() -> board.run(".kernel k\n{ BR R1 }\n" + DELAY, 1, 1))
                .hasMessageContaining("branched to 0x0, which is neither");
        assertThatThrownBy(() -> board.run(".kernel k\n{ RDC R1, 99 }", 1, 1))
                .hasMessageContaining("control register 99");
    }

    @Test
    void anEndlessLoopCanBeInterrupted() throws Exception {
        board.profiling = false;
        var ended = CompletableFuture.runAsync(
                () -> assertThatThrownBy(() -> board.run(".kernel spin\nagain: { B again }\n" + DELAY, 1, 1))
                        .hasMessageContaining("was interrupted"));
        List<String> places = List.of();
        while (places.isEmpty() && !ended.isDone()) {
            Thread.sleep(20);
            places = board.driver == null ? places : board.driver.interrupt();
        }
        ended.get();
        assertThat(places).containsExactly("kernel spin was interrupted at test.s:2 in work-group (0, 0, 0)");
    }
}
