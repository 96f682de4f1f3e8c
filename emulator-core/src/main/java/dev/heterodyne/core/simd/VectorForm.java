package dev.heterodyne.core.simd;

import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Form;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Value;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.Map;

/** One hardware vector, or the mask of one. */
public final class VectorForm implements Form {
    private static final String CLASS = "Ljava/lang/Class;";
    private static final Map<Integer, VectorForm> FORMS = new HashMap<>();

    /** Tells it from any other form, in 16 bits. */
    final int key;

    final Element element;
    final int lanes;
    final boolean isMask;
    final ClassDesc name;
    final Class<?> box;

    /** The three constants by which an intrinsic knows the form. */
    final Value boxClass;

    final Value elementClass;
    final Value length;

    private VectorForm(int key, Element element, int lanes, boolean isMask) {
        this.key = key;
        this.element = element;
        this.lanes = lanes;
        this.isMask = isMask;
        name = ClassDesc.of("dev.heterodyne.core.simd." + (isMask ? "MaskOf" : "VectorOf") + lanes + element);
        box = Boxes.define(name, element, lanes, isMask);
        boxClass = Value.object(box, CLASS);
        elementClass = Value.object(element.primitive, CLASS);
        length = Value.of(lanes);
    }

    public static VectorForm of(Element element, int lanes) {
        return find(element, lanes, false);
    }

    public static VectorForm of(Value vector) {
        return (VectorForm) vector.form();
    }

    private static synchronized VectorForm find(Element element, int lanes, boolean isMask) {
        int key = (lanes << 8) | (element.bytes << 4) | (element.type.isFloat() ? 2 : 0) | (isMask ? 1 : 0);
        VectorForm form = FORMS.get(key);
        if (form == null) {
            form = new VectorForm(key, element, lanes, isMask);
            FORMS.put(key, form);
        }
        return form;
    }

    public Element element() {
        return element;
    }

    public int lanes() {
        return lanes;
    }

    /** Integers and floats of one width share their masks. */
    public VectorForm mask() {
        return find(element.integral(), lanes, true);
    }

    public VectorForm with(Element other) {
        return of(other, lanes);
    }

    @Override
    public TypeKind kind() {
        return TypeKind.REFERENCE;
    }

    @Override
    public int bytes() {
        return isMask ? Long.BYTES : lanes * element.bytes;
    }

    @Override
    public Value load(Code code, Value address) {
        Vectors vectors = new Vectors(code);
        return isMask ? vectors.maskFrom(this, Scalar.LONG.load(code, address)) : vectors.load(this, address);
    }

    @Override
    public void store(Code code, Value address, Value value) {
        Vectors vectors = new Vectors(code);
        if (isMask) {
            Scalar.LONG.store(code, address, vectors.bitsOf(value));
        } else {
            vectors.store(address, value);
        }
    }

    @Override
    public Value filler(Code code) {
        Vectors vectors = new Vectors(code);
        return isMask ? vectors.maskFrom(this, Value.of(0L)) : vectors.broadcast(this, Value.of(0L));
    }
}
