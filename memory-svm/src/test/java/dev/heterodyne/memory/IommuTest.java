package dev.heterodyne.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import org.junit.jupiter.api.Test;

class IommuTest {
    private final AddressSpace space = new AddressSpace();

    @Test
    void allocationsHaveTheirOwnAddressesAndComeBackZeroed() throws Exception {
        Window window = Window.open();
        // More than the window holds, so its pages have to be used again.
        for (int i = 0; i < 5; i++) {
            Region large = space.allocate(1L << 30, 128);
            assertThat(window.holds(large.base())).isTrue();
            assertThat(large.segment().get(ValueLayout.JAVA_BYTE, 1 << 20)).isZero();
            large.segment().set(ValueLayout.JAVA_BYTE, 1 << 20, (byte) 1);
            try (var iommu = new Iommu(space)) {
                assertThat(iommu.admit(large.base())).isEqualTo(large.base());
                assertThat(iommu.find((int) large.base() + 5)).isEqualTo(new Iommu.Mapping((int) large.base(), large));
                assertThat(iommu.find((int) large.end())).isNull();
            }
            space.release(large);
        }
    }

    @Test
    void theHostsMemoryIsLentAnAddressOnlyIfItIsARegion() throws Exception {
        try (Arena arena = Arena.ofConfined();
                var iommu = new Iommu(space)) {
            long address = arena.allocate(256).address();
            Region adopted = space.adopt(address, 100);
            int lent = (int) iommu.admit(address + 40);
            assertThat(iommu.find(lent)).isEqualTo(new Iommu.Mapping(lent - 40, adopted));
            assertThat((int) iommu.admit(address + 100)).isEqualTo(lent + 60);
            assertThat(iommu.find(lent + 60)).isNull();
            assertThat(iommu.find((int) iommu.admit(address + 200))).isNull();
        }
    }
}
