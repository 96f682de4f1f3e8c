float3 pull(float4 self, float4 other, float softening) {
    float3 d = other.xyz - self.xyz;
    float squared = dot(d, d) + softening;
    return d * (other.w / (squared * sqrt(squared)));
}

// The work-group stages the bodies through local memory.
__kernel void nbody_tiled(__global float4 *acceleration, __global const float4 *bodies, uint n, float softening,
                          __local float4 *tile) {
    uint lid = get_local_id(0);
    uint size = get_local_size(0);
    float4 self = bodies[get_global_id(0)];
    float3 sum = 0.0f;
    for (uint start = 0; start < n; start += size) {
        tile[lid] = bodies[start + lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint j = 0; j < size; j++)
            sum += pull(self, tile[j], softening);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    acceleration[get_global_id(0)] = (float4)(sum, 0.0f);
}
