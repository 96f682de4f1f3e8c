package dev.heterodyne.hsa.api;

/** Code objects, and readers of them. */
final class CodeObjectCalls {
    /** The bytes of a code object that has yet to be read. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Reader(byte[] bytes) {}

    private final Session session;

    CodeObjectCalls(Session session) {
        this.session = session;
    }

    static CodeObject codeObject(Words in) throws Failure {
        return in.object(CodeObject.class, Status.INVALID_CODE_OBJECT);
    }

    /** Gives the size as its result, and stores the bytes unless the pointer is null. */
    static void bytes(Words in) throws Failure {
        byte[] bytes = codeObject(in).serialize();
        long address = in.word();
        if (address != 0) {
            in.put(address, bytes);
        }
        in.result = bytes.length;
    }

    void deserialize(Words in) throws Failure {
        byte[] bytes = in.bytes(in.word(), in.pointer());
        in.word();
        in.put(
                in.pointer(),
                CodeObject.read(session.host, session.kernelAgent(), bytes).open(session));
    }

    void createReader(Words in) throws Failure {
        byte[] bytes = in.bytes(in.word(), in.pointer());
        in.put(in.pointer(), session.open(new Reader(bytes)));
    }

    static void info(Words in) throws Failure {
        CodeObject object = codeObject(in);
        in.answer(
                switch (in.integer()) {
                    case 0 -> Value.name("1.0"); // VERSION
                    case 1 -> Value.u32(0); // TYPE: program
                    case 2 -> Value.u64(object.agent.isa); // ISA
                    case 3 -> Value.u32(AgentCalls.LARGE_MODEL); // MACHINE_MODEL
                    case 4 -> Value.u32(object.recipe.profile()); // PROFILE
                    case 5 -> Value.u32(object.recipe.rounding()); // DEFAULT_FLOAT_ROUNDING_MODE
                    default -> throw Status.INVALID_ARGUMENT.because(null);
                });
    }

    static void symbol(Words in) throws Failure {
        CodeObject object = codeObject(in);
        String module = in.optionalString();
        String name = in.string();
        in.put(in.pointer(), object.symbols.get(SymbolInfo.find(object.code.symbols(), module, name)));
    }
}
