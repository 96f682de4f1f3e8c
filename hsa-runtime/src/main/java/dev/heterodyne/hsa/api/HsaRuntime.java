package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.CodeSymbol;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.Handles;
import dev.heterodyne.hsa.image.Image;
import dev.heterodyne.hsa.image.Sampler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Performs the calls of one process. Any thread may call. */
public final class HsaRuntime {
    /** The slot of the first {@link Call} in a {@code struct call}, past all of OpenCL's. */
    public static final int FIRST_SLOT = 0x1000;

    /** The status for a pointer that the program could not follow itself. */
    public static final int BAD_POINTER = Status.INVALID_ARGUMENT.code;

    static final String HOST = "cpu";

    /** The status for a failure of the runtime itself. */
    public static final int BROKEN = Status.OUT_OF_RESOURCES.code;

    private static final Call[] CALLS = Call.values();

    /** A call's status, and its result if it has one. */
    public record Reply(int status, long result) {}

    /** The handlers, which keep what the program has made. */
    private record Calls(
            Session session,
            MemoryCalls memory,
            SignalCalls signals,
            QueueCalls queues,
            ProgramCalls programs,
            CodeObjectCalls code,
            ExecutableCalls executables,
            ImageCalls images) {
        Calls(Session session) {
            this(
                    session,
                    new MemoryCalls(session),
                    new SignalCalls(session),
                    new QueueCalls(session),
                    new ProgramCalls(session),
                    new CodeObjectCalls(session),
                    new ExecutableCalls(session),
                    new ImageCalls(session));
        }
    }

    private final HostProgram host;
    private final List<Device> devices = new ArrayList<>();
    private volatile @Nullable Calls calls;
    private int references;

    public HsaRuntime(Computer computer, HostProgram host) {
        this.host = host;
        AgentInfo first = computer.agents().getFirst().info();
        long system = Handles.add(new Device.Pool(
                Device.Pool.GLOBAL,
                Device.Pool.KERNARG_AND_FINE_GRAINED,
                first.globalMemoryBytes(),
                first.maxAllocationBytes()));
        devices.add(new Device(
                new AgentInfo(
                        HOST,
                        "Heterodyne host CPU",
                        AgentInfo.Kind.CPU,
                        1,
                        0,
                        first.globalMemoryBytes(),
                        first.maxAllocationBytes(),
                        0,
                        0,
                        0),
                null,
                system));
        for (Agent agent : computer.agents()) {
            devices.add(new Device(agent.info(), agent.finalizer(), system));
        }
    }

    public static boolean isSlot(long slot) {
        return slot >= FIRST_SLOT && slot < FIRST_SLOT + CALLS.length;
    }

    /** The caller has checked the memory that holds the arguments. */
    public Reply perform(long slot, long arguments) {
        Call call = CALLS[(int) slot - FIRST_SLOT];
        var in = new Words(host, arguments);
        try {
            if (call == Call.INIT) {
                initialize();
            } else {
                perform(call, Status.NOT_INITIALIZED.unlessPresent(calls), in);
            }
            return new Reply(0, in.result);
        } catch (Failure failure) {
            if (failure.getMessage() != null) {
                host.complain(call + ": " + failure.getMessage());
            }
            return new Reply(failure.status.code, 0);
        }
    }

    private synchronized void initialize() throws Failure {
        Status.REFCOUNT_OVERFLOW.unless(references < Integer.MAX_VALUE);
        if (references++ == 0) {
            calls = new Calls(new Session(host, devices));
        }
    }

    private synchronized void shutDown() throws Failure {
        Calls ending = Status.NOT_INITIALIZED.unlessPresent(calls);
        if (--references == 0) {
            calls = null;
            ending.queues().stopAll();
            ending.session().end();
        }
    }

    private void perform(Call call, Calls to, Words in) throws Failure {
        switch (call) {
            case INIT, IS_INITIALIZED -> {}
            case SHUT_DOWN -> shutDown();
            case SYSTEM_GET_INFO -> in.answer(AgentCalls.systemInfo(in.integer()));
            case EXTENSION_SUPPORTED -> AgentCalls.extensionSupported(in, false);
            case AGENT_EXTENSION_SUPPORTED -> AgentCalls.extensionSupported(in, true);
            case LIST_AGENTS ->
                in.list(devices.stream().map(device -> device.handle).toList());
            case AGENT_GET_INFO -> in.answer(AgentCalls.agentInfo(in.agent(), in.integer()));
            case AGENT_GET_EXCEPTION_POLICIES -> AgentCalls.exceptionPolicies(in.agent(), in);
            case LIST_CACHES -> {
                in.agent();
                in.list(List.of());
            }
            case CACHE_GET_INFO -> Status.INVALID_CACHE.unless(false);
            case LIST_ISAS -> in.list(List.of(in.agent().isa));
            case ISA_FROM_NAME -> AgentCalls.isaFromName(devices, in);
            case ISA_GET_INFO -> AgentCalls.isaInfo(in, true);
            case ISA_GET_INFO_ALT -> AgentCalls.isaInfo(in, false);
            case ISA_GET_EXCEPTION_POLICIES -> AgentCalls.exceptionPolicies(AgentCalls.isa(in), in);
            case ISA_GET_ROUND_METHOD -> AgentCalls.roundMethod(in);
            case ISA_COMPATIBLE -> AgentCalls.compatible(in);
            case LIST_WAVEFRONTS -> in.list(List.of(AgentCalls.isa(in).wavefront));
            case WAVEFRONT_GET_INFO -> AgentCalls.wavefrontInfo(in);

            case LIST_REGIONS -> in.list(in.agent().regions);
            case REGION_GET_INFO -> in.answer(MemoryCalls.regionInfo(MemoryCalls.region(in), in.integer()));
            case MEMORY_ALLOCATE -> to.memory().allocate(in);
            case MEMORY_FREE -> to.memory().free(in);
            case MEMORY_COPY -> to.memory().copy(in);
            case MEMORY_ASSIGN_AGENT -> MemoryCalls.assign(in);
            case MEMORY_REGISTER -> Status.INVALID_ARGUMENT.unless(in.word() == 0 || in.word() != 0);
            case MEMORY_DEREGISTER -> {}

            case SIGNAL_CREATE -> to.signals().create(in);
            case SIGNAL_DESTROY -> to.signals().destroy(in);
            case SIGNAL_UPDATE -> SignalCalls.update(in);
            case SIGNAL_WAIT -> SignalCalls.await(in);
            case SIGNAL_GROUP_CREATE -> to.signals().createGroup(in);
            case SIGNAL_GROUP_DESTROY -> to.session().destroy(in, SignalCalls.Group.class, Status.INVALID_SIGNAL_GROUP);
            case SIGNAL_GROUP_WAIT_ANY -> SignalCalls.awaitAny(in);

            case QUEUE_CREATE -> to.queues().create(in);
            case SOFT_QUEUE_CREATE -> to.queues().createSoft(in);
            case QUEUE_DESTROY -> to.queues().destroy(in);
            case QUEUE_INACTIVATE -> to.queues().inactivate(in);

            case EXT_PROGRAM_CREATE -> to.programs().create(in);
            case EXT_PROGRAM_DESTROY -> to.session().destroy(in, ProgramCalls.Program.class, Status.INVALID_PROGRAM);
            case EXT_PROGRAM_ADD_MODULE -> to.programs().addModule(in);
            case LIST_MODULES -> in.list(ProgramCalls.program(in).addresses());
            case EXT_PROGRAM_GET_INFO -> ProgramCalls.info(in);
            case EXT_PROGRAM_FINALIZE -> to.programs().finalizeProgram(in);

            case CODE_OBJECT_BYTES -> CodeObjectCalls.bytes(in);
            case CODE_OBJECT_DESERIALIZE -> to.code().deserialize(in);
            case CODE_OBJECT_DESTROY -> to.session().destroy(in, CodeObject.class, Status.INVALID_CODE_OBJECT);
            case CODE_OBJECT_GET_INFO -> CodeObjectCalls.info(in);
            case CODE_OBJECT_GET_SYMBOL_FROM_NAME -> CodeObjectCalls.symbol(in);
            case LIST_CODE_SYMBOLS -> in.list(CodeObjectCalls.codeObject(in).symbols);
            case CODE_SYMBOL_GET_INFO ->
                in.answer(SymbolInfo.of(in.object(CodeSymbol.class, Status.INVALID_CODE_SYMBOL), in.integer()));
            case CODE_OBJECT_READER_CREATE_FROM_MEMORY -> to.code().createReader(in);
            case CODE_OBJECT_READER_DESTROY ->
                to.session().destroy(in, CodeObjectCalls.Reader.class, Status.INVALID_CODE_OBJECT_READER);

            case EXECUTABLE_CREATE -> to.executables().create(in, false);
            case EXECUTABLE_CREATE_ALT -> to.executables().create(in, true);
            case EXECUTABLE_DESTROY -> to.session().destroy(in, Executable.class, Status.INVALID_EXECUTABLE);
            case EXECUTABLE_LOAD_CODE_OBJECT ->
                ExecutableCalls.executable(in).load(in.agent(), CodeObjectCalls.codeObject(in));
            case EXECUTABLE_LOAD_AGENT_CODE_OBJECT -> to.executables().loadFromReader(in);
            case EXECUTABLE_LOAD_PROGRAM_CODE_OBJECT ->
                throw Status.INVALID_CODE_OBJECT.because(
                        "HSAIL 1.0 has no program code objects; load this one for an agent");
            case EXECUTABLE_FREEZE -> ExecutableCalls.executable(in).freeze();
            case EXECUTABLE_GET_INFO -> in.answer(ExecutableCalls.executable(in).info(in.integer()));
            case EXECUTABLE_GLOBAL_VARIABLE_DEFINE ->
                ExecutableCalls.executable(in).define(null, false, in.string(), in.word());
            case EXECUTABLE_AGENT_GLOBAL_VARIABLE_DEFINE ->
                ExecutableCalls.executable(in).define(in.agent(), false, in.string(), in.word());
            case EXECUTABLE_READONLY_VARIABLE_DEFINE ->
                ExecutableCalls.executable(in).define(in.agent(), true, in.string(), in.word());
            case EXECUTABLE_VALIDATE ->
                in.answer(Value.u32(ExecutableCalls.executable(in).undefined() == null ? 0 : 1));
            case EXECUTABLE_GET_SYMBOL -> ExecutableCalls.symbol(in);
            case EXECUTABLE_GET_SYMBOL_BY_NAME -> ExecutableCalls.symbolByName(in);
            case LIST_SYMBOLS -> in.list(ExecutableCalls.executable(in).handles(_ -> true));
            case LIST_AGENT_SYMBOLS -> ExecutableCalls.listAgentSymbols(in);
            case LIST_PROGRAM_SYMBOLS ->
                in.list(ExecutableCalls.executable(in).handles(entry -> entry.agent() == null));
            case EXECUTABLE_SYMBOL_GET_INFO ->
                in.answer(SymbolInfo.of(
                        in.object(Executable.Entry.class, Status.INVALID_EXECUTABLE_SYMBOL), in.integer()));

            case EXT_IMAGE_GET_CAPABILITY -> ImageCalls.capability(in);
            case EXT_IMAGE_DATA_GET_INFO -> ImageCalls.dataInfo(in);
            case EXT_IMAGE_CREATE -> to.images().create(in);
            case EXT_IMAGE_DESTROY -> {
                in.agent();
                to.session().destroy(in, Image.class, Status.INVALID_ARGUMENT);
            }
            case EXT_IMAGE_COPY -> to.images().copy(in);
            case EXT_IMAGE_IMPORT -> to.images().importRows(in);
            case EXT_IMAGE_EXPORT -> to.images().exportRows(in);
            case EXT_IMAGE_CLEAR -> to.images().clear(in);
            case EXT_SAMPLER_CREATE -> to.images().createSampler(in);
            case EXT_SAMPLER_DESTROY -> {
                in.agent();
                to.session().destroy(in, Sampler.class, Status.INVALID_ARGUMENT);
            }
        }
    }
}
