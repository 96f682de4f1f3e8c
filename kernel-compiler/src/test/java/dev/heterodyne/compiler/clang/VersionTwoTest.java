package dev.heterodyne.compiler.clang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.compiler.lower.Linker;
import dev.heterodyne.compiler.lower.ProgramLowering;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.text.Verifier;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the IR of OpenCL C 2.0 must keep, and what it must be rid of, whichever clang compiled it. */
class VersionTwoTest {
    static List<String> clangs() throws Exception {
        return TranslationTest.installedClangs();
    }

    private static Program translate(String clang, String options, String text) throws Exception {
        var source = new KernelCompiler.Source("test.cl", text.getBytes(UTF_8));
        byte[] ir = Clang.locate(clang, "")
                .compile(source, BuildOptions.parse(options), Map.of(), true)
                .text();
        Program program = ProgramLowering.kernels(Linker.link(List.of(ir)), false);
        program.functions().forEach(Verifier::verify);
        return program;
    }

    private static List<Instr> code(Program program, String kernel) {
        return program.function(kernel).orElseThrow().blocks().stream()
                .flatMap(block -> block.body().stream())
                .toList();
    }

    private static List<String> effects(Program program, String kernel) {
        return code(program, kernel).stream()
                .map(instr -> switch (instr.op()) {
                    case LOAD, STORE -> instr.space() == Space.KERNARG ? "" : instr.op() + " " + instr.space();
                    case ATOMIC ->
                        instr.atomic().kind() + " " + words(instr.atomic().ordering());
                    case FENCE -> "fence " + words(instr.ordering());
                    case BRANCH, BARRIER, SELECT -> instr.op().name();
                    default -> "";
                })
                .filter(effect -> !effect.isEmpty())
                .map(effect -> effect.toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String words(Ordering ordering) {
        return ordering.order() + " " + ordering.scope();
    }

    @ParameterizedTest
    @MethodSource("clangs")
    void aProvableSpaceCostsNothing(String clang) throws Exception {
        String source = """
                static void copy(int **to, const int *from) { **to = *from + (to_local(*to) != 0) + get_fence(from); }
                kernel void known(global int *all, local int *tile) {
                    int *near = tile + get_local_id(0), *far = all + get_global_id(0);
                    copy(&near, far);
                    barrier(CLK_LOCAL_MEM_FENCE);
                    copy(&far, near + 1);
                }
                typedef struct node { struct node *next; int value; } node;
                kernel void follow(global node *first) { first->value = first->next->value; }
                """;
        for (String options : List.of("-cl-std=CL2.0", "-cl-std=CL2.0 -cl-opt-disable")) {
            Program program = translate(clang, options, source);
            // All that is left of to_local is whether the argument was null.
            assertThat(effects(program, "known").stream().filter(effect -> !effect.equals("select")))
                    .containsExactly("load global", "store group", "barrier", "load group", "store global");
            assertThat(effects(program, "follow")).containsExactly("load global", "load global", "store global");
        }
    }

    @ParameterizedTest
    @MethodSource("clangs")
    void aVectorIsTestedOnceAndOnlyForSpacesThatArePossible(String clang) throws Exception {
        Program program = translate(clang, "-cl-std=CL2.0", """
                kernel void k(global int *all, local int *tile, int which) {
                    vstore2((int2)which, 0, which ? (int *)all : (int *)tile);
                }
                """);
        assertThat(effects(program, "k").stream().filter(effect -> !effect.equals("select")))
                .containsExactlyInAnyOrder("branch", "store group", "store group", "store global", "store global");
    }

    @ParameterizedTest
    @MethodSource("clangs")
    void ordersAndScopesAreKept(String clang) throws Exception {
        String source = """
                static void add(atomic_int *p, memory_order o, memory_scope s) { atomic_fetch_add_explicit(p, 1, o, s); }
                kernel void constants(global atomic_int *p) {
                    add(p, memory_order_relaxed, memory_scope_work_group);
                    add(p, memory_order_acq_rel, memory_scope_all_svm_devices);
                    atomic_store(p, atomic_load(p));
                    atomic_fetch_or_explicit(p, 1, memory_order_release);
                    int expected = 0;
                    atomic_compare_exchange_weak_explicit(p, &expected, 1, memory_order_acquire, memory_order_relaxed);
                }
                kernel void fences(void) {
                    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_all_svm_devices);
                    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_relaxed, memory_scope_device);
                    work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
                }
                kernel void values(global atomic_int *p, int order) { add(p, order, memory_scope_device); }
                """;
        for (String options : List.of("-cl-std=CL2.0", "-cl-std=CL3.0 -cl-opt-disable")) {
            Program program = translate(clang, options, source);
            assertThat(effects(program, "constants"))
                    .startsWith(
                            "add relaxed work_group",
                            "add acquire_release system",
                            "load acquire agent",
                            "exchange release agent",
                            "or release agent",
                            "compare_exchange acquire agent");
            assertThat(effects(program, "fences"))
                    .containsExactly("fence acquire system", "fence release agent", "barrier", "fence acquire agent");
            assertThat(effects(program, "values").stream().filter(effect -> effect.startsWith("add")))
                    .containsExactlyInAnyOrder(
                            "add relaxed agent", "add acquire agent", "add release agent", "add acquire_release agent");
        }
    }

    @ParameterizedTest
    @MethodSource("clangs")
    void eachVersionHasItsMacrosAndItsRuleForGroups(String clang) throws Exception {
        String source = """
                #if __OPENCL_VERSION__ != 200 || __OPENCL_C_VERSION__ != WANTED || !__IMAGE_SUPPORT__ || !cl_khr_fp16
                #error a macro is wrong
                #elif defined cl_khr_subgroup_ballot || defined cl_khr_mipmap_image || defined cl_ext_float_atomics
                #error an extension that we lack is announced
                #elif WANTED == 300 && !(__opencl_c_generic_address_space && __opencl_c_atomic_scope_device \\
                    && __opencl_c_pipes && __opencl_c_device_enqueue && __opencl_c_work_group_collective_functions)
                #error a feature is missing
                #endif
                kernel void k(void) {}
                """;
        var extensions = new StringBuilder();
        for (String name : KernelCompiler.EXTENSIONS) {
            extensions.append("#if WANTED >= 200 && !defined %1$s\n#error %1$s\n#endif\n".formatted(name));
        }
        Map<String, Boolean> allowsUnevenGroups = Map.of(
                "-DWANTED=120", false,
                "-DWANTED=200 -cl-std=CL2.0", true,
                "-DWANTED=200 -cl-std=CL2.0 -cl-uniform-work-group-size", false,
                "-DWANTED=300 -cl-std=CL3.0", true);
        for (var entry : allowsUnevenGroups.entrySet()) {
            Program program = translate(clang, "-Werror " + entry.getKey(), extensions + source);
            assertThat(ProgramInfo.fromNotes(program.notes())
                            .kernels()
                            .getFirst()
                            .nonUniform())
                    .as(entry.getKey())
                    .isEqualTo(entry.getValue());
        }
    }
}
