package dev.heterodyne.analysis.profile;

import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.interconnect.VirtualTime;
import java.util.List;
import java.util.Locale;

/** A study in words, for the terminal and the head of the page. */
public final class Summary {
    private static final int MOST_ROWS = 10;
    private static final List<String> UNITS = List.of("s", "ms", "us", "ns");

    private Summary() {}

    /** Three figures and a unit. */
    public static String duration(double seconds) {
        int unit = 0;
        double amount = seconds;
        for (; amount > 0 && amount < 1 && unit < UNITS.size() - 1; unit++) {
            amount *= 1000;
        }
        return String.format(
                Locale.ROOT,
                amount >= 100 || amount == 0 ? "%.0f %s" : amount >= 10 ? "%.1f %s" : "%.2f %s",
                amount,
                UNITS.get(unit));
    }

    private static String duration(long time) {
        return duration(VirtualTime.toSeconds(time));
    }

    /** Names what takes longest, and what holds that back. */
    public static String sentence(Study study) {
        synchronized (study) {
            List<KernelCost> kernels = study.kernels();
            if (kernels.isEmpty() && study.transferTime == 0) {
                return study.exitStatus == null
                        ? "No kernel has ended yet."
                        : "No kernel ran, so there is no modelled time.";
            }
            if (kernels.isEmpty() || study.transferTime > kernels.getFirst().time) {
                return String.format(
                        Locale.ROOT,
                        "Copies take %s, and are limited by the bus: they move %,d bytes.",
                        share(study, study.transferTime),
                        study.transferBytes);
            }
            KernelCost longest = kernels.getFirst();
            return longest.name + " on " + longest.device + " takes " + share(study, longest.time)
                    + ", and is limited by " + longest.bottleneck()
                    + longest.costliestLine()
                            .map(line -> "; its costliest line is "
                                    + line.file().substring(line.file().lastIndexOf('/') + 1) + ":" + line.line())
                            .orElse("")
                    + ".";
        }
    }

    private static String share(Study study, long time) {
        return Math.round(100.0 * time / Math.max(1, study.end)) + "% of the modelled " + duration(study.end);
    }

    public static String table(Study study) {
        synchronized (study) {
            List<KernelCost> kernels = study.kernels();
            StringBuilder text = new StringBuilder(sentence(study));
            int width = kernels.stream()
                    .limit(MOST_ROWS)
                    .mapToInt(kernel -> kernel.name.length())
                    .reduce("kernel".length(), Math::max);
            String row = "%n  %-" + width + "s  %-7s%10s%17s%16s%15s";
            if (!kernels.isEmpty()) {
                text.append(row.formatted("kernel", "device", "launches", "instructions", "cycles", "modelled time"));
            }
            for (KernelCost kernel : kernels.subList(0, Math.min(kernels.size(), MOST_ROWS))) {
                text.append(row.formatted(
                        kernel.name,
                        kernel.device,
                        grouped(kernel.launches),
                        grouped(kernel.total().get(Counter.INSTRUCTIONS)),
                        grouped(kernel.cycles),
                        duration(kernel.time)));
            }
            if (kernels.size() > MOST_ROWS) {
                text.append("\n  and ").append(kernels.size() - MOST_ROWS).append(" more");
            }
            if (study.transferTime > 0) {
                text.append("\n  copies: ")
                        .append(grouped(study.transferBytes))
                        .append(" bytes in ")
                        .append(duration(study.transferTime));
            }
            return text.toString();
        }
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
