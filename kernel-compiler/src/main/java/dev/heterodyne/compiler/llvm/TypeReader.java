package dev.heterodyne.compiler.llvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the types of one module. A named structure is read when first needed. */
final class TypeReader {
    /** How deep types and constants may nest. Whatever walks them may therefore recurse. */
    static final int MAX_NESTING = 100;

    private final byte[] text;
    private final Map<String, Integer> definitions = new HashMap<>();
    private final Map<String, LlvmType> known = new HashMap<>();

    /** Whether the module is of plain C, for i386. Its pointers are mere integers of 32 bits. */
    boolean plain;

    TypeReader(byte[] text) {
        this.text = text;
    }

    void define(String name, int position) {
        definitions.put(name, position);
    }

    /** Skips the keywords and attributes that come before a type. */
    static void skipToType(Cursor in) {
        while (in.atLetter()) {
            int start = in.position();
            String word = in.word();
            if (isTypeWord(word)) {
                in.moveTo(start);
                return;
            }
            in.skipParentheses();
            if (in.atDigit()) {
                in.number();
            }
        }
    }

    private static boolean isTypeWord(String word) {
        return switch (word) {
            case "void", "half", "float", "double", "ptr", "target", "metadata", "token", "bfloat", "fp128" -> true;
            default -> isIntegerWord(word);
        };
    }

    /** Later releases have byte types, b8 and so on, which are integers to us. */
    private static boolean isIntegerWord(String word) {
        char first = word.charAt(0);
        return (first == 'i' || first == 'b') && word.length() > 1 && word.charAt(1) >= '1' && word.charAt(1) <= '9';
    }

    /** Reads a type. That of a function reads as its result. */
    LlvmType read(Cursor in) {
        return read(in, 0);
    }

    private LlvmType read(Cursor in, int depth) {
        checkNesting(depth);
        LlvmType type = base(in, depth);
        checkNesting(type.depth());
        while (true) {
            if (in.accept('*')) {
                type = plain ? LlvmType.PLAIN_POINTER : LlvmType.PRIVATE_POINTER;
            } else if (in.accept("addrspace")) {
                type = LlvmType.pointer(addressSpace(in));
                in.accept('*');
            } else if (in.peek() == '(') {
                in.skipParentheses();
            } else {
                return type;
            }
        }
    }

    static void checkNesting(int depth) {
        if (depth > MAX_NESTING) {
            throw new Refusal("a type or a constant is nested more than " + MAX_NESTING + " deep");
        }
    }

    static int addressSpace(Cursor in) {
        in.expect('(');
        int space = in.count();
        in.expect(')');
        return space;
    }

    private LlvmType base(Cursor in, int depth) {
        if (in.accept('%')) {
            String name = in.name();
            // What a pointer points to is of no use, and may be the structure that is being read.
            int after = in.position();
            boolean pointee = in.accept('*') || in.accept("addrspace");
            in.moveTo(after);
            return pointee ? LlvmType.VOID : named(name, in, depth);
        } else if (in.accept('{')) {
            return LlvmType.struct(fields(in, depth), false);
        } else if (in.accept('[')) {
            long count = in.number();
            in.expect('x');
            LlvmType element = read(in, depth + 1);
            in.expect(']');
            return LlvmType.array(count, element);
        } else if (in.accept('<')) {
            LlvmType type = in.accept('{') ? LlvmType.struct(fields(in, depth), true) : vector(in, depth);
            in.expect('>');
            return type;
        }
        LlvmType scalar = keyword(in);
        return !plain ? scalar : scalar.isPointer() ? LlvmType.PLAIN_POINTER : scalar.wordAligned();
    }

    private LlvmType vector(Cursor in, int depth) {
        int count = in.count();
        in.expect('x');
        return LlvmType.vector(count, read(in, depth + 1));
    }

    private static LlvmType keyword(Cursor in) {
        String word = in.word();
        return switch (word) {
            case "i32" -> LlvmType.INT;
            case "i64" -> LlvmType.LONG;
            case "i1" -> LlvmType.BOOLEAN;
            case "float" -> LlvmType.FLOAT;
            case "double" -> LlvmType.DOUBLE;
            case "half" -> LlvmType.HALF;
            case "ptr" -> LlvmType.PRIVATE_POINTER;
            case "void", "opaque", "metadata", "token" -> LlvmType.VOID;
            case "target" -> {
                // An event, an image or a sampler: a handle of the size of a pointer.
                in.skipParentheses();
                yield LlvmType.LONG;
            }
            default -> {
                if (!isIntegerWord(word)) {
                    throw new Refusal("the type " + word + " is not supported");
                }
                in.moveTo(in.position() - word.length() + 1);
                yield LlvmType.integer(in.count());
            }
        };
    }

    private List<LlvmType> fields(Cursor in, int depth) {
        List<LlvmType> fields = new ArrayList<>();
        while (!in.accept('}')) {
            fields.add(read(in, depth + 1));
            in.accept(',');
        }
        return fields;
    }

    private LlvmType named(String name, Cursor use, int depth) {
        LlvmType type = known.get(name);
        if (type == null) {
            Integer position = definitions.get(name);
            if (position == null) {
                throw use.error("the type " + name + " is not defined");
            }
            checkNesting(depth);
            Cursor in = new Cursor(text, position);
            if (in.peek() == '%') {
                throw in.error("a named type is not a structure");
            }
            type = base(in, depth);
            known.put(name, type);
        }
        return type;
    }
}
