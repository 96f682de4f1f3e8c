package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of a built-in. Reading an argument checks its type, because a user may declare an overload of a built-in's
 * name that no specification knows.
 */
final class Call {
    private final Emitter code;
    private final Signature signature;
    private final List<List<Instr>> arguments;
    /** The call itself, if this is its view with halves as floats. */
    private final @Nullable Call original;

    private int argumentsRead;

    Call(Emitter code, Signature signature, List<List<Instr>> arguments) {
        this(code, signature, arguments, null);
    }

    private Call(Emitter code, Signature signature, List<List<Instr>> arguments, @Nullable Call original) {
        this.original = original;
        this.code = code;
        this.signature = signature;
        this.arguments = arguments;
    }

    /** This call as a function of floats sees it: halves are widened as they are read, and rounded as they are stored. */
    Call withHalvesAsFloats() {
        return new Call(code, signature, arguments, this);
    }

    Emitter code() {
        return code;
    }

    String name() {
        return signature.name();
    }

    Parameter parameter(int index) throws CompileException {
        if (original != null) {
            return original.parameter(index);
        }
        require(index < arguments.size()
                && arguments.size() == signature.parameters().size());
        argumentsRead = Math.max(argumentsRead, index + 1);
        return signature.parameters().get(index);
    }

    /** The element type of the first parameter, which most built-ins are generic in. */
    Element element() {
        return signature.parameters().isEmpty()
                ? Element.OPAQUE
                : seen(signature.parameters().getFirst().element());
    }

    private Element seen(Element element) {
        return original != null && element == Element.HALF ? Element.FLOAT : element;
    }

    /** The lanes of the widest parameter. */
    int width() {
        int width = 1;
        for (Parameter parameter : signature.parameters()) {
            width = Math.max(width, parameter.lanes());
        }
        return width;
    }

    /** The lanes of a numeric argument, as they were passed. */
    List<Instr> lanes(int index) throws CompileException {
        Parameter parameter = parameter(index);
        Element element = parameter.element();
        List<Instr> lanes = arguments.get(index);
        require(!parameter.isPointer() && element != Element.OPAQUE);
        require(lanes.size() == parameter.lanes() && lanes.getFirst().type() == element.type());
        if (seen(element) == element) {
            return lanes;
        }
        List<Instr> floats = new ArrayList<>();
        for (Instr lane : lanes) {
            floats.add(code.convert(Op.HALF_TO_F, Type.F32, lane));
        }
        return floats;
    }

    /** The lanes of an argument that must have the given element type. */
    List<Instr> lanes(int index, Element element) throws CompileException {
        require(seen(parameter(index).element()) == element);
        return lanes(index);
    }

    /** One lane of an argument as it was passed. A scalar stands for every lane. */
    Instr lane(int index, int lane) throws CompileException {
        List<Instr> lanes = lanes(index);
        require(lanes.size() == 1 || lanes.size() == width());
        return lanes.get(lanes.size() == 1 ? 0 : lane);
    }

    /** One lane of an argument that must have the given element type, extended if that is narrow. */
    Instr lane(int index, int lane, Element element) throws CompileException {
        require(seen(parameter(index).element()) == element);
        return code.extend(lane(index, lane), element);
    }

    /** A scalar integer argument. */
    Instr integer(int index) throws CompileException {
        Parameter parameter = parameter(index);
        require(parameter.lanes() == 1 && parameter.element().isInteger());
        return code.extend(lanes(index).getFirst(), parameter.element());
    }

    Pointer pointer(int index) throws CompileException {
        Parameter parameter = parameter(index);
        Space space = parameter.space();
        if (space == null || parameter.element() == Element.OPAQUE) {
            throw mismatch();
        }
        Instr address = code.resize(arguments.get(index).getFirst(), space.addressType());
        return new Pointer(code, space, parameter.element().cell(), address);
    }

    Pointer pointer(int index, Element element) throws CompileException {
        require(seen(parameter(index).element()) == element);
        return pointer(index);
    }

    /** An argument of an enumerated type. */
    Instr enumerator(int index) throws CompileException {
        Parameter parameter = parameter(index);
        List<Instr> lanes = arguments.get(index);
        require(!parameter.isPointer() && lanes.size() == 1 && lanes.getFirst().type() == Type.I32);
        return lanes.getFirst();
    }

    int argumentCount() {
        return arguments.size();
    }

    /** An event, or a pointer to events. */
    List<Instr> opaque(int index) throws CompileException {
        require(parameter(index).element() == Element.OPAQUE);
        return arguments.get(index);
    }

    void requireAllRead() throws CompileException {
        require(argumentsRead == arguments.size());
    }

    void require(boolean condition) throws CompileException {
        if (!condition) {
            throw mismatch();
        }
    }

    private CompileException mismatch() {
        return new CompileException("the built-in function '" + name() + "' does not take these argument types");
    }
}
