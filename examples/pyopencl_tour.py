"""Runs a kernel of its own and some that PyOpenCL generates, and checks each against NumPy.

bin/heterodyne run -- /usr/bin/python3 examples/pyopencl_tour.py
"""

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pyopencl.clmath as cl_math
from numpy.testing import assert_allclose, assert_array_equal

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


def prefix_sum(queue, random):
    x = random.integers(0, 100, COUNT, dtype=np.int32)
    assert_array_equal(cl_array.cumsum(cl_array.to_device(queue, x)).get(), np.cumsum(x))


def main():
    device = cl.get_platforms()[0].get_devices()[0]
    queue = cl.CommandQueue(cl.Context([device]))
    print(f"{device.platform.name}: {device.name}")
    for step in (own_kernel, array_arithmetic, dot_product, prefix_sum):
        step(queue, np.random.default_rng(1))
        print(f"{step.__name__} agrees with NumPy")


if __name__ == "__main__":
    main()
