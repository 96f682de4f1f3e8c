package dev.heterodyne.platform;

import dev.heterodyne.analysis.compare.Tolerance;
import dev.heterodyne.analysis.finding.Checker;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.BadSettingException;
import dev.heterodyne.hsa.CubeDescription;
import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.interconnect.Topology;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one place that reads settings: the environment, under whatever a command line or the Java API has given. Each
 * getter throws {@link BadSettingException} if its value is wrong.
 */
public final class Settings {
    /** The value of {@link Setting#CACHE} that turns the cache off. */
    public static final String NO_CACHE = "off";

    /** Twice the largest error that OpenCL allows one built-in function, since each side may be that far off. */
    private static final int USUAL_ULPS = 32;

    private static final int MAX_THREADS = 1024;
    private static final double MAX_SECONDS = 1e9;

    /** A value, and what messages call it. */
    private record Given(String value, String origin) {}

    private final Map<String, String> environment;
    private final Map<Setting, Given> given;

    Settings(Map<String, String> environment, Map<Setting, Given> given) {
        this.environment = environment;
        this.given = given;
    }

    public static Settings fromEnvironment() {
        return new Settings(System.getenv(), Map.of());
    }

    /** These settings with one replaced. The origin is what messages call it, such as {@code --threads}. */
    public Settings with(Setting setting, String value, String origin) {
        Map<Setting, Given> changed = new HashMap<>(given);
        changed.put(setting, new Given(value, origin));
        return new Settings(environment, changed);
    }

    /** Refuses now what the runtime would refuse when it starts. */
    public void check() {
        threads();
        timeout();
        tier();
        agents();
    }

    /** The value as text, or null if it is unset. */
    public @Nullable String text(Setting setting) {
        Given override = given.get(setting);
        return override != null ? override.value() : variable(setting.variable());
    }

    public PlatformDescription platform() {
        Path file = path(Setting.PLATFORM);
        PlatformDescription platform = file == null ? PlatformDescription.defaults() : PlatformDescription.read(file);
        String changes = text(Setting.PLATFORM_CHANGES);
        for (String change : changes == null ? new String[0] : changes.split(" ", -1)) {
            int sign = change.indexOf('=');
            platform = platform.with(change.substring(0, Math.max(0, sign)), change.substring(sign + 1));
        }
        return platform;
    }

    /** The agents that the platform file describes and the choice of device leaves. */
    public List<AgentInfo> agents() {
        List<AgentInfo> all = allAgents();
        String device = device();
        return device == null
                ? all
                : all.stream().filter(agent -> agent.id().equals(device)).toList();
    }

    /** The hypercube, whether or not it is shown as a device. */
    public AgentInfo cube() {
        return allAgents().getLast();
    }

    private List<AgentInfo> allAgents() {
        Path file = path(Setting.PLATFORM);
        List<AgentInfo> all = platform().agents();
        if (file == null
                && text(Setting.PLATFORM_CHANGES) == null
                && text(Setting.NODES) == null
                && text(Setting.NETWORK) == null) {
            return all;
        }
        List<AgentInfo> changed = new ArrayList<>(all);
        AgentInfo cube = CubeDescription.with(all.getLast(), nodes(all.getLast().computeUnits()), network());
        String refusal = Topology.named(CubeDescription.network(cube)).refusal(cube.computeUnits());
        if (refusal != null) {
            throw new BadSettingException((text(Setting.NODES) == null && file != null ? file + ": " : "") + refusal);
        }
        changed.set(all.size() - 1, cube);
        return changed;
    }

    /** The number of the cube's nodes, which its network has yet to accept. */
    public int nodes(int usual) {
        String text = text(Setting.NODES);
        double nodes = text == null ? usual : number(text);
        if (!(Math.abs(nodes) <= Integer.MAX_VALUE && nodes == Math.rint(nodes))) {
            throw refusal(Setting.NODES, "a whole number from 1 to 8192");
        }
        return (int) nodes;
    }

    /** The cube's network, or null for that of the platform file. */
    public @Nullable String network() {
        String text = text(Setting.NETWORK);
        if (text != null && !CubeDescription.NETWORKS.contains(text.toLowerCase(Locale.ROOT))) {
            throw refusal(Setting.NETWORK, "one of " + String.join(", ", CubeDescription.NETWORKS));
        }
        return text == null ? null : text.toLowerCase(Locale.ROOT);
    }

    /** The one device to show, or null for all. */
    public @Nullable String device() {
        String device = text(Setting.DEVICE);
        if (device == null) {
            return null;
        }
        for (AgentInfo agent : PlatformDescription.defaults().agents()) {
            if (agent.id().equals(device)) {
                return device;
            }
        }
        throw refusal(Setting.DEVICE, "hsail, pacduo or ncube");
    }

    public int threads() {
        String text = text(Setting.THREADS);
        if (text == null) {
            return Runtime.getRuntime().availableProcessors();
        }
        double threads = number(text);
        if (!(threads >= 1 && threads <= MAX_THREADS && threads == Math.rint(threads))) {
            throw refusal(Setting.THREADS, "a whole number from 1 to " + MAX_THREADS);
        }
        return (int) threads;
    }

    public @Nullable Duration timeout() {
        String text = text(Setting.TIMEOUT);
        if (text == null) {
            return null;
        }
        double seconds = number(text);
        if (!(seconds > 0 && seconds <= MAX_SECONDS)) {
            throw refusal(Setting.TIMEOUT, "a number of seconds above 0 and at most 1e9");
        }
        return Duration.ofNanos((long) Math.ceil(seconds * 1e9));
    }

    public Tier tier() {
        String text = text(Setting.TIER);
        if (text == null) {
            return Tier.AUTOMATIC;
        }
        for (Tier tier : Tier.values()) {
            if (tier.name().equalsIgnoreCase(text)) {
                return tier;
            }
        }
        throw refusal(Setting.TIER, "automatic, interpreter, scalar or simd");
    }

    public Tolerance tolerance() {
        Double absolute =
                text(Setting.COMPARE_ABSOLUTE) == null ? null : Double.valueOf(amount(Setting.COMPARE_ABSOLUTE, 0));
        return new Tolerance((long) amount(Setting.COMPARE_ULPS, USUAL_ULPS), absolute);
    }

    private double amount(Setting setting, double usual) {
        String text = text(setting);
        double amount = text == null ? usual : number(text);
        if (!(amount >= 0)) {
            throw refusal(setting, "a number that is not negative");
        }
        return amount;
    }

    public Set<Checker> checkers() {
        String text = text(Setting.CHECKERS);
        Set<Checker> chosen = text == null ? EnumSet.allOf(Checker.class) : EnumSet.noneOf(Checker.class);
        for (String name : text == null ? new String[0] : text.split(",", -1)) {
            try {
                chosen.add(Checker.valueOf(name.strip().toUpperCase(Locale.ROOT)));
            } catch (IllegalArgumentException e) {
                throw refusal(Setting.CHECKERS, "a list from memory, races, uninitialized, barriers, api and leaks");
            }
        }
        return chosen;
    }

    /** Where compiled programs are kept, or null for nowhere. */
    public @Nullable Path cacheDirectory() {
        String chosen = text(Setting.CACHE);
        if (chosen != null) {
            return chosen.equals(NO_CACHE) ? null : path(Setting.CACHE);
        }
        String xdg = variable("XDG_CACHE_HOME");
        String home = variable("HOME");
        try {
            // The XDG specification says to pass over a relative path.
            if (xdg != null && xdg.startsWith("/")) {
                return Path.of(xdg, "heterodyne");
            }
            return home == null ? null : Path.of(home, ".cache", "heterodyne");
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** The value as a path, or null if it is unset. */
    public @Nullable Path path(Setting setting) {
        String text = text(setting);
        try {
            return text == null ? null : Path.of(text);
        } catch (InvalidPathException e) {
            throw refusal(setting, "a path that this locale can spell (try LC_ALL=C.UTF-8)");
        }
    }

    /** An empty variable counts as unset, as in the shell. */
    private @Nullable String variable(String name) {
        String value = environment.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    /** NaN for what is not a decimal number. Unlike {@code parseDouble}, this does not take "5d" for five. */
    private static double number(String text) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private BadSettingException refusal(Setting setting, String expected) {
        Given override = given.get(setting);
        String origin = override != null ? override.origin() : setting.variable();
        String value = UserFiles.excerpt(String.valueOf(text(setting)));
        return new BadSettingException(origin + " must be " + expected + ", not '" + value + "'");
    }
}
