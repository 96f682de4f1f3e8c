#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void damped_waves(__global double *out, __global const double *time, int harmonics) {
    int i = get_global_id(0);
    double t = time[i];
    double sum = log(1.0 + t);
    for (int k = 1; k <= harmonics; k++)
        sum += exp(-0.1 * k * t) * sin(k * t) / k;
    out[i] = sum;
}
