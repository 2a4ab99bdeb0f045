/* The nodes of the tree, and which of them each object on the heap belongs to. */
#include "adapters/runtimes/native/fields/fields.h"
#include "adapters/runtimes/native/process/process.h"

static rtk_map by_path;    /* Only nodes that have fields of their own, which never share a path. */
static rtk_map by_address; /* Objects that start inside a block, as in a pool. */
static size_t fields;

static uint64_t key_of(const node *named) {
    return hash_text(named->path) + (named->link && named->link->kind >= VECTOR);
}

static bool has_fields(const node *tried) {
    return tried->link || (tried->type && tried->type->leaves.count);
}

node *node_named(const char *path, size_t length) {
    bool is_size = strcmp(path + length, ".length") == 0;
    node *collection = is_size ? recall(&by_path, hash_bytes(path, length) + 1) : NULL;
    return collection ? collection : recall(&by_path, hash_bytes(path, length));
}

node *node_create(const node *parent, char *path, type *of, type_link *link) {
    node *made = NEW(node);
    *made = (node){.path = MUST(path),
                   .type = of,
                   .link = link,
                   .depth = parent->depth,
                   .owner = parent->owner,
                   .frame = parent->frame};
    if (has_fields(made))
        remember(&by_path, key_of(made), made);
    fields += link != NULL;
    return made;
}

bool node_has_room(const type *of, size_t count, const char *path) {
    if (of->size == 1 && count > LONGEST_BUFFER)
        return false; /* Pixels, samples or a file's content. */
    if (count * of->weight > LONGEST_ARRAY && count > 1)
        note("%s has over %d values, and is not checked", path, LONGEST_ARRAY);
    else if (fields + count * of->leaves.count > MOST_FIELDS)
        note("the game has over %d fields, so %s and others are not checked; choose among them "
             "with `ignore`",
             MOST_FIELDS, path);
    else
        return true;
    return false;
}

void node_resize(node *objects, size_t count) {
    size_t slots = count * objects->type->links.count;
    if (count == objects->count)
        return;
    report_gone(objects, count);
    while (objects->children.count > slots)
        node_drop(&objects->children.items[--objects->children.count]);
    while (objects->children.count < slots)
        PUSH(&objects->children, NULL);
    fields += (count - objects->count) * objects->type->leaves.count;
    objects->count = count;
}

bool is_claimed(const char *address, const node *except) {
    char *start;
    const block *in = heap_find(address, &start);
    const node *whole = in ? in->owner : NULL, *part = recall(&by_address, (uintptr_t)address);
    return (whole && whole != except &&
            (size_t)(address - whole->address) < whole->count * whole->type->size) ||
           (part && part != except && in && part->serial == in->serial);
}

static void release(const node *objects) {
    char *start;
    block *in = objects->serial ? heap_find(objects->address, &start) : NULL;
    if (in && in->owner == objects)
        in->owner = NULL;
    if (objects->serial && recall(&by_address, (uintptr_t)objects->address) == objects)
        rtk_map_remove(&by_address, (uintptr_t)objects->address);
}

void node_claim(node *objects, char *address) {
    char *start;
    block *in = heap_find(address, &start);
    release(objects);
    objects->address = address;
    objects->serial = in ? in->serial : 0;
    objects->owner = NULL;
    if (in && (address == start || objects->count > 1))
        in->owner = objects;
    else if (in)
        remember(&by_address, (uintptr_t)address, objects);
}

/* Not by recursion: a linked list is as deep as it is long. */
void node_drop(node **slot) {
    static RTK_VECTOR(node *) doomed;
    if (*slot)
        PUSH(&doomed, *slot);
    *slot = NULL;
    while (doomed.count) {
        node *gone = doomed.items[--doomed.count];
        for (size_t i = 0; i < gone->children.count; i++) {
            if (gone->children.items[i])
                PUSH(&doomed, gone->children.items[i]);
        }
        report_gone(gone, 0);
        release(gone);
        if (has_fields(gone) && recall(&by_path, key_of(gone)) == gone)
            rtk_map_remove(&by_path, key_of(gone));
        fields -= gone->link ? 1 : gone->count * gone->type->leaves.count;
        free(gone->children.items);
        free(gone->sent);
        free(gone->path);
        free(gone);
    }
}
