package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.llvm.Body;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Metadata;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Lays out a kernel's kernarg block, and describes the kernel to the host. */
final class KernelArguments {
    static final int PRINTF_BUFFER = 3;

    private static final List<String> HIDDEN = List.of(
            "__global_offset_0",
            "__global_offset_1",
            "__global_offset_2",
            "__printf_buffer",
            "__vqueue_pointer",
            "__aqlwrap_pointer");
    private static final int MAX_BYTES = 1 << 20;

    private final Symbol kernel;
    private final Body body;
    private final Metadata metadata;
    private final Function function;
    private final List<KernelSignature.Argument> arguments = new ArrayList<>();
    private long end = KernelSignature.HIDDEN_BYTES;

    /** Gives a new function its kernarg variables. */
    KernelArguments(Symbol kernel, Function function) {
        this.kernel = kernel;
        this.function = function;
        body = kernel.body();
        metadata = kernel.module().metadata();
        for (String name : HIDDEN) {
            function.variables().add(new Variable(name, Space.KERNARG, Long.BYTES, Long.BYTES));
        }
        function.variables().get(PRINTF_BUFFER).setPointee(Space.GLOBAL);
        List<String> names = strings("kernel_arg_name");
        List<String> typeNames = strings("kernel_arg_type");
        List<String> baseTypes = strings("kernel_arg_base_type");
        List<String> qualifiers = strings("kernel_arg_type_qual");
        for (int i = 0; i < body.parameters().size(); i++) {
            String base = baseTypes.get(i);
            if (base.startsWith("image")
                    && !strings("kernel_arg_access_qual").get(i).equals("none")) {
                throw new Refusal(
                        "argument '" + names.get(i) + "' is of type " + base + ", but images are not supported");
            }
            String qualifier = qualifiers.get(i);
            if (qualifier.contains("pipe")) {
                qualifier = "pipe " + strings("kernel_arg_access_qual").get(i);
            }
            add(body.parameters().get(i), names.get(i), typeNames.get(i), qualifier, base.equals("sampler_t"));
        }
    }

    private List<String> strings(String attachment) {
        Integer number = body.attachments().get(attachment);
        if (number == null) {
            throw new Refusal("clang did not give the " + attachment + " of kernel " + kernel.name());
        }
        return metadata.strings(number);
    }

    private void add(Body.Parameter parameter, String name, String typeName, String qualifiers, boolean sampler) {
        LlvmType type =
                parameter.isByValue() ? parameter.byValue() : parameter.value().type();
        KernelSignature.Kind kind = sampler ? KernelSignature.Kind.VALUE : kindOf(type);
        kind = qualifiers.contains("pipe") ? KernelSignature.Kind.PIPE : kind;
        boolean local = kind == KernelSignature.Kind.LOCAL;
        long size = local ? Integer.BYTES : type.size();
        int alignment = local ? Integer.BYTES : parameter.isByValue() ? parameter.alignment() : type.alignment();
        long offset = LlvmType.alignUp(end, alignment);
        end = offset + size;
        if (end > MAX_BYTES) {
            throw new Refusal("the arguments of " + kernel.name() + " take more than " + MAX_BYTES + " bytes");
        }
        boolean nameIsTaken = name.isEmpty() || HIDDEN.contains(name);
        Variable variable =
                new Variable(nameIsTaken ? "argument." + arguments.size() : name, Space.KERNARG, size, alignment);
        if (kind != KernelSignature.Kind.VALUE) {
            variable.setPointee(local ? Space.GROUP : Space.GLOBAL);
        }
        function.variables().add(variable);
        arguments.add(new KernelSignature.Argument(name, typeName, qualifiers, kind, (int) offset, (int) size));
    }

    private static KernelSignature.Kind kindOf(LlvmType type) {
        if (!type.isPointer()) {
            return KernelSignature.Kind.VALUE;
        }
        return switch (type.addressSpace()) {
            case Pointers.GLOBAL -> KernelSignature.Kind.GLOBAL;
            case Pointers.CONSTANT -> KernelSignature.Kind.CONSTANT;
            case Pointers.LOCAL -> KernelSignature.Kind.LOCAL;
            default -> throw new Refusal("a kernel's pointers must be global, constant or local");
        };
    }

    /** The variable of one of the user's arguments. */
    Variable variable(int index) {
        return function.variables().get(HIDDEN.size() + index);
    }

    KernelSignature signature(boolean prints) {
        List<String> attributes = new ArrayList<>();
        List<Integer> required = sizes("reqd_work_group_size", attributes);
        sizes("work_group_size_hint", attributes);
        Integer hint = body.attachments().get("vec_type_hint");
        if (hint != null) {
            List<Value> values = metadata.values(hint);
            String type = typeName(values.get(0).type(), ProgramData.number(values.get(1)) != 0);
            attributes.add("vec_type_hint(" + type + ")");
        }
        return new KernelSignature(
                kernel.name(), List.copyOf(arguments), required, String.join(" ", attributes), prints);
    }

    /** The three sizes of an attribute, which is added to the list; or none. */
    private List<Integer> sizes(String attribute, List<String> attributes) {
        Integer number = body.attachments().get(attribute);
        if (number == null) {
            return List.of();
        }
        List<Integer> sizes = new ArrayList<>();
        for (Value value : metadata.values(number)) {
            sizes.add((int) ProgramData.number(value));
        }
        attributes.add(attribute + "(" + sizes.get(0) + "," + sizes.get(1) + "," + sizes.get(2) + ")");
        return List.copyOf(sizes);
    }

    private static String typeName(LlvmType type, boolean signed) {
        int bits = type.scalar().bits();
        String element = type.scalar().kind() == LlvmType.Kind.FLOAT
                ? (bits == 64 ? "double" : bits == 32 ? "float" : "half")
                : (signed ? "" : "u") + (bits == 64 ? "long" : bits == 32 ? "int" : bits == 16 ? "short" : "char");
        return type.isVector() ? element + type.count() : element;
    }
}
