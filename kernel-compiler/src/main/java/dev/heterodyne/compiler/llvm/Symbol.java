package dev.heterodyne.compiler.llvm;

import org.jspecify.annotations.Nullable;

/** A function or a variable that a module defines. Its text is read when first needed. */
public final class Symbol {
    /** Who sees a definition. */
    public enum Linkage {
        /** Its own module only. */
        INTERNAL,
        /** Its own module, unless the program has an external definition. */
        FALLBACK,
        /** Every module, unless the program has another. */
        WEAK,
        EXTERNAL
    }

    /** What is defined. */
    public enum Kind {
        KERNEL,
        FUNCTION,
        VARIABLE,
        /** Another name for a definition in the same module. */
        ALIAS
    }

    /** A variable as it was read. */
    public record Data(int addressSpace, Value initializer, int alignment) {}

    private final LlvmModule module;
    private final String name;
    private final Kind kind;
    private final Linkage linkage;
    private final int position;
    private @Nullable Body body;
    private @Nullable Data data;

    Symbol(LlvmModule module, String name, Kind kind, Linkage linkage, int position) {
        this.module = module;
        this.name = name;
        this.kind = kind;
        this.linkage = linkage;
        this.position = position;
    }

    public LlvmModule module() {
        return module;
    }

    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    public Linkage linkage() {
        return linkage;
    }

    /** What an alias stands for. Any other symbol stands for itself. */
    public Symbol definition() {
        Symbol symbol = this;
        for (int steps = 0; symbol.kind == Kind.ALIAS; steps++) {
            TypeReader.checkNesting(steps);
            Cursor in = module.cursor(symbol.position);
            symbol = in.skipPast("@") ? module.symbol(in.name()) : null;
            if (symbol == null) {
                throw new Refusal("the alias " + name + " names nothing that is defined");
            }
        }
        return symbol;
    }

    public Body body() {
        if (kind == Kind.VARIABLE) {
            throw new Refusal(name + " is called, but it is a variable");
        } else if (body == null) {
            body = new BodyReader(module.cursor(position), module).read();
        }
        return body;
    }

    public Data data() {
        if (kind != Kind.VARIABLE) {
            throw new Refusal("the address of the function " + name + " is taken, which OpenCL C does not allow");
        } else if (data == null) {
            data = readData();
        }
        return data;
    }

    /** The number of a function's debug information, for {@link Metadata#location}. It needs no readable body. */
    public int location() {
        Cursor in = module.cursor(position);
        return kind != Kind.VARIABLE && in.skipPast("!dbg !") ? in.count() : Instruction.NONE;
    }

    /** Whether this is a function with an attribute such as {@code noinline}. */
    public boolean hasAttribute(String attribute) {
        Cursor in = module.cursor(position);
        return kind != Kind.VARIABLE && in.skipPast(" #") && module.hasAttribute(in.count(), " " + attribute + " ");
    }

    /** Whether this is a block's function, or the kernel that wraps it. They take the block as a generic pointer. */
    public boolean isBlock() {
        return kind != Kind.VARIABLE
                && name.contains("_block_invoke")
                && module.cursor(position).skipPast("addrspace(4)");
    }

    private Data readData() {
        Cursor in = module.cursor(position);
        int addressSpace = 0;
        while (!in.accept("constant") && !in.accept("global")) {
            if (in.word().equals("addrspace")) {
                addressSpace = TypeReader.addressSpace(in);
            }
        }
        Value initializer = new OperandReader(in, module.types()).typedValue();
        return new Data(
                addressSpace,
                initializer,
                in.skipPast(", align ") ? in.count() : initializer.type().alignment());
    }
}
