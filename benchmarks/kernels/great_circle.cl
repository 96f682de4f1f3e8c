// The angle from each place to one origin by the haversine formula, and a weight that falls with it.
__kernel void great_circle(__global float *angle, __global float *weight, __global const float2 *places,
                           float origin_latitude, float origin_longitude, float falloff, uint n) {
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    float2 place = places[i];
    float north = sin(0.5f * (place.x - origin_latitude));
    float east = sin(0.5f * (place.y - origin_longitude));
    float h = north * north + cos(place.x) * cos(origin_latitude) * east * east;
    float between = 2.0f * atan2(sqrt(h), sqrt(1.0f - h));
    angle[i] = between;
    weight[i] = pow(1.0f + between, -falloff);
}
