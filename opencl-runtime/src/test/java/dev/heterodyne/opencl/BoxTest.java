package dev.heterodyne.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BoxTest {
    private record Sample(Box box, BitSet bytes) {}

    @Test
    void overlapAndSpanAgreeWithCountingBytes() throws ClException {
        var random = new Random(1);
        int overlapping = 0;
        for (int round = 0; round < 5000; round++) {
            long[] region = {1 + random.nextInt(4), 1 + random.nextInt(3), 1 + random.nextInt(3)};
            Sample one = sample(random, region);
            Sample other = sample(random, region);
            boolean expected = one.bytes().intersects(other.bytes());
            assertThat(one.box().overlaps(other.box())).as("%s, %s", one, other).isEqualTo(expected);
            assertThat(one.box().start() + one.box().span())
                    .isEqualTo(one.bytes().length());
            overlapping += expected ? 1 : 0;
        }
        assertThat(overlapping).isBetween(500, 4500);
    }

    @Test
    void refusesSizesThatWrapAround() {
        long[] zero = {0, 0, 0};
        long[] one = {1, 1, 1};
        assertThatThrownBy(() -> Box.of(zero, new long[] {1L << 32, 1L << 32, 1}, 0, 0))
                .isInstanceOf(ClException.class);
        assertThatThrownBy(() -> Box.of(new long[] {Long.MAX_VALUE, 0, 0}, one, 0, 0))
                .isInstanceOf(ClException.class);
        assertThatThrownBy(() -> Box.of(new long[] {0, -1, 0}, one, 0, 0)).isInstanceOf(ClException.class);
    }

    private static Sample sample(Random random, long[] region) throws ClException {
        long[] origin = {random.nextInt(6), random.nextInt(3), random.nextInt(2)};
        long rowPitch = region[0] + random.nextInt(6);
        long slicePitch = rowPitch * (region[1] + random.nextInt(3));
        var bytes = new BitSet();
        for (long z = origin[2]; z < origin[2] + region[2]; z++) {
            for (long y = origin[1]; y < origin[1] + region[1]; y++) {
                int start = (int) (z * slicePitch + y * rowPitch + origin[0]);
                bytes.set(start, start + (int) region[0]);
            }
        }
        return new Sample(Box.of(origin, region, rowPitch, slicePitch), bytes);
    }
}
