// Each work-item writes one packet, and each of the next kernel's reads one.
kernel void prepare(global uint *out, global const uint *in, write_only pipe uint2 packets) {
    uint2 packet = (uint2)(get_global_id(0), in[get_global_id(0)]);
    write_pipe(packets, &packet);
}

kernel void pipe_packets(global uint *out, global const uint *in, read_only pipe uint2 packets) {
    uint2 packet;
    if (read_pipe(packets, &packet) == 0)
        out[packet.x] = ~packet.y;
}
