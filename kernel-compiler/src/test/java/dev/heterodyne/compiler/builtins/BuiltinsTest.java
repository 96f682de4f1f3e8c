package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.library.DeviceLibrary;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Space;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltinsTest {
    private static final Pattern FIELD = Pattern.compile("\"(mangledName|qualType)\": \"(.*)\"");
    private static final Pattern TYPE = Pattern.compile("\\b(u?(?:char|short|int|long)|float|double|half)(\\d*)\\b");

    /** Clang's header is the independent list of what exists, how it is mangled, and what it returns. */
    @Test
    void lowersEveryFunctionThatClangDeclares() throws Exception {
        Map<String, String> prototypes = declaredByClang();
        assertThat(prototypes).hasSizeGreaterThan(9000);
        DeviceLibrary library = new DeviceLibrary();
        for (Map.Entry<String, String> entry : prototypes.entrySet()) {
            String symbol = entry.getKey();
            String[] types = entry.getValue()
                    .replace("unsigned ", "u")
                    .replace("size_t", "ulong")
                    .replace("cl_mem_fence_flags", "uint")
                    .split("[(,)]");
            List<Parameter> expected = Arrays.stream(types)
                    .skip(1)
                    .filter(type -> !type.equals("void"))
                    .map(BuiltinsTest::parse)
                    .toList();
            assertThat(Demangler.demangle(symbol).parameters()).as(symbol).isEqualTo(expected);

            TestKernel kernel = new TestKernel();
            List<List<Instr>> arguments =
                    expected.stream().map(type -> zeros(kernel.builder, type)).toList();
            if (library.find(symbol) != null) {
                continue;
            }
            List<Instr> result = types[0].startsWith("void") ? List.of() : zeros(kernel.builder, parse(types[0]));
            assertThat(kernel.call(symbol, arguments).stream().map(Instr::type).toList())
                    .as(symbol)
                    .isEqualTo(result.stream().map(Instr::type).toList());
            kernel.finish();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "main",
                "_Z",
                "_Z99999999999999abs",
                "_Z3fooi",
                "_Z3absf",
                "_Z3sini",
                "_Z3absS_",
                "_Z3absDv5_i",
                "_Z3absPPi",
                "_Z3absSZZZZZZZZZZZZZZZ_",
                "_Z11convert_fooi",
                "_Z17convert_float_sati",
                "_Z6vload5mPf"
            })
    void leavesOtherFunctionsAlone(String symbol) throws Exception {
        TestKernel kernel = new TestKernel();
        assertThat(Builtins.lower(kernel.builder, symbol, List.of(List.of(kernel.builder.i32(0))), kernel))
                .isEmpty();
        assertThat(kernel.builder.function().size()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_Z3mini",
                "_Z3miniii",
                "_Z3minif",
                "_Z3minDv2_iDv4_i",
                "_Z4fabsPf",
                "_Z5fractff",
                "_Z7barrierv",
                "_Z5crossDv2_fS_",
                "_Z10atomic_addPU3AS1Vff",
                "_Z12convert_int2f",
                "_Z7shuffleDv3_iDv2_j"
            })
    void refusesOverloadsThatDoNotExist(String symbol) {
        TestKernel kernel = new TestKernel();
        List<List<Instr>> arguments = Demangler.demangle(symbol).parameters().stream()
                .map(type -> zeros(kernel.builder, type))
                .toList();
        assertThatThrownBy(() -> kernel.call(symbol, arguments))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("does not take these argument types");
    }

    private static List<Instr> zeros(Builder builder, Parameter type) {
        return type.isPointer()
                ? List.of(builder.constant(type.space().addressType(), 0))
                : Collections.nCopies(
                        type.lanes(), builder.constant(type.element().type(), 0));
    }

    private static Parameter parse(String type) {
        Space space = null;
        if (type.contains("*")) {
            space = type.contains("__local") ? Space.GROUP : Space.PRIVATE;
            space = type.matches(".*__(global|constant).*") ? Space.GLOBAL : space;
            space = type.contains("__generic") ? Space.FLAT : space;
        }
        Matcher matcher = TYPE.matcher(type);
        if (!matcher.find()) {
            return new Parameter(Element.OPAQUE, 1, space);
        }
        int lanes = matcher.group(2).isEmpty() ? 1 : Integer.parseInt(matcher.group(2));
        return new Parameter(Element.valueOf(matcher.group(1).toUpperCase(Locale.ROOT)), lanes, space);
    }

    private static Map<String, String> declaredByClang() throws Exception {
        String command = "clang -x cl -target spir64 -cl-std=CL1.2 -cl-no-stdinc -include opencl-c.h -fsyntax-only"
                + " -U__SPIR__ -Xclang -ast-dump=json /dev/null -Xclang -cl-ext=-all,+"
                + String.join(",+", KernelCompiler.EXTENSIONS);
        Process clang;
        try {
            clang = new ProcessBuilder(command.split(" "))
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException missing) {
            return abort("clang is not installed");
        }
        Map<String, String> prototypes = new HashMap<>();
        try (BufferedReader dump = clang.inputReader()) {
            String symbol = "";
            for (String line = dump.readLine(); line != null; line = dump.readLine()) {
                Matcher field = FIELD.matcher(line.strip());
                if (field.lookingAt()) {
                    if (symbol.startsWith("_Z")) {
                        prototypes.put(symbol, field.group(2));
                    }
                    symbol = field.group(1).equals("mangledName") ? field.group(2) : "";
                }
            }
        }
        assertThat(clang.waitFor()).isZero();
        return prototypes;
    }
}
