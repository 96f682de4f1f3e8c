// A body is its position in xyz and its mass in w.
__kernel void nbody(__global float4 *acceleration, __global const float4 *bodies, int n, float softening) {
    int i = get_global_id(0);
    float4 self = bodies[i];
    float4 sum = (float4)(0.0f);
    for (int j = 0; j < n; j++) {
        float4 other = bodies[j];
        float4 d = other - self;
        d.w = 0.0f;
        float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + softening);
        sum += d * (other.w * inverse * inverse * inverse);
    }
    acceleration[i] = sum;
}
