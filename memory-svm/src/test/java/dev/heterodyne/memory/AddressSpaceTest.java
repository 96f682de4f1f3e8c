package dev.heterodyne.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressSpaceTest {
    private final AddressSpace space = new AddressSpace(64L << 20);

    @ParameterizedTest
    @CsvSource({"1, 1", "1000, 128", "5000000, 4096", "4194304, 8"})
    void allocationsAreAlignedZeroedAndFoundToTheirLastByte(long size, long alignment) throws Exception {
        Region region = space.allocate(size, alignment);
        assertThat(region.base() % alignment).isZero();
        assertThat(region.segment().mismatch(MemorySegment.ofArray(new byte[(int) size])))
                .isEqualTo(-1);
        region.segment().fill((byte) 1);
        assertThat(space.find(region.base())).isEqualTo(region);
        assertThat(space.find(region.end() - 1)).isEqualTo(region);
        assertThat(space.find(region.end())).isNull();
        assertThat(space.find(region.base() - 1)).isNull();
        space.release(region);
        assertThat(space.find(region.base())).isNull();
        assertThatThrownBy(() -> space.release(region)).hasMessageContaining("no region to release");
    }

    @Test
    void allocationsKeepTheirBytesAndTheirDistanceThroughChurn() throws Exception {
        var random = new Random(1);
        List<Region> live = new ArrayList<>();
        for (int step = 0; step < 4000; step++) {
            if (live.size() > 100 || (!live.isEmpty() && random.nextInt(3) == 0)) {
                Region region = live.remove(random.nextInt(live.size()));
                assertThat(space.find(region.end() - 1)).isEqualTo(region);
                assertThat(region.segment().get(ValueLayout.JAVA_BYTE, region.size() - 1))
                        .isEqualTo((byte) region.size());
                space.release(region);
                continue;
            }
            long alignment = 1L << random.nextInt(13);
            Region region = space.allocate(1 + random.nextInt(1 << random.nextInt(20)), alignment);
            assertThat(region.base() % alignment).isZero();
            assertThat(region.segment().get(ValueLayout.JAVA_BYTE, region.size() - 1))
                    .isZero();
            assertThat(live).allMatch(other -> other.end() + 64 <= region.base() || region.end() + 64 <= other.base());
            assertThat(AddressSpace.isReserved(region.base() - 64) && AddressSpace.isReserved(region.end() + 63))
                    .isTrue();
            region.segment().fill((byte) region.size());
            live.add(region);
        }
    }

    @Test
    void anotherSpacesAllocationsAreClosedEvenWhereTheHostsMemoryIsOpen() throws Exception {
        Region foreign = new AddressSpace().allocate(8, 8);
        var view = new MemoryView(space, HostAccess.FULL);
        assertThat(view.find(foreign.base())).isNull();
        try (Arena arena = Arena.ofConfined()) {
            long plain = arena.allocate(8).address();
            assertThat(view.find(plain).contains(foreign.base())).isFalse();
            assertThat(new MemoryView(space, HostAccess.NONE).find(plain)).isNull();
            assertThat(new MemoryView(space, HostAccess.INDIRECT).findPointee(plain))
                    .isNull();
        }
    }

    @Test
    void quarantinedAddressesComeBackOnlyAfterManyOthers() throws Exception {
        Region first = space.allocate(1 << 20, 8);
        space.quarantine(first);
        assertThat(space.find(first.base())).isNull();
        for (int i = 0; i < 15; i++) {
            space.quarantine(space.allocate(1 << 20, 8));
        }
        assertThat(space.wasReleased(first.base())).isTrue();
        space.quarantine(space.allocate(1 << 20, 8));
        assertThat(space.wasReleased(first.base())).isFalse();
    }

    @Test
    void capacityIsKeptAndComesBackOnRelease() throws Exception {
        Region first = space.allocate(40L << 20, 8);
        assertThatThrownBy(() -> space.allocate(40L << 20, 8)).isInstanceOf(OutOfGuestMemoryException.class);
        assertThatThrownBy(() -> space.allocate(-1, 8)).isInstanceOf(OutOfGuestMemoryException.class);
        space.release(first);
        assertThat(space.allocateReadOnly(40L << 20, 8).writable()).isFalse();
    }

    @Test
    void whatTheHostCannotMapIsRefused() {
        assertThatThrownBy(() -> new AddressSpace().allocate(1L << 56, 8)).hasMessageContaining("the host has no room");
    }

    @Test
    void ofOverlappingRegionsTheOneThatReachesFurthestIsFound() {
        Region outer = space.adopt(0x1000, 0x1000);
        Region inner = space.adopt(0x1100, 0x10);
        Region twin = space.adopt(0x1100, 0x10);
        assertThat(space.find(0x1100)).isEqualTo(outer);
        assertThat(space.find(0x1fff)).isEqualTo(outer);
        space.release(outer);
        space.release(twin);
        assertThat(space.find(0x110f)).isEqualTo(inner);
        assertThat(space.find(0x1110)).isNull();
    }

    @Test
    void releasedMemoryStaysMappedForVisitsUnderWay() throws Exception {
        Region region = space.allocate(8L << 20, 8);
        region.segment().fill((byte) 7);
        long visit = space.beginVisit();
        space.release(region);
        space.endVisit(space.beginVisit());
        assertThat(space.find(region.base())).isNull();
        assertThat(region.segment().get(ValueLayout.JAVA_BYTE, region.size() - 1))
                .isEqualTo((byte) 7);
        space.endVisit(visit);
    }
}
