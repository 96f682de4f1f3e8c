package dev.heterodyne.compiler.clang;

import java.util.List;

/** Declares the functions that load and store halves. They are core OpenCL, but clang 14 ties them to cl_khr_fp16. */
final class HalfDeclarations {
    private static final List<String> LENGTHS = List.of("", "2", "3", "4", "8", "16");
    private static final List<String> ROUNDINGS = List.of("", "_rte", "_rtz", "_rtp", "_rtn");
    private static final List<String> WRITABLE = List.of("__global", "__local", "__private");
    private static final List<String> READABLE = List.of("__global", "__local", "__private", "__constant");

    private HalfDeclarations() {}

    static String text() {
        StringBuilder text = new StringBuilder();
        for (String length : LENGTHS) {
            for (String stem : List.of("_half" + length, "a_half" + length)) {
                for (String space : READABLE) {
                    text.append("__attribute__((__overloadable__, __pure__)) float" + length + " vload" + stem);
                    text.append("(size_t, const " + space + " half *);\n");
                }
                for (String rounding : ROUNDINGS) {
                    declareStores(text, "vstore" + stem + rounding, "float" + length);
                    declareStores(text, "vstore" + stem + rounding, "double" + length);
                }
            }
        }
        return text.toString();
    }

    private static void declareStores(StringBuilder text, String name, String type) {
        for (String space : WRITABLE) {
            text.append("__attribute__((__overloadable__)) void " + name + "(" + type + ", size_t, " + space
                    + " half *);\n");
        }
    }
}
