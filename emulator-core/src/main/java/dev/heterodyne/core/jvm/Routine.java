package dev.heterodyne.core.jvm;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver.ClassHierarchyInfo;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Generated code that can be run. Its classes are hidden, and go when it does. */
public final class Routine {
    /** The options in jvm.options name these classes. */
    private static final ClassDesc SCALAR_CLASS = Action.classNamed("dev/heterodyne/core/jvm/ScalarCode");

    private static final ClassDesc INTERIM_CLASS = Action.classNamed("dev/heterodyne/core/jvm/ScalarCodeForNow");
    private static final ClassDesc VECTOR_CLASS = Action.classNamed("dev/heterodyne/core/jvm/VectorCode");
    private static final ClassDesc REGION_CLASS = Action.classNamed("dev/heterodyne/core/jvm/RegionCode");
    /** Enough empty calls for HotSpot to queue a method for C1. Its interpreter is no faster than ours. */
    private static final int KNOCKS_FOR_C1 = 400;

    private static final MethodTypeDesc RUN = MethodTypeDesc.ofDescriptor("(L" + Host.NAME + ";JI)I");

    /** Set where the JVM is started without its verifier, which alone reads stack maps. */
    private static final boolean IS_UNVERIFIED = Boolean.getBoolean("heterodyne.unverified");

    /** Classes meet only in slots that are dead, so their common ancestor does not matter. */
    private static final ClassFile WRITER = ClassFile.of(
            IS_UNVERIFIED
                    ? ClassFile.StackMapsOption.DROP_STACK_MAPS
                    : ClassFile.StackMapsOption.STACK_MAPS_WHEN_REQUIRED,
            ClassFile.ClassHierarchyResolverOption.of(type ->
                    ClassHierarchyInfo.ofClass(type.equals(ConstantDescs.CD_Object) ? null : ConstantDescs.CD_Object)));

    private final Piece[] pieces;
    private final long frameBytes;

    private Routine(Piece[] pieces, long frameBytes) {
        this.pieces = pieces;
        this.frameBytes = frameBytes;
    }

    /** Assembles code that HotSpot may profile and compile in its usual way. */
    public static Routine scalar(Code code) {
        return assemble(code, SCALAR_CLASS, List.of());
    }

    /** Assembles code that runs until vector code is ready, and is not to hold that up by queueing for C2. */
    public static Routine interim(Code code) {
        return assemble(code, INTERIM_CLASS, List.of());
    }

    /**
     * Assembles code that is worth running only once C2 has compiled it.
     *
     * @param probe a statement that calls {@link Host#runningSlowly} unless C2 has compiled it
     */
    public static Routine vector(Code code, Action probe, Value... operands) {
        return assemble(code, VECTOR_CLASS, List.of(new Statement(probe, null, operands)));
    }

    /** Assembles code that needs no frame and holds no vectors as one method; null if it is too large for that. */
    public static @Nullable Piece region(Code code) {
        Pruner.run(code);
        if (!Splitter.fits(code)) {
            return null;
        }
        ObjectFields fields = new ObjectFields(REGION_CLASS);
        Piece piece = define(REGION_CLASS, new MethodWriter(code, code.nodes, List.of(), true, fields), fields);
        for (int i = 0; i < KNOCKS_FOR_C1; i++) {
            piece.run(Knocker.INSTANCE, 0, Piece.NO_WORK);
        }
        return piece;
    }

    private static Routine assemble(Code code, ClassDesc name, List<Statement> onEntry) {
        Pruner.run(code);
        NullChecks.insert(code);
        List<List<Node>> parts = Splitter.split(code);
        Piece[] pieces = new Piece[parts.size()];
        for (int i = 0; i < pieces.length; i++) {
            ObjectFields fields = new ObjectFields(name);
            pieces[i] = define(name, new MethodWriter(code, parts.get(i), onEntry, !onEntry.isEmpty(), fields), fields);
        }
        return new Routine(pieces, code.frameBytes());
    }

    private static Piece define(ClassDesc name, MethodWriter method, ObjectFields fields) {
        byte[] bytes = WRITER.build(name, type -> {
            type.withFlags(ClassFile.ACC_FINAL).withSuperclass(Action.classNamed("dev/heterodyne/core/jvm/Piece"));
            type.withMethodBody("run", RUN, ClassFile.ACC_PUBLIC, method);
            fields.declare(type);
        });
        try {
            Class<?> type = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(bytes, fields.classData(), true)
                    .lookupClass();
            // A piece has no state, and a reflective constructor call would spin classes of its own.
            return (Piece) RawMemory.UNSAFE.allocateInstance(type);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot define generated code", e);
        }
    }

    public long frameBytes() {
        return frameBytes;
    }

    public int pieceCount() {
        return pieces.length;
    }

    /** Runs on a frame of {@link #frameBytes} bytes, aligned to 64. */
    public void run(Host host, long frame) {
        for (int next = 0; next != Piece.FINISHED; ) {
            next = pieces[next >>> Piece.ENTRY_BITS].run(host, frame, next & ((1 << Piece.ENTRY_BITS) - 1));
        }
    }

    /**
     * Whether C2's code stands behind every piece of a vector routine. Asking is also what gets it compiled: each piece
     * is entered and left at once, and HotSpot counts the call. Slow code leaves by an exception, before any branch, so
     * C2 has no profile by which to prune the real work.
     */
    public boolean isCompiled() {
        boolean compiled = true;
        for (Piece piece : pieces) {
            try {
                piece.run(Knocker.INSTANCE, 0, Piece.NO_WORK);
            } catch (NotCompiled e) {
                compiled = false;
            }
        }
        return compiled;
    }

    private static final class Knocker extends Host {
        static final Knocker INSTANCE = new Knocker();

        private final NotCompiled answer = new NotCompiled();

        @Override
        public void runningSlowly() {
            throw answer;
        }
    }

    private static final class NotCompiled extends RuntimeException {
        NotCompiled() {
            super(null, null, false, false);
        }
    }
}
