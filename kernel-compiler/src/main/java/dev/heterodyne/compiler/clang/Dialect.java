package dev.heterodyne.compiler.clang;

import dev.heterodyne.compiler.KernelCompiler;
import java.util.ArrayList;
import java.util.List;

/** What clang is told about our device, which decides the predefined macros and the built-ins that it declares. */
final class Dialect {
    /**
     * Comes before the user's text, and so after clang's own header, whose null handles crash clang 22.
     */
    static final String PRELUDE = """
            #define __SPIR__ 1
            #ifdef CLK_NULL_RESERVE_ID
            #undef CLK_NULL_RESERVE_ID
            #define CLK_NULL_RESERVE_ID __null_reserve_id()
            __attribute__((__const__)) reserve_id_t __null_reserve_id(void);
            #endif
            #ifdef CLK_NULL_EVENT
            #undef CLK_NULL_EVENT
            #undef CLK_NULL_QUEUE
            #define CLK_NULL_EVENT __null_event()
            #define CLK_NULL_QUEUE __null_queue()
            __attribute__((__const__)) clk_event_t __null_event(void);
            __attribute__((__const__)) queue_t __null_queue(void);
            #endif
            """;

    /** The optional features of OpenCL C 3.0. Clang passes over those that it has no switch for. */
    private static final List<String> FEATURES = List.of(
            "__opencl_c_3d_image_writes",
            "__opencl_c_atomic_order_acq_rel",
            "__opencl_c_atomic_order_seq_cst",
            "__opencl_c_atomic_scope_all_devices",
            "__opencl_c_atomic_scope_device",
            "__opencl_c_device_enqueue",
            "__opencl_c_fp64",
            "__opencl_c_generic_address_space",
            "__opencl_c_images",
            "__opencl_c_int64",
            "__opencl_c_pipes",
            "__opencl_c_program_scope_global_variables",
            "__opencl_c_read_write_images",
            "__opencl_c_subgroups",
            "__opencl_c_work_group_collective_functions");

    private Dialect() {}

    static List<String> flags(String standard) {
        List<String> flags = new ArrayList<>(List.of(
                "--target=spir64",
                "-xcl",
                "-cl-std=" + standard,
                "-D__OPENCL_VERSION__=200",
                // Seeing this, clang's header would announce every extension that it has heard of.
                "-U__SPIR__",
                // Clang does not know these, since they add nothing to the language.
                "-Dcl_khr_il_program",
                "-Dcl_khr_image2d_from_buffer",
                "-Xclang",
                "-cl-ext=-all,+" + String.join(",+", KernelCompiler.EXTENSIONS) + ",+" + String.join(",+", FEATURES)));
        if (standard.equals("CL3.0")) {
            // Older clangs know some only as macros.
            for (String feature : FEATURES) {
                flags.add("-D" + feature);
            }
        }
        return flags;
    }
}
