package dev.heterodyne.core.jvm;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.constantpool.ConstantPoolBuilder;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.InterfaceMethodRefEntry;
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
    private final Map<Value, FieldRefEntry> entries = new HashMap<>();

    ObjectFields(ClassDesc owner) {
        this.owner = owner;
    }

    void push(CodeBuilder out, Value value) {
        if (value == Value.NULL) {
            out.aconst_null();
            return;
        }
        out.getstatic(entryOf(out.constantPool(), value));
    }

    private FieldRefEntry entryOf(ConstantPoolBuilder pool, Value value) {
        FieldRefEntry entry = entries.get(value);
        if (entry == null) {
            entry = pool.fieldRefEntry(
                    pool.classEntry(owner),
                    pool.nameAndTypeEntry(pool.utf8Entry("o" + values.size()), pool.utf8Entry(value.descriptor)));
            entries.put(value, entry);
            values.add(value);
        }
        return entry;
    }

    List<Object> classData() {
        List<Object> data = new ArrayList<>();
        for (Value value : values) {
            data.add(Objects.requireNonNull(value.object));
        }
        return data;
    }

    void declare(ClassBuilder type) {
        for (Value value : values) {
            FieldRefEntry entry = entryOf(type.constantPool(), value);
            type.withField(entry.name(), entry.type(), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
        }
        type.withMethodBody(ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void, ClassFile.ACC_STATIC, this::fill);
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
        InterfaceMethodRefEntry get = out.constantPool()
                .interfaceMethodRefEntry(ConstantDescs.CD_List, "get", MethodTypeDesc.of(object, ConstantDescs.CD_int));
        for (int i = 0; i < values.size(); i++) {
            FieldRefEntry entry = entryOf(out.constantPool(), values.get(i));
            out.dup()
                    .loadConstant(i)
                    .invokeinterface(get)
                    .checkcast(entry.typeSymbol())
                    .putstatic(entry);
        }
        out.pop().return_();
    }
}
