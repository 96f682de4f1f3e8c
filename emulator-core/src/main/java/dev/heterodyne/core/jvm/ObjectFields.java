package dev.heterodyne.core.jvm;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The objects that one generated class names. They arrive as its class data and stay in static final fields. */
final class ObjectFields {
    private final ClassDesc owner;
    private final List<Value> values = new ArrayList<>();
    private final Map<Value, Integer> numbers = new HashMap<>();

    ObjectFields(ClassDesc owner) {
        this.owner = owner;
    }

    void push(CodeBuilder out, Value value) {
        if (value == Value.NULL) {
            out.aconst_null();
            return;
        }
        Integer number = numbers.get(value);
        if (number == null) {
            number = values.size();
            numbers.put(value, number);
            values.add(value);
        }
        out.getstatic(owner, "o" + number, ClassDesc.ofDescriptor(value.descriptor));
    }

    List<Object> classData() {
        List<Object> data = new ArrayList<>();
        for (Value value : values) {
            data.add(Objects.requireNonNull(value.object));
        }
        return data;
    }

    void declare(ClassBuilder type) {
        for (int i = 0; i < values.size(); i++) {
            type.withField("o" + i, typeOf(i), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
        }
        type.withMethodBody(ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void, ClassFile.ACC_STATIC, this::fill);
    }

    private ClassDesc typeOf(int number) {
        return ClassDesc.ofDescriptor(values.get(number).descriptor);
    }

    private void fill(CodeBuilder out) {
        ClassDesc handles = ConstantDescs.CD_MethodHandles;
        ClassDesc lookup = ConstantDescs.CD_MethodHandles_Lookup;
        ClassDesc object = ConstantDescs.CD_Object;
        out.invokestatic(handles, "lookup", MethodTypeDesc.of(lookup))
                .loadConstant(ConstantDescs.DEFAULT_NAME)
                .loadConstant(ConstantDescs.CD_List)
                .invokestatic(
                        handles,
                        "classData",
                        MethodTypeDesc.of(object, lookup, ConstantDescs.CD_String, ConstantDescs.CD_Class))
                .checkcast(ConstantDescs.CD_List);
        for (int i = 0; i < values.size(); i++) {
            out.dup()
                    .loadConstant(i)
                    .invokeinterface(ConstantDescs.CD_List, "get", MethodTypeDesc.of(object, ConstantDescs.CD_int))
                    .checkcast(typeOf(i))
                    .putstatic(owner, "o" + i, typeOf(i));
        }
        out.pop().return_();
    }
}
