package dev.heterodyne.pacdsp;

import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.pacdsp.chip.Launch;
import dev.heterodyne.pacdsp.chip.RefusalText;
import dev.heterodyne.pacdsp.run.Surroundings.Refusal;
import dev.heterodyne.pacdsp.run.Surroundings.Span;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the user, or the checker if there is one, of a kernel's refused accesses: once for each source line. */
record RefusalReporter(LoadedImage.Entry kernel, Consumer<String> listener, Tool.@Nullable Glimpse glimpse)
        implements Launch.Refusals {
    @Override
    public void refused(Launch launch, Refusal access, @Nullable Span span) {
        if (!kernel.reported().add(access.location().toString())) {
            return;
        }
        String misuse = span == null ? null : kernel.image().misuseAt(span.host());
        String message = misuse != null ? misuse : RefusalText.of(launch, access, span);
        if (glimpse != null) {
            glimpse.refused(access.location(), message);
            return;
        }
        String fate = access.writes() && !access.atomic() ? " was not performed" : " gave zero";
        String outcome = misuse != null ? "" : (access.partly() ? "; the part outside" : "; it") + fate;
        listener.accept(access.location() + ": kernel " + kernel.symbol().name() + ": " + message + outcome);
    }
}
