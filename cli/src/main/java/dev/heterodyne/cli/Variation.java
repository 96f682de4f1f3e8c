package dev.heterodyne.cli;

import dev.heterodyne.analysis.profile.Study;
import dev.heterodyne.parallelizer.ParallelizeException;
import dev.heterodyne.parallelizer.Parallelizer;
import dev.heterodyne.parallelizer.Request;
import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.fortran.c.NodeFortran;
import dev.heterodyne.platform.Setting;
import dev.heterodyne.platform.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A program and its options, with some changes. Making one refuses a change that could not be run. */
final class Variation {
    private static final String DISTRIBUTION = "distribute.";

    /** The parameters that are options of {@code run}. */
    private static final List<String> OPTIONS = List.of("device", "nodes", "network");

    final StudyOptions options;
    private final Map<String, String> changes;
    private final Settings settings;
    private final @Nullable HpfSource hpf;

    Variation(StudyOptions options) {
        this(options, Map.of(), options.platform.settings(), HpfSource.in(Path.of(options.program)));
    }

    private Variation(StudyOptions options, Map<String, String> changes, Settings settings, @Nullable HpfSource hpf) {
        this.options = options;
        this.changes = changes;
        this.settings = settings;
        this.hpf = hpf;
    }

    Variation with(String name, String value) {
        Map<String, String> changed = new LinkedHashMap<>(changes);
        changed.put(name, value);
        if (name.startsWith(DISTRIBUTION)) {
            if (hpf == null) {
                throw new Refusal(options.program + " is not an HPF program, so it has no distribution to change");
            }
            return new Variation(options, changed, settings, hpf.with(name.substring(DISTRIBUTION.length()), value));
        }
        Settings next;
        if (OPTIONS.contains(name)) {
            next = settings.with(Setting.valueOf(name.toUpperCase(Locale.ROOT)), value, name);
        } else {
            var _ = settings.platform().with(name, value);
            String before = settings.text(Setting.PLATFORM_CHANGES);
            next = settings.with(
                    Setting.PLATFORM_CHANGES, (before == null ? "" : before + " ") + name + "=" + value, name);
        }
        next.check();
        return new Variation(options, changed, next, hpf);
    }

    /** All that {@link #with} can change, with its present value. That is empty where the default holds. */
    Map<String, String> parameters() {
        Map<String, String> all = new LinkedHashMap<>();
        if (hpf != null) {
            hpf.distributions().forEach((name, formats) -> all.put(DISTRIBUTION + name, formats));
        }
        for (String option : OPTIONS) {
            all.put(option, Objects.toString(settings.text(Setting.valueOf(option.toUpperCase(Locale.ROOT))), ""));
        }
        settings.platform().parameters().forEach((name, value) -> all.put(name, value < 0 ? "" : value.toString()));
        return all;
    }

    String title() {
        StringJoiner title = new StringJoiner(", ", options.title() + " with ", "").setEmptyValue(options.title());
        changes.forEach((name, value) -> title.add(name + " = " + value));
        return title.toString();
    }

    Settings settings() {
        return settings;
    }

    List<String> wordsForRun() {
        List<String> words = options.wordsForRun();
        OPTIONS.stream().filter(changes::containsKey).forEach(name -> words.add("--" + name + "=" + changes.get(name)));
        return words;
    }

    /** What to run, and the verdicts to show beside it. */
    record Program(String file, Study.@Nullable Verdicts verdicts) {}

    /** An HPF program is turned into one for the nodes, in a directory. */
    Program program(Path scratch) throws IOException {
        Path given = Path.of(options.program);
        if (hpf == null) {
            Path source = options.sequential;
            return new Program(
                    options.program,
                    source == null
                            ? null
                            : verdicts(
                                    source,
                                    parallelize(
                                            source,
                                            source,
                                            NodeFortran.isFortran(source)
                                                    ? Request.Output.HPF
                                                    : Request.Output.OPENCL)));
        }
        String name = String.valueOf(given.getFileName());
        Path source = Files.writeString(scratch.resolve(name), hpf.text(), StandardCharsets.ISO_8859_1);
        Result result = parallelize(hpf.equals(HpfSource.in(given)) ? given : source, given, Request.Output.SPMD);
        Path forNodes =
                Files.write(scratch.resolve(name.substring(0, name.lastIndexOf('.')) + ".spmd.f"), result.program());
        return new Program(forNodes.toString(), verdicts(source, result));
    }

    /** Included files are looked for beside the original, and as the build options say. */
    private Result parallelize(Path source, Path original, Request.Output output) {
        List<Path> directories =
                new ArrayList<>(List.of(original.toAbsolutePath().resolveSibling(".")));
        List<String> definitions = new ArrayList<>();
        for (String flag : Objects.toString(options.buildOptions, "").split("\\s+", -1)) {
            if (flag.startsWith("-I")) {
                directories.add(Path.of(flag.substring(2)));
            } else if (flag.startsWith("-D")) {
                definitions.add(flag.substring(2));
            }
        }
        try {
            return Parallelizer.parallelize(new Request(source, output, directories, definitions, false));
        } catch (ParallelizeException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private static Study.Verdicts verdicts(Path source, Result result) throws IOException {
        return new Study.Verdicts(
                String.valueOf(source.getFileName()),
                new String(Files.readAllBytes(source), StandardCharsets.UTF_8)
                        .lines()
                        .toList(),
                result.loops().stream()
                        .map(loop -> new Study.Verdict(loop.line(), loop.parallel(), loop.reason()))
                        .toList());
    }
}
