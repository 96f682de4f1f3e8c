package dev.heterodyne.core.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InstrTest {
    @Test
    void aPhiKeepsEachOperandWithItsBlockAsItGrowsAndShrinks() {
        Function function = Function.kernel("k");
        Builder builder = new Builder(function, function.newBlock());
        Instr phi = builder.phi(Type.I32);
        List<Block> sources = new ArrayList<>();
        var random = new Random(1);
        for (int step = 0; step < 200; step++) {
            if (sources.isEmpty() || random.nextInt(5) < 3) {
                sources.add(function.newBlock());
                phi.addIncoming(sources.getLast(), builder.i32(sources.getLast().id()));
            } else {
                Block gone = sources.remove(random.nextInt(sources.size()));
                phi.removeIncoming(gone);
                assertThat(phi.indexOf(gone)).isEqualTo(-1);
            }
            assertThat(phi.blocks()).containsExactlyInAnyOrderElementsOf(sources);
            assertThat(phi.args()).hasSameSizeAs(sources);
            for (Block source : sources) {
                assertThat(phi.incoming(source).immediate()).isEqualTo(source.id());
            }
        }
    }
}
