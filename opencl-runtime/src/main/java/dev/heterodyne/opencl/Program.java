package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.SourceLines;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A program, and what has been built of it for each of its devices. */
final class Program extends ClObject {
    /** The call that made it. */
    enum Origin {
        SOURCE,
        IL,
        BINARY,
        LINK
    }

    /** What messages call a source. */
    static final String SOURCE_NAME = "input.cl";

    private final Context context;
    private final List<Device> devices;
    private final Origin origin;

    /** The text or the SPIR-V module that the host gave. */
    private final byte[] source;

    /** What the translator has made of a SPIR-V module. */
    private final byte[] bitcode;

    private final Map<Device, Build> builds = new HashMap<>();
    private List<Device> building = List.of();
    private int kernelCount;
    private @Nullable SourceLines sourceLines;

    Program(Context context, List<Device> devices, Origin origin, byte[] source) {
        this(context, devices, origin, source, new byte[0]);
    }

    Program(Context context, List<Device> devices, Origin origin, byte[] source, byte[] bitcode) {
        this.bitcode = bitcode;
        this.context = context;
        this.devices = devices;
        this.origin = origin;
        this.source = source;
        context.hold();
    }

    Context context() {
        return context;
    }

    List<Device> devices() {
        return devices;
    }

    Origin origin() {
        return origin;
    }

    byte[] source() {
        return origin == Origin.SOURCE ? source : new byte[0];
    }

    byte[] il() {
        return origin == Origin.IL ? source : new byte[0];
    }

    byte[] bitcode() {
        return bitcode;
    }

    synchronized SourceLines sourceLines() {
        if (sourceLines == null) {
            sourceLines = new SourceLines(SOURCE_NAME, source);
        }
        return sourceLines;
    }

    synchronized Build buildFor(Device device) {
        return builds.getOrDefault(device, Build.NOTHING);
    }

    synchronized int statusFor(Device device) {
        return building.contains(device) ? Build.IN_PROGRESS : buildFor(device).status();
    }

    synchronized void setBuild(Device device, Build build) {
        buildFor(device).discard();
        builds.put(device, build);
    }

    synchronized void beginBuilding(List<Device> chosen) throws ClException {
        ClException.require(building.isEmpty() && kernelCount == 0, Status.INVALID_OPERATION);
        building = chosen;
    }

    synchronized void endBuilding() {
        building = List.of();
    }

    synchronized List<String> kernelNames() throws ClException {
        return List.copyOf(executables().values().iterator().next().kernelNames());
    }

    /** Makes a kernel. While it lives the program cannot be rebuilt. */
    synchronized Kernel newKernel(String name) throws ClException {
        Map<Device, LoadedCode> executables = executables();
        Map<Device, LoadedCode.Entry> entries = new LinkedHashMap<>();
        for (Map.Entry<Device, LoadedCode> executable : executables.entrySet()) {
            LoadedCode.Entry entry = executable.getValue().entry(name);
            if (entry != null) {
                entries.put(executable.getKey(), entry);
            }
        }
        ClException.require(!entries.isEmpty(), Status.INVALID_KERNEL_NAME);
        KernelSignature first = entries.values().iterator().next().signature();
        for (LoadedCode.Entry entry : entries.values()) {
            ClException.require(
                    entries.size() == 1 || entry.signature().arguments().equals(first.arguments()),
                    Status.INVALID_KERNEL_DEFINITION);
        }
        ClException.require(entries.size() == executables.size(), Status.INVALID_KERNEL_DEFINITION);
        kernelCount++;
        hold();
        return new Kernel(this, first, entries);
    }

    void forgetKernel() {
        synchronized (this) {
            kernelCount--;
        }
        drop();
    }

    /** At least one. An executable binary counts without a build: programs rely on that, and it is loaded anyway. */
    private Map<Device, LoadedCode> executables() throws ClException {
        Map<Device, LoadedCode> executables = new LinkedHashMap<>();
        for (Device device : devices) {
            LoadedCode code = buildFor(device).code();
            if (code != null) {
                executables.put(device, code);
            }
        }
        ClException.require(building.isEmpty() && !executables.isEmpty(), Status.INVALID_PROGRAM_EXECUTABLE);
        return executables;
    }

    @Override
    synchronized void dispose() {
        for (Build build : builds.values()) {
            build.discard();
        }
        context.drop();
    }
}
