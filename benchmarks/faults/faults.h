// Every kernel here has a fault when FAULTY is defined, and is its correct twin when not. The comment that starts with
// "!" gives the kind of finding, on the line where it is due. Each is launched on 8 work-items in groups of 4.
#ifdef FAULTY
#define EITHER(wrong, right) wrong
#else
#define EITHER(wrong, right) right
#endif
#define ONLY_IF_RIGHT(code) EITHER(, code)

// Each buffer has 8 ints: out holds zeros, in is read-only and holds 0 to 7, sink is write-only, and nothing has
// written fresh. The tile has 4 ints, n is 8, and none is null.
#define KERNEL(name)                                                                                            \
    kernel void name(global int *out, global int *in, global int *sink, global int *fresh, local int *tile, int n, \
                     global int *none)
#define ID ((int)get_global_id(0))
#define ME ((int)get_local_id(0))
#define LOCAL CLK_LOCAL_MEM_FENCE
#define GLOBAL CLK_GLOBAL_MEM_FENCE
