package dev.heterodyne.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessMapsTest {
    @Test
    void joinsNeighboursAndLeavesOutWhatIsNotTheHosts() {
        String text = """
                1000-2000 r--p 00000000 fe:00 12 /home/a [very] odd name
                2000-3000 rw-p 00001000 fe:00 12 /home/a [very] odd name
                3000-5000 rw-p 00000000 00:00 0
                4000-9000 rw-p 00000000 00:00 0  [heap]
                9000-a000 ---p 00000000 00:00 0
                a000-b000 rw-p 00000000 fe:00 13 /jdk/lib/server/libjvm.so
                b000-c000 r--p 00000000 00:00 0  [vvar]
                ffffffffff600000-ffffffffff601000 r-xp 00000000 00:00 0 [vsyscall]
                """;
        assertThat(ProcessMaps.parse(text, List.of(new Region(0x6000, 0x1000, false)), "/jdk/"))
                .containsExactly(
                        new Region(0x1000, 0x1000, false),
                        new Region(0x2000, 0x4000, true),
                        new Region(0x7000, 0x2000, true));
    }
}
