"""Runs a kernel of its own and some that PyOpenCL generates, and checks each against NumPy.

bin/heterodyne run -- /usr/bin/python3 examples/pyopencl_tour.py [STEP...]
"""

import sys

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pyopencl.clmath as cl_math
from numpy.testing import assert_allclose, assert_array_equal
from pyopencl.algorithm import RadixSort, copy_if
from pyopencl.clrandom import PhiloxGenerator, ThreefryGenerator
from pyopencl.elementwise import ElementwiseKernel
from pyopencl.reduction import ReductionKernel

SOURCE = """
kernel void norms(global float *out, global const float4 *vectors) {
    size_t i = get_global_id(0);
    out[i] = length(vectors[i]);
}
"""
COUNT = 100_000


def own_kernel(queue, random):
    vectors = random.standard_normal((COUNT, 4), dtype=np.float32)
    source = cl_array.to_device(queue, vectors)
    out = cl_array.empty(queue, COUNT, np.float32)
    cl.Program(queue.context, SOURCE).build().norms(queue, (COUNT,), None, out.data, source.data)
    assert_allclose(out.get(), np.linalg.norm(vectors, axis=1), rtol=1e-5)


def array_arithmetic(queue, random):
    x = random.uniform(0.1, 10, COUNT)
    on_device = cl_array.to_device(queue, x)
    result = 2 * cl_math.sin(on_device) + cl_math.log(on_device)
    assert_allclose(result.get(), 2 * np.sin(x) + np.log(x), atol=1e-13)


def dot_product(queue, random):
    x, y = random.integers(-1000, 1000, (2, COUNT))
    result = cl_array.dot(cl_array.to_device(queue, x), cl_array.to_device(queue, y))
    assert_array_equal(result.get(), x @ y)


def elementwise(queue, random):
    z = random.standard_normal(COUNT) + 1j * random.standard_normal(COUNT)
    on_device = cl_array.to_device(queue, z)
    out = cl_array.empty(queue, COUNT, np.float64)
    kernel = ElementwiseKernel(queue.context, "double *out, double scale, double *x", "out[i] = scale * hypot(x[i], i)")
    kernel(out, 0.5, (on_device * on_device).imag)
    assert_allclose(out.get(), 0.5 * np.hypot((z * z).imag, np.arange(COUNT)), rtol=1e-12)


def reduction(queue, random):
    x = random.integers(-30_000, 30_000, COUNT, dtype=np.int16)
    largest_square = ReductionKernel(queue.context, np.int32, "0", "max(a, b)", "x[i] * x[i]", "short *x")
    assert_array_equal(largest_square(cl_array.to_device(queue, x)).get(), (x.astype(np.int32) ** 2).max())


def selection(queue, random):
    x = random.integers(0, 1000, COUNT, dtype=np.int32)
    chosen, count, _ = copy_if(cl_array.to_device(queue, x), "ary[i] % 3 == 0")
    assert_array_equal(chosen.get()[: count.get()], x[x % 3 == 0])


def sort(queue, random):
    x = random.integers(0, 1 << 16, COUNT, dtype=np.int32)
    radix_sort = RadixSort(queue.context, "int *keys", key_expr="keys[i]", sort_arg_names=["keys"])
    (result,), _ = radix_sort(cl_array.to_device(queue, x), key_bits=16)
    assert_array_equal(result.get(), np.sort(x))


def random_numbers(queue, random):
    """The streams differ from NumPy's, so this compares their quantiles."""
    quantiles = np.linspace(0.1, 0.9, 9)
    uniform = PhiloxGenerator(queue.context, seed=1).uniform(queue, COUNT, np.float32).get()
    assert_allclose(np.quantile(uniform, quantiles), np.quantile(random.random(COUNT), quantiles), atol=0.01)
    normal = ThreefryGenerator(queue.context, seed=1).normal(queue, COUNT, np.float64).get()
    assert_allclose(np.quantile(normal, quantiles), np.quantile(random.standard_normal(COUNT), quantiles), atol=0.04)


def prefix_sum(queue, random):
    x = random.integers(0, 100, COUNT, dtype=np.int32)
    assert_array_equal(cl_array.cumsum(cl_array.to_device(queue, x)).get(), np.cumsum(x))


STEPS = own_kernel, array_arithmetic, dot_product, elementwise, reduction, selection, sort, random_numbers, prefix_sum


def main():
    steps = {step.__name__: step for step in STEPS}
    if not steps.keys() >= set(sys.argv[1:]):
        sys.exit(f"the steps are {', '.join(steps)}")
    device = cl.get_platforms()[0].get_devices()[0]
    queue = cl.CommandQueue(cl.Context([device]))
    print(f"{device.platform.name}: {device.name}")
    for name in sys.argv[1:] or steps:
        steps[name](queue, np.random.default_rng(1))
        print(f"{name} agrees with NumPy")


if __name__ == "__main__":
    main()
