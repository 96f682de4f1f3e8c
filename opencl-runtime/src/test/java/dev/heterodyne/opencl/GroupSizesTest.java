package dev.heterodyne.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupSizesTest {
    @ParameterizedTest
    @CsvSource({
        "1048576, 1, 256, 1",
        "1024, 1, 64, 1",
        "128, 1, 16, 1",
        "10000, 1, 80, 1",
        "5000, 1, 250, 1",
        "1009, 1, 1009, 1",
        "1024, 1024, 256, 1",
        "32, 4096, 32, 8",
        "1, 4096, 1, 256",
    })
    void fillsTheLanesAndLeavesSeveralGroups(long width, long height, long x, long y) {
        assertThat(GroupSizes.choose(new long[] {width, height, 1}, 2, 1024)).containsExactly(x, y, 1);
    }

    @Test
    void everyChoiceIsValid() {
        var random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            long[] global = new long[3];
            for (int i = 0; i < 3; i++) {
                global[i] = (1L + random.nextInt(1 << random.nextInt(20))) << random.nextInt(8);
            }
            int limit = 1 + random.nextInt(1024);
            long[] local = GroupSizes.choose(global, 1 + random.nextInt(64), limit);
            assertThat(local[0] * local[1] * local[2]).isBetween(1L, (long) limit);
            assertThat(global[0] % local[0] + global[1] % local[1] + global[2] % local[2])
                    .isZero();
            if (global[0] % 16 == 0 && limit >= 16) {
                assertThat(local[0] % 16).isZero();
            }
        }
    }
}
