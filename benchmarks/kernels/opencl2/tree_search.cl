// Looks keys up in a binary search tree whose nodes the host linked in a shared allocation.
typedef struct Node {
    global struct Node *child[2];
    uint key, value;
} Node;

kernel void tree_search(global uint *values, global const uint *keys, global const Node *root) {
    uint key = keys[get_global_id(0)];
    global const Node *node = root;
    while (node && node->key != key)
        node = node->child[key > node->key];
    values[get_global_id(0)] = node ? node->value : 0;
}
