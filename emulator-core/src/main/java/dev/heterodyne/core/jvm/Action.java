package dev.heterodyne.core.jvm;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.ConstantPoolBuilder;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import org.jspecify.annotations.Nullable;

/** What a statement does with its operands. */
public abstract class Action {
    /** Yields its one operand. */
    static final Action COPY = new Action(false) {
        @Override
        void finish(CodeBuilder out) {}
    };

    /** Shows C2 that a reference is not null. */
    static final Action REQUIRE_OBJECT =
            virtual("java/lang/Object", "getClass", "()Ljava/lang/Class;", true).discarded();

    final boolean hasEffect;

    private Action(boolean hasEffect) {
        this.hasEffect = hasEffect;
    }

    /** Keeps its constant for the class being written. A cold JVM is slow to look it up again. */
    private abstract static class Pooled<E extends PoolEntry> extends Action {
        private volatile @Nullable E latest;

        Pooled(boolean hasEffect) {
            super(hasEffect);
        }

        abstract E enter(ConstantPoolBuilder pool);

        E entry(CodeBuilder out) {
            E entry = latest;
            if (entry == null || entry.constantPool() != out.constantPool()) {
                entry = enter(out.constantPool());
                latest = entry;
            }
            return entry;
        }
    }

    /** Emits what follows the pushing of the operands. */
    abstract void finish(CodeBuilder out);

    void emit(MethodWriter writer, CodeBuilder out, Value[] operands) {
        writer.push(out, operands);
        finish(out);
    }

    /** At most how many bytes it takes, apart from pushing each operand once. */
    int size() {
        return 6;
    }

    static ClassDesc classNamed(String internalName) {
        return ClassDesc.ofInternalName(internalName);
    }

    /** An arithmetic or conversion instruction. */
    public static Action of(Opcode opcode) {
        Instruction instruction =
                opcode.kind() == Opcode.Kind.CONVERT ? ConvertInstruction.of(opcode) : OperatorInstruction.of(opcode);
        return new Action(false) {
            @Override
            void finish(CodeBuilder out) {
                out.with(instruction);
            }

            @Override
            int size() {
                return 1;
            }
        };
    }

    /** A static method with no effect beyond its result. */
    public static Action function(String owner, String name, String descriptor) {
        return invoke(Opcode.INVOKESTATIC, owner, name, descriptor, false);
    }

    public static Action procedure(String owner, String name, String descriptor) {
        return invoke(Opcode.INVOKESTATIC, owner, name, descriptor, true);
    }

    public static Action virtual(String owner, String name, String descriptor, boolean hasEffect) {
        return invoke(Opcode.INVOKEVIRTUAL, owner, name, descriptor, hasEffect);
    }

    private static Action invoke(Opcode opcode, String owner, String name, String descriptor, boolean hasEffect) {
        ClassDesc ownerType = classNamed(owner);
        MethodTypeDesc type = MethodTypeDesc.ofDescriptor(descriptor);
        return new Pooled<MemberRefEntry>(hasEffect) {
            @Override
            MemberRefEntry enter(ConstantPoolBuilder pool) {
                return pool.methodRefEntry(ownerType, name, type);
            }

            @Override
            void finish(CodeBuilder out) {
                out.invoke(opcode, entry(out));
            }
        };
    }

    /** This action, with its result cast to a class. */
    public Action castTo(ClassDesc type) {
        Action call = this;
        return new Pooled<ClassEntry>(hasEffect) {
            @Override
            ClassEntry enter(ConstantPoolBuilder pool) {
                return pool.classEntry(type);
            }

            @Override
            void finish(CodeBuilder out) {
                call.finish(out);
                out.checkcast(entry(out));
            }
        };
    }

    /** This action, run for its effect, with the object that it yields thrown away. */
    public Action discarded() {
        Action call = this;
        return new Action(true) {
            @Override
            void finish(CodeBuilder out) {
                call.finish(out);
                out.pop();
            }
        };
    }

    /**
     * Marks code that is not expected to run. C2 makes an unresolved constant into a trap and compiles nothing past it,
     * so the path costs no registers and no compile time. Reaching it resolves the constant, and the method is compiled
     * again with all the paths in it that have the same reason.
     */
    static Action unexpected(Code.Surprise reason) {
        return new Action(true) {
            @Override
            void finish(CodeBuilder out) {
                out.ldc(out.constantPool().methodTypeEntry(out.constantPool().utf8Entry(reason.constant)))
                        .pop();
            }
        };
    }

    /** Reads or writes a long field of the object that is the first operand. */
    public static Action field(String owner, String name, boolean writes, boolean hasEffect) {
        ClassDesc ownerType = classNamed(owner);
        return new Action(hasEffect) {
            @Override
            void finish(CodeBuilder out) {
                out.fieldAccess(writes ? Opcode.PUTFIELD : Opcode.GETFIELD, ownerType, name, ConstantDescs.CD_long);
            }
        };
    }

    /** Casts {@link Value#HOST} in its place, for the rest of the method. */
    public static Action narrowHost(String owner) {
        return new Action(true) {
            @Override
            void finish(CodeBuilder out) {
                out.aload(Value.HOST.id()).checkcast(classNamed(owner)).astore(Value.HOST.id());
            }
        };
    }

    /** Takes a {@link Link}, the target and the return address, and yields the address reached. */
    public static final Action CALL_REGION = new Action(true) {
        @Override
        void emit(MethodWriter writer, CodeBuilder out, Value[] operands) {
            ClassDesc link = classNamed("dev/heterodyne/core/jvm/Link");
            ClassDesc piece = classNamed("dev/heterodyne/core/jvm/Piece");
            ClassDesc host = classNamed(Host.NAME);
            ClassDesc word = ConstantDescs.CD_long;
            ClassDesc number = ConstantDescs.CD_int;
            Label absent = out.newLabel();
            Label after = out.newLabel();
            writer.push(out, operands[0], operands[0], Value.HOST, operands[1], Value.ENTRY);
            out.invokevirtual(link, "regionAt", MethodTypeDesc.of(piece, host, word, number))
                    .dup()
                    .ifnull(absent);
            writer.push(out, Value.HOST, Value.of(0L), Value.ENTRY);
            out.iconst_1()
                    .iadd()
                    .invokevirtual(piece, "run", MethodTypeDesc.of(number, host, word, number))
                    .goto_(after);
            out.labelBinding(absent).pop().loadConstant(Link.NOT_RUN).labelBinding(after);
            writer.push(out, Value.HOST, operands[1], operands[2], Value.ENTRY);
            out.invokevirtual(link, "finish", MethodTypeDesc.of(word, number, host, word, word, number));
        }

        @Override
        void finish(CodeBuilder out) {}

        @Override
        int size() {
            return 48;
        }
    };

    /** Reads {@link Host#stop}. */
    public static final Action STOP_REQUEST = new Action(true) {
        @Override
        void finish(CodeBuilder out) {
            out.getfield(classNamed(Host.NAME), "stop", ConstantDescs.CD_boolean);
        }
    };

    /** Takes the two sides of a test, the value if it holds, and the value if not. */
    static Action choice(Test test) {
        return new Action(false) {
            @Override
            void emit(MethodWriter writer, CodeBuilder out, Value[] operands) {
                Label holds = out.newLabel();
                Label end = out.newLabel();
                writer.jumpIf(out, new Condition(test, operands[0], operands[1]), true, holds);
                writer.push(out, operands[3]);
                out.goto_(end).labelBinding(holds);
                writer.push(out, operands[2]);
                out.labelBinding(end);
            }

            @Override
            void finish(CodeBuilder out) {}

            @Override
            int size() {
                return 10;
            }
        };
    }
}
