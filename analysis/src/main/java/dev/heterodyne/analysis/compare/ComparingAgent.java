package dev.heterodyne.analysis.compare;

import dev.heterodyne.compiler.BlockTable;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.compiler.Recipe;
import dev.heterodyne.compiler.Target;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.Finalizer;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import dev.heterodyne.memory.AddressSpace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An agent that has each of its launches repeated elsewhere before it says that the launch is complete. */
public final class ComparingAgent implements Agent {
    private final Agent agent;
    private final AddressSpace memory;
    private final Comparison comparison;
    private final Map<Long, KnownKernel> kernels = new ConcurrentHashMap<>();

    public ComparingAgent(Agent agent, AddressSpace memory, Comparison comparison) {
        this.agent = agent;
        this.memory = memory;
        this.comparison = comparison;
    }

    @Override
    public Executable load(byte[] code) throws BadCodeException {
        Executable executable = agent.load(code);
        try {
            ProgramInfo info = ProgramInfo.fromNotes(executable.notes());
            List<String> parents = BlockTable.fromNotes(executable.notes()).parents();
            Recipe recipe = Recipe.fromNotes(executable.notes());
            for (KernelSignature signature : info.kernels()) {
                String obstacle = parents.contains(signature.name())
                        ? "it enqueues other kernels"
                        : info.variableBytes() > 0 ? "its program has variables that last from launch to launch" : null;
                executable.kernels().stream()
                        .filter(kernel -> kernel.name().equals(signature.name()))
                        .forEach(kernel -> kernels.put(
                                kernel.handle(),
                                new KnownKernel(signature, kernel.kernargBytes(), code, recipe, obstacle)));
            }
        } catch (IllegalArgumentException e) {
            executable.close();
            throw new BadCodeException(String.valueOf(e.getMessage()));
        }
        return new Loaded(executable);
    }

    private final class Loaded implements Executable {
        private final Executable executable;

        Loaded(Executable executable) {
            this.executable = executable;
        }

        @Override
        public List<Kernel> kernels() {
            return executable.kernels();
        }

        @Override
        public List<List<String>> notes() {
            return executable.notes();
        }

        @Override
        public void close() {
            executable.kernels().forEach(kernel -> kernels.remove(kernel.handle()));
            executable.close();
        }
    }

    @Override
    public AqlQueue createQueue(int packets, Consumer<String> onError) {
        return new ComparingQueue(agent.createQueue(packets, onError));
    }

    /** Its owners submit a packet only when the one before is complete, so the inputs are ready to be copied. */
    private final class ComparingQueue implements AqlQueue {
        private final AqlQueue queue;

        ComparingQueue(AqlQueue queue) {
            this.queue = queue;
        }

        @Override
        public void submit(KernelDispatch packet, Signal completion) {
            KnownKernel kernel = kernels.get(packet.kernelObject());
            // Any other is a child, whose parent has been reported.
            Signal awaited = kernel == null ? completion : intercept(kernel, packet, completion);
            queue.submit(packet, awaited);
        }

        private Signal intercept(KnownKernel kernel, KernelDispatch packet, Signal completion) {
            long number = comparison.nextLaunch();
            try {
                if (kernel.obstacle() != null) {
                    throw new NotRepeatable(kernel.obstacle());
                }
                Capture capture = new Capture(memory, kernel, packet);
                Signal ran = Signals.create(1);
                ran.whenZero(() -> {
                    ran.close();
                    comparison.judge(number, capture);
                    completion.add(-1);
                });
                return ran;
            } catch (NotRepeatable e) {
                comparison.skip(kernel.signature().name(), e);
                return completion;
            }
        }

        @Override
        public void close() {
            queue.close();
        }
    }

    @Override
    public AgentInfo info() {
        return agent.info();
    }

    @Override
    public int hostThreads() {
        return agent.hostThreads();
    }

    @Override
    public @Nullable Finalizer finalizer() {
        return agent.finalizer();
    }

    @Override
    public Target target() {
        return agent.target();
    }

    @Override
    public List<String> interrupt() {
        return agent.interrupt();
    }

    @Override
    public void close() {
        agent.close();
    }
}
