package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Node;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.plan.Plan;
import dev.heterodyne.core.plan.Shape;
import dev.heterodyne.core.plan.Shapes;
import dev.heterodyne.core.simd.Element;
import dev.heterodyne.core.simd.Lanes;
import dev.heterodyne.core.simd.VectorForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the parts of one translation share: the code so far, the lanes now running, and the value of each instruction. */
final class Context {
    final Plan plan;
    final Shapes shapes;
    final Code code;
    final Lanes lanes;
    final ScalarLowering scalars;
    final List<Long> lookUps = new ArrayList<>();

    /** The lanes that run the current block, as bits. There is always at least one. */
    Value active;

    private final Node prologue;
    private final @Nullable Value[] firstLanes;
    private final Value[] @Nullable [] parts;
    private final @Nullable Condition[] conditions;
    private final BitSet used = new BitSet();
    private final Map<Long, Value> frameReads = new HashMap<>();

    /** Linear values that the current block has spread over vectors. */
    private final Map<Instr, Value[]> spread = new HashMap<>();

    Context(Plan plan) {
        this.plan = plan;
        shapes = plan.shapes();
        code = new Code(Frame.extent(plan.subject().layout().extents().size()));
        lanes = new Lanes(code, plan.geometry().lanes());
        scalars = new ScalarLowering(code);
        active = Value.of(lanes.all());
        prologue = code.current();
        int limit = plan.subject().function().instrLimit();
        firstLanes = new Value[limit];
        parts = new Value[limit][];
        conditions = new Condition[limit];
        for (Block block : plan.subject().schedule().order()) {
            noteUses(block.phis());
            noteUses(block.body());
        }
    }

    private void noteUses(List<Instr> users) {
        for (Instr user : users) {
            for (int i = 0; i < user.argCount(); i++) {
                used.set(user.arg(i).id());
            }
        }
    }

    boolean isUsed(Instr value) {
        return used.get(value.id());
    }

    static Scalar formOf(Type type) {
        return switch (type) {
            case VOID, I1, I32 -> Scalar.INT;
            case I64 -> Scalar.LONG;
            case F32 -> Scalar.FLOAT;
            case F64 -> Scalar.DOUBLE;
        };
    }

    boolean allActive() {
        return active.is(lanes.all());
    }

    /** Goes to the code that runs once for each block of work-items, and returns the node to resume afterwards. */
    Node enterPrologue() {
        Node here = code.current();
        code.resume(prologue);
        return here;
    }

    /** A word of the frame that does not change while the code runs. */
    Value fixedWord(Scalar form, long offset) {
        Value word = frameReads.get(offset);
        if (word == null) {
            Node here = enterPrologue();
            word = form.load(code, code.inFrame(offset));
            code.resume(here);
            frameReads.put(offset, word);
        }
        return word;
    }

    void define(Instr instr, Value firstLane) {
        firstLanes[instr.id()] = firstLane;
    }

    /** Gives a value that may not be linear its parts; one that is, its first lane as the only part. */
    void define(Instr instr, Value[] value) {
        if (shapes.of(instr).linear()) {
            define(instr, value[0]);
        } else {
            parts[instr.id()] = value;
        }
    }

    void define(Instr instr, Condition condition) {
        conditions[instr.id()] = condition;
        define(instr, code.choose(condition, Value.of(1), Value.of(0)));
    }

    /** The first lane of a linear value. */
    Value scalar(Instr value) {
        return value.isConstant()
                ? formOf(value.type()).constant(value.immediate())
                : Objects.requireNonNull(firstLanes[value.id()]);
    }

    /** A uniform I1 as a test. */
    Condition condition(Instr value) {
        Condition known = value.isConstant() ? null : conditions[value.id()];
        return known == null ? Condition.nonZero(scalar(value)) : known;
    }

    /** All lanes of a value, whatever its shape. */
    Value[] vector(Instr value) {
        Shape shape = shapes.of(value);
        if (!shape.linear()) {
            return Objects.requireNonNull(parts[value.id()]);
        }
        Value[] known = spread.get(value);
        if (known == null) {
            known = value.type() == Type.I1
                    ? new Value[] {code.choose(condition(value), Value.of(lanes.all()), Value.of(0L))}
                    : lanes.ramp(Element.of(value.type()), scalars.bitsOf(scalar(value)), shape.stride());
            spread.put(value, known);
        }
        return known;
    }

    /** An I1 as the bits of its lanes. */
    Value bits(Instr value) {
        return lanes.bitsOf(vector(value));
    }

    /** Called where code that was just written may not have run, or where its vectors are not worth keeping. */
    void forgetSpread() {
        if (!spread.isEmpty()) {
            spread.clear();
        }
    }

    /** New variables for a value of a type: one for a linear value or an I1, else one for each part. */
    Value[] newVariables(Type type, boolean linear) {
        if (linear || type == Type.I1) {
            return new Value[] {code.variable(linear ? formOf(type) : Scalar.LONG)};
        }
        VectorForm form = lanes.formOf(Element.of(type));
        Value[] variables = lanes.newParts(form);
        for (int i = 0; i < variables.length; i++) {
            variables[i] = code.variable(form);
        }
        return variables;
    }

    void set(Value[] variables, Value[] value) {
        for (int i = 0; i < variables.length; i++) {
            code.set(variables[i], value[i]);
        }
    }

    /** The number of the lowest lane that is running, as an int. */
    Value firstActive() {
        return code.trailingZeros(active);
    }

    Value lastActive() {
        return allActive()
                ? Value.of(lanes.count() - 1)
                : code.subtract(Value.of(Long.SIZE - 1), code.narrow(scalars.compute(Op.CLZ, Type.I64, active)));
    }
}
