package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.image.ImageArguments;
import dev.heterodyne.compiler.image.ImageField;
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
    static final int DEVICE_QUEUES = 4;
    static final int OUTBOX = 5;

    private static final List<String> HIDDEN = List.of(
            "__global_offset_0",
            "__global_offset_1",
            "__global_offset_2",
            "__printf_buffer",
            "__vqueue_pointer",
            "__aqlwrap_pointer");
    /** Clang gives it to the kernels of OpenCL C 1.x, and under -cl-uniform-work-group-size. */
    private static final String UNIFORM = "\"uniform-work-group-size\"=\"true\"";

    private static final int MAX_BYTES = 1 << 20;

    private final Symbol kernel;
    private final Body body;
    private final Metadata metadata;
    private final Function function;
    private final List<KernelSignature.Argument> arguments = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private long end = KernelSignature.HIDDEN_BYTES;

    /** Gives a new function its kernarg variables. */
    KernelArguments(Symbol kernel, Function function) {
        this.kernel = kernel;
        this.function = function;
        body = kernel.body();
        metadata = kernel.module().metadata();
        addHidden(function);
        List<String> names = strings("kernel_arg_name");
        List<String> typeNames = strings("kernel_arg_type");
        List<String> baseTypes = strings("kernel_arg_base_type");
        List<String> qualifiers = strings("kernel_arg_type_qual");
        List<String> accesses = strings("kernel_arg_access_qual");
        for (int i = 0; i < body.parameters().size(); i++) {
            String base = baseTypes.get(i);
            Body.Parameter parameter = body.parameters().get(i);
            String access = accesses.get(i);
            if (qualifiers.get(i).contains("pipe")) {
                add(parameter, names.get(i), typeNames.get(i), "pipe " + access, KernelSignature.Kind.PIPE);
            } else if (base.startsWith("image") && !access.equals("none")) {
                String declared = access + " " + base.substring(0, base.lastIndexOf('_'));
                add(parameter, names.get(i), typeNames.get(i), declared, KernelSignature.Kind.IMAGE);
            } else if (base.equals("queue_t")) {
                add(parameter, names.get(i), typeNames.get(i), qualifiers.get(i), KernelSignature.Kind.QUEUE);
            } else {
                KernelSignature.Kind kind = base.equals("sampler_t") ? KernelSignature.Kind.SAMPLER : kindOf(parameter);
                add(parameter, names.get(i), typeNames.get(i), qualifiers.get(i), kind);
            }
        }
    }

    /** Every kernel starts with these, also that of a block. */
    static void addHidden(Function function) {
        for (String name : HIDDEN) {
            function.variables().add(new Variable(name, Space.KERNARG, Long.BYTES, Long.BYTES));
        }
        for (int pointer = PRINTF_BUFFER; pointer <= OUTBOX; pointer++) {
            function.variables().get(pointer).setPointee(Space.GLOBAL);
        }
    }

    private List<String> strings(String attachment) {
        Integer number = body.attachments().get(attachment);
        if (number == null) {
            throw new Refusal("clang did not give the " + attachment + " of kernel " + kernel.name());
        }
        return metadata.strings(number);
    }

    private void add(
            Body.Parameter parameter, String name, String typeName, String qualifiers, KernelSignature.Kind kind) {
        LlvmType type =
                parameter.isByValue() ? parameter.byValue() : parameter.value().type();
        boolean image = kind == KernelSignature.Kind.IMAGE;
        boolean local = kind == KernelSignature.Kind.LOCAL;
        long size = local ? Integer.BYTES : type.size();
        int alignment = local ? Integer.BYTES : parameter.isByValue() ? parameter.alignment() : type.alignment();
        long offset = LlvmType.alignUp(end, alignment);
        end = offset + (image ? ImageField.ARGUMENT_BYTES : size);
        if (end > MAX_BYTES) {
            throw new Refusal("the arguments of " + kernel.name() + " take more than " + MAX_BYTES + " bytes");
        }
        boolean nameIsTaken = name.isEmpty() || HIDDEN.contains(name);
        Variable variable =
                new Variable(nameIsTaken ? "argument." + arguments.size() : name, Space.KERNARG, size, alignment);
        if (kind != KernelSignature.Kind.VALUE
                && kind != KernelSignature.Kind.SAMPLER
                && kind != KernelSignature.Kind.QUEUE) {
            variable.setPointee(local ? Space.GROUP : Space.GLOBAL);
        }
        variables.add(variable);
        function.variables().add(variable);
        if (image) {
            function.variables().addAll(ImageArguments.fieldsOf(variable));
        }
        arguments.add(
                new KernelSignature.Argument(name, typeName, qualifiers, kind, (int) offset, (int) (end - offset)));
    }

    private static KernelSignature.Kind kindOf(Body.Parameter parameter) {
        LlvmType type = parameter.value().type();
        if (parameter.isByValue() || !type.isPointer()) {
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
        return variables.get(index);
    }

    KernelSignature signature(boolean prints) {
        List<String> attributes = new ArrayList<>();
        List<Integer> required = sizes("reqd_work_group_size", attributes);
        sizes("work_group_size_hint", attributes);
        Integer hint = body.attachments().get("vec_type_hint");
        if (hint != null) {
            List<Value> values = metadata.values(hint);
            String type = typeName(values.get(0).type(), Initializers.number(values.get(1)) != 0);
            attributes.add("vec_type_hint(" + type + ")");
        }
        return new KernelSignature(
                kernel.name(),
                List.copyOf(arguments),
                required,
                String.join(" ", attributes),
                prints,
                !kernel.hasAttribute(UNIFORM));
    }

    /** The three sizes of an attribute, which is added to the list; or none. */
    private List<Integer> sizes(String attribute, List<String> attributes) {
        Integer number = body.attachments().get(attribute);
        if (number == null) {
            return List.of();
        }
        List<Integer> sizes = new ArrayList<>();
        for (Value value : metadata.values(number)) {
            sizes.add((int) Initializers.number(value));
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
