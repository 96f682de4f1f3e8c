package dev.heterodyne.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PageRightsTest {
    private static final int PAGE = PageRights.PAGE_BYTES;
    private static final int PAGES = 2000;

    @Test
    void theTablesAgreeWithAPlainArrayAfterRandomChanges() {
        Random random = new Random(1);
        int[] model = new int[PAGES + 1];
        boolean[] guarded = new boolean[PAGES + 1];
        try (PageRights rights = new PageRights()) {
            for (int round = 0; round < 400; round++) {
                int from = random.nextInt(PAGES);
                int to = Math.min(PAGES, from + 1 + random.nextInt(round % 8 == 0 ? PAGES : 20));
                int granted = random.nextBoolean() ? PageRights.NONE : random.nextInt(8);
                rights.set((long) from * PAGE, (long) to * PAGE, granted);
                Arrays.fill(model, from, to, granted == PageRights.NONE ? granted : granted | PageRights.READ);
                int marked = random.nextInt(PAGES / 10);
                guarded[marked] = !guarded[marked];
                rights.guard((long) marked * PAGE, guarded[marked]);

                for (int page = 0; page < PAGES; page++) {
                    long last = (page + 1L) * PAGE - 1;
                    boolean writable = (model[page] & PageRights.WRITE) != 0 && !guarded[page];
                    boolean nextWritable = (model[page + 1] & PageRights.WRITE) != 0 && !guarded[page + 1];
                    boolean agrees = rights.runAt(last).rights() == model[page]
                            && rights.reads.admits(last, 1) == (model[page] != 0)
                            && rights.reads.admits(last, 2) == (model[page] != 0 && model[page + 1] != 0)
                            && rights.writes.admits(last, 1) == writable
                            && rights.writes.admits(last, 2) == (writable && nextWritable);
                    if (!agrees) {
                        throw new AssertionError("round " + round + ", page " + page);
                    }
                }
            }
        }
    }

    @Test
    void aVastRangeIsFilledOnlyWhereItIsTouched() {
        try (PageRights rights = new PageRights()) {
            long far = 1L << 45;
            rights.set(PAGE, 2 * far, PageRights.WRITE);
            assertThat(rights.writes.admits(far, 8)).isFalse();
            assertThat(rights.extent(far, -1, PageRights.WRITE)).isEqualTo(far);
            rights.refill(far);
            assertThat(rights.writes.admits(far, 8)).isTrue();
            rights.set(0, PageRights.LIMIT, PageRights.NONE);
            assertThat(rights.reads.admits(far, 8)).isFalse();
        }
    }
}
