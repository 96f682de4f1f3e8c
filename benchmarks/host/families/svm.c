/* Structures with pointers in them, which the host builds and a kernel follows. */
#include "../catalogue.h"
#include "../data.h"

typedef struct Node {
    struct Node *child[2];
    uint32_t key, value;
} Node;

/* The place where a key is, or where it would go. */
static Node **place_of(Node **root, uint32_t key) {
    while (*root && (*root)->key != key)
        root = &(*root)->child[key > (*root)->key];
    return root;
}

void describe_tree_search(Job *job) {
    size_t count = job_size(job, 16384, 100), queries = job_size(job, 262144, 256);
    Node *nodes = shared_memory(job, count * sizeof *nodes), *root = NULL;
    for (size_t i = 0; i < count; i++) {
        nodes[i] = (Node){.key = random_below(2 * count), .value = i + 1};
        Node **place = place_of(&root, nodes[i].key);
        *place = *place ? *place : &nodes[i];
    }
    uint32_t *keys = zeroed(queries, sizeof *keys), *values = zeroed(queries, sizeof *values);
    for (size_t i = 0; i < queries; i++) {
        keys[i] = random_below(2 * count);
        Node *found = *place_of(&root, keys[i]);
        values[i] = found ? found->value : 0;
    }
    expect_exactly(job, values, queries * sizeof *values);
    pass_input(job, keys, queries * sizeof *keys);
    pass_pointer(job, root);
    add_dimension(job, queries, 128);
}

typedef struct Link {
    struct Link *next;
    uint32_t value;
} Link;

void describe_list_walk(Job *job) {
    enum { LONGEST = 32 };
    size_t lists = job_size(job, 131072, 128);
    Link *heads = zeroed(lists, sizeof *heads), *spare = zeroed(lists * LONGEST, sizeof *spare);
    uint32_t *sums = zeroed(lists, sizeof *sums);
    for (size_t i = 0; i < lists; i++) {
        uint32_t left = random_below(LONGEST);
        for (Link *link = &heads[i]; link; link = link->next) {
            *link = (Link){left-- > 0 ? spare++ : NULL, random_below(1000)};
            sums[i] = sums[i] * 31 + link->value;
        }
    }
    expect_exactly(job, sums, lists * sizeof *sums);
    pass_pointer(job, heads);
    add_dimension(job, lists, 128);
}
