package dev.heterodyne.hsa.api;

/** Making executables, and finding their symbols. Only one agent loads code, so a name is enough to tell them apart. */
final class ExecutableCalls {
    private static final int STATES = 2;
    private static final int NEAR = 2;

    private final Session session;

    ExecutableCalls(Session session) {
        this.session = session;
    }

    static Executable executable(Words in) throws Failure {
        return in.object(Executable.class, Status.INVALID_EXECUTABLE);
    }

    /** The second argument is a rounding in the later form of the call, and a state in the first. */
    void create(Words in, boolean withRounding) throws Failure {
        int profile = in.choice(AgentCalls.PROFILES);
        var executable = withRounding
                ? new Executable(session.host, profile, in.choice(AgentCalls.ROUNDINGS), false)
                : new Executable(session.host, profile, NEAR, in.choice(STATES) == 1);
        in.word();
        in.put(in.pointer(), session.open(executable, executable::close));
    }

    void loadFromReader(Words in) throws Failure {
        Executable executable = executable(in);
        Device agent = in.agent();
        byte[] bytes = in.object(CodeObjectCalls.Reader.class, Status.INVALID_CODE_OBJECT_READER)
                .bytes();
        CodeObject object = CodeObject.read(session.host, agent, bytes);
        executable.load(agent, object);
        in.word();
        long result = in.word();
        if (result != 0) {
            in.put(result, session.open(object.recipe));
        }
    }

    static void symbol(Words in) throws Failure {
        Executable executable = executable(in);
        String module = in.optionalString();
        String name = in.string();
        // The agent and the call convention.
        in.word();
        in.word();
        in.put(in.pointer(), executable.find(module, name));
    }

    /** A name of module linkage may have its module's in front, as in {@code &module::&name}. */
    static void symbolByName(Words in) throws Failure {
        Executable executable = executable(in);
        String[] parts = in.string().split("::", 2);
        in.word();
        in.put(in.pointer(), executable.find(parts.length == 1 ? null : parts[0], parts[parts.length - 1]));
    }

    static void listAgentSymbols(Words in) throws Failure {
        Executable executable = executable(in);
        Device agent = in.agent();
        in.list(executable.handles(entry -> entry.agent() == agent));
    }
}
