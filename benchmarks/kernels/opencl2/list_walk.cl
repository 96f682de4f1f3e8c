// Sums linked lists that lie in memory from plain malloc.
typedef struct Link {
    global struct Link *next;
    uint value;
} Link;

kernel void list_walk(global uint *sums, global const Link *heads) {
    uint sum = 0;
    for (global const Link *link = &heads[get_global_id(0)]; link; link = link->next)
        sum = sum * 31 + link->value;
    sums[get_global_id(0)] = sum;
}
