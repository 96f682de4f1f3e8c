package dev.heterodyne.hsa;

import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** What the HSA runtime needs of an agent that runs HSAIL. Default roundings have the numbers of {@code hsa.h}. */
public interface Finalizer {
    /** A valid BRIG module. */
    interface Module {
        boolean isLarge();

        boolean hasFullProfile();

        int rounding();
    }

    /** Modules that are linked. */
    interface Code {
        List<CodeSymbol> symbols();

        /** The addresses of variables that it only declares are asked for when a kernel first runs. */
        Loaded load(ToLongFunction<String> externals) throws BadCodeException;
    }

    /** Code whose variables have their memory. */
    interface Loaded extends AutoCloseable {
        /** A variable's address, a kernel's object, or an indirect function's handle. The symbol is a definition. */
        long valueOf(CodeSymbol symbol);

        @Override
        void close();
    }

    Module read(byte[] brig) throws BadCodeException;

    /** Refuses modules that disagree about a symbol. */
    void requireConsistent(List<Module> modules) throws BadCodeException;

    /**
     * Links modules.
     *
     * @param controls the operands of control directives for every kernel, by their numbers in BRIG
     * @param alignment the least that each global or readonly variable is to have
     */
    Code link(List<Module> modules, int rounding, Map<Integer, List<Long>> controls, int alignment)
            throws BadCodeException;

    /** Runs a kernel to its end, on the calling thread among others. */
    void dispatch(KernelDispatch packet, PacketOrigin origin) throws DispatchException;

    /** Stops that dispatch if it is running. */
    void cancel(PacketOrigin origin);
}
