package dev.heterodyne.core.simd;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import jdk.internal.vm.vector.VectorSupport;
import jdk.internal.vm.vector.VectorSupport.VectorPayload;
import org.jspecify.annotations.Nullable;

/** The objects that stand for vectors outside code compiled by C2, laid out as HotSpot makes them on leaving it. */
final class Boxes {
    private static final long PAYLOAD = UNSAFE.objectFieldOffset(VectorPayload.class, "payload");

    private Boxes() {}

    /** HotSpot finds a box's element type and length in two static fields of these names. */
    static Class<?> define(ClassDesc name, Element element, int lanes, boolean isMask) {
        Class<?> parent = isMask ? VectorSupport.VectorMask.class : VectorSupport.Vector.class;
        byte[] bytes = ClassFile.of().build(name, type -> {
            type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL).withSuperclass(ClassDesc.of(parent.getName()));
            type.withField("ETYPE", ConstantDescs.CD_Class, ClassFile.ACC_STATIC);
            type.withField("VLENGTH", ConstantDescs.CD_int, ClassFile.ACC_STATIC);
        });
        try {
            Class<?> box = MethodHandles.lookup().defineClass(bytes);
            UNSAFE.ensureClassInitialized(box);
            UNSAFE.putReference(box, UNSAFE.staticFieldOffset(box.getDeclaredField("ETYPE")), element.primitive);
            UNSAFE.putInt(box, UNSAFE.staticFieldOffset(box.getDeclaredField("VLENGTH")), lanes);
            return box;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot define " + name, e);
        }
    }

    /** The bits of each lane, sign-extended. A mask's lanes are 0 or 1. */
    static long[] open(VectorForm form, VectorPayload box) {
        Object array = UNSAFE.getReference(VectorSupport.maybeRebox(box), PAYLOAD);
        int size = laneBytes(form);
        long base = UNSAFE.arrayBaseOffset(array.getClass());
        long[] lanes = new long[form.lanes];
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = read(array, base + (long) i * size, size);
        }
        return lanes;
    }

    static VectorPayload close(VectorForm form, long[] lanes) {
        Object array = Array.newInstance(form.isMask ? boolean.class : form.element.primitive, form.lanes);
        int size = laneBytes(form);
        long base = UNSAFE.arrayBaseOffset(array.getClass());
        for (int i = 0; i < form.lanes; i++) {
            write(array, base + (long) i * size, size, lanes[i]);
        }
        try {
            Object box = UNSAFE.allocateInstance(form.box);
            UNSAFE.putReference(box, PAYLOAD, array);
            UNSAFE.storeFence();
            return (VectorPayload) box;
        } catch (InstantiationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int laneBytes(VectorForm form) {
        return form.isMask ? 1 : form.element.bytes;
    }

    static long read(@Nullable Object base, long offset, int size) {
        return switch (size) {
            case 1 -> UNSAFE.getByte(base, offset);
            case 2 -> UNSAFE.getShort(base, offset);
            case 4 -> UNSAFE.getInt(base, offset);
            default -> UNSAFE.getLong(base, offset);
        };
    }

    static void write(@Nullable Object base, long offset, int size, long bits) {
        switch (size) {
            case 1 -> UNSAFE.putByte(base, offset, (byte) bits);
            case 2 -> UNSAFE.putShort(base, offset, (short) bits);
            case 4 -> UNSAFE.putInt(base, offset, (int) bits);
            default -> UNSAFE.putLong(base, offset, bits);
        }
    }
}
