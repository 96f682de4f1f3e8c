// The same traffic as pipe_packets, with one reservation for each work-group.
kernel void prepare(global uint *out, global const uint *in, write_only pipe uint2 packets) {
    uint2 packet = (uint2)(get_global_id(0), in[get_global_id(0)]);
    reserve_id_t places = work_group_reserve_write_pipe(packets, get_local_size(0));
    if (is_valid_reserve_id(places)) {
        write_pipe(packets, places, get_local_id(0), &packet);
        work_group_commit_write_pipe(packets, places);
    }
}

kernel void pipe_reserved(global uint *out, global const uint *in, read_only pipe uint2 packets) {
    reserve_id_t places = work_group_reserve_read_pipe(packets, get_local_size(0));
    if (is_valid_reserve_id(places)) {
        uint2 packet;
        read_pipe(packets, places, get_local_id(0), &packet);
        work_group_commit_read_pipe(packets, places);
        out[packet.x] = ~packet.y;
    }
}
