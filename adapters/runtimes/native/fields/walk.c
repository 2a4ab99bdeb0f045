/* Keeps the tree in step with the game. An object keeps the path by which it was first found for as
 * long as that leads to it; pointers that lead to new objects are followed last, nearest first. */
#include "adapters/runtimes/native/fields/fields.h"
#include "adapters/runtimes/native/process/process.h"
#include "sim/base/names.h"

#include <inttypes.h>

enum { DEEPEST_PATH = 8 };

typedef struct slot {
    node *parent;
    size_t index;
} slot;

/* An item of a collection, or a variable. */
typedef struct member {
    uint64_t identity;
    item item;
    variable *variable;
} member;

static RTK_VECTOR(node *) queue;
static RTK_VECTOR(slot) loose_ends;
static RTK_VECTOR(member) members;

static bool is_ignored(const char *path) {
    for (size_t i = 0; i < settings.ignored.count; i++) {
        const char *pattern = settings.ignored.items[i];
        if (rtk_ends_with(pattern, "*") && rtk_pattern_matches(pattern, path))
            return true;
    }
    return false;
}

static type_link *link_of(slot at) {
    return &at.parent->type->links.items[at.index % at.parent->type->links.count];
}

static char *address_of(slot at) {
    const type *of = at.parent->type;
    return at.parent->address + at.index / of->links.count * of->size + link_of(at)->offset;
}

static char *path_of(slot at) {
    const node *parent = at.parent;
    return MUST(parent->is_indexed
                    ? rtk_format("%s[%zu]%s", parent->path, at.index / parent->type->links.count,
                                 link_of(at)->suffix)
                    : rtk_format("%s%s", parent->path, link_of(at)->suffix));
}

/* What does not fit, or is ignored, gets a node with no objects, so that it is not tried again. */
static node *make_objects(const node *parent, char *path, type *of, size_t count, bool is_indexed) {
    node *made = node_create(parent, path, of, NULL);
    made->is_indexed = is_indexed;
    if (of->weight && !is_ignored(path) && node_has_room(of, count, path))
        node_resize(made, count);
    return made;
}

/* A block that holds a whole number of objects is an array. new[] may put their count first. */
static size_t count_at(const char *object, const type *of, const block *in, const char *start) {
    size_t offset = (size_t)(object - start), room = in->size - offset;
    bool has_count = offset == RTK_MAX(sizeof(size_t), of->alignment) &&
                     (size_t)pointer_at(object - sizeof(size_t)) * of->size == room;
    return has_count || (!offset && room % of->size == 0 && !of->is_polymorphic) ? room / of->size
                                                                                 : 1;
}

/* A link in a chain has no lasting path, so it is named after its type. */
static char *name_object(slot at, type *of, block *whole) {
    if (!whole || !*of->name || (!of->is_chained && at.parent->depth < DEEPEST_PATH))
        return path_of(at);
    static rtk_map counts; /* By name, as each unit has a type of its own. */
    if (!whole->number) {
        whole->number = (uint32_t)(uintptr_t)recall(&counts, hash_text(of->name)) + 1;
        MUST(rtk_map_put(&counts, hash_text(of->name), whole->number));
    }
    return MUST(rtk_format("%s#%" PRIu32, of->name, whole->number));
}

/* Globals and locals have names of their own, so only the heap is reached through pointers. */
static void follow(slot at) {
    char *pointer = pointer_at(address_of(at)), *object = pointer, *start;
    type *of = type_of_object(&object, element_of(link_of(at)));
    block *in = heap_find(object, &start);
    if (!in || !of->weight || !is_readable(object, of->size) || is_claimed(object, NULL))
        return;
    size_t count = count_at(object, of, in, start);
    char *path = name_object(at, of, object == start && count == 1 ? in : NULL);
    node *made = make_objects(at.parent, path, of, count, count > 1);
    made->pointer = pointer;
    made->block_size = in->size;
    made->depth++;
    node_claim(made, object);
    PUSH(&queue, at.parent->children.items[at.index] = made);
}

static void refresh_pointer(slot at, node **child, char *pointer) {
    char *start;
    const block *in = heap_find(pointer, &start);
    if (*child && (!in || (*child)->pointer != pointer || (*child)->serial != in->serial ||
                   (*child)->block_size != in->size || is_claimed((*child)->address, *child)))
        node_drop(child);
    if (!*child && in)
        PUSH(&loose_ends, at);
}

static void refresh_slot(slot at, type_link *link, char *address) {
    node **child = &at.parent->children.items[at.index];
    if (link->kind <= SHARED_POINTER) {
        refresh_pointer(at, child, pointer_at(address));
    } else if (link->kind == OPTIONAL && !address[link->element->size]) {
        node_drop(child);
    } else {
        if (!*child && link->kind <= OPTIONAL)
            *child = make_objects(at.parent, path_of(at), link->element,
                                  link->kind == ARRAY ? link->count : 1, link->kind == ARRAY);
        else if (!*child)
            *child = node_create(at.parent, path_of(at), NULL, link);
        (*child)->address = address;
    }
    if (*child)
        PUSH(&queue, *child);
}

static void refresh_objects(node *objects) {
    const type *of = objects->type;
    for (size_t i = 0, index = 0; of->links.count && i < objects->count; i++) {
        for (type_link *link = of->links.items; link < of->links.items + of->links.count; link++)
            refresh_slot((slot){objects, index++}, link,
                         objects->address + i * of->size + link->offset);
    }
}

/* False unless the key is a number or a text. */
static bool spell_key(type_link *link, const char *key, rtk_text *spelt) {
    const type *of = type_of(&link->key_die);
    const char *bytes;
    size_t length;
    rtk_text_truncate(spelt, 0);
    if (!link->has_unique_keys || of->leaves.count + of->links.count != 1)
        return false;
    if (of->leaves.count && of->leaves.items->kind != REAL)
        rtk_text_printf(spelt, "%.0f", read_number(of->leaves.items, key));
    else if (of->links.count && of->links.items->kind == STRING &&
             read_text(of->links.items, key + of->links.items->offset, &bytes, &length))
        say_text(bytes, length, spelt);
    return spelt->count > 0;
}

static bool is_pointer(const type *of) {
    return !of->leaves.count && of->links.count == 1 && of->links.items->kind <= SHARED_POINTER;
}

static rtk_text spelt_key;

/* Under study, an item that can be told from the rest keeps the index under which it came. */
static uint64_t identify(type_link *link, item of, size_t index) {
    char *start;
    if (of.key && spell_key(link, of.key, &spelt_key))
        return hash_text(spelt_key.items);
    const type *element = link->element;
    char *object =
        is_pointer(element) ? pointer_at(of.address + element->links.items->offset) : of.address;
    const block *in = settings.study ? heap_find(object, &start) : NULL;
    return in ? hash_bytes((uint64_t[]){in->serial, (uintptr_t)object}, 2 * sizeof(uint64_t))
              : index;
}

static node *make_member(node *collection, const member *new, size_t index) {
    if (new->variable) {
        type *of = type_of_variable(&new->variable->die);
        node *made = make_objects(collection, MUST(rtk_copy(new->variable->name)), of,
                                  is_readable(new->item.address, of->size), false);
        made->owner = new->variable->owner;
        made->frame = new->variable->frame;
        return made;
    }
    char *path = new->item.key &&spell_key(collection->link, new->item.key, &spelt_key)
                     ? rtk_format("%s[%s]", collection->path, spelt_key.items)
                     : rtk_format("%s[%zu]", collection->path,
                                  settings.study ? collection->next_index++ : index);
    node *made = make_objects(collection, MUST(path), collection->link->element, 1, false);
    made->owner = NULL;
    return made;
}

static void rearrange(node *collection) {
    rtk_map old = {0};
    node **kept = MUST(calloc(members.count + 1, sizeof *kept));
    for (size_t i = collection->children.count; i-- > 0;)
        MUST(rtk_map_put(&old, collection->children.items[i]->identity, i));
    for (size_t i = 0; i < members.count; i++) {
        size_t found = rtk_map_get(&old, members.items[i].identity);
        if (found != RTK_NOT_FOUND) {
            kept[i] = collection->children.items[found];
            collection->children.items[found] = NULL;
        }
    }
    while (collection->children.count)
        node_drop(&collection->children.items[--collection->children.count]);
    for (size_t i = 0; i < members.count; i++) {
        PUSH(&collection->children,
             kept[i] ? kept[i] : make_member(collection, &members.items[i], i));
        collection->children.items[i]->identity = members.items[i].identity;
    }
    rtk_map_free(&old);
    free(kept);
}

static void take_members(node *collection) {
    bool same = members.count == collection->children.count;
    for (size_t i = 0; same && i < members.count; i++)
        same = members.items[i].identity == collection->children.items[i]->identity;
    if (!same)
        rearrange(collection);
    for (size_t i = 0; i < members.count; i++) {
        node *child = collection->children.items[i];
        char *address = members.items[i].item.address;
        if (child->address != address && collection->link && !is_pointer(child->type))
            node_claim(child, address);
        child->address = address;
        PUSH(&queue, child);
    }
    members.count = 0;
}

/* A vector of values is one block, whatever its length. */
static void refresh_storage(node *vector) {
    type *of = vector->link->element;
    size_t count = container_size(vector->link, vector->address);
    if (!vector->children.count)
        PUSH(&vector->children, make_objects(vector, MUST(rtk_copy(vector->path)), of, 0, true));
    node *storage = vector->children.items[0];
    bool fits =
        count <= storage->count || (count * of->weight <= LONGEST_ARRAY && count * of->size > 0
                                        ? node_has_room(of, count - storage->count, vector->path)
                                        : node_has_room(of, count, vector->path));
    node_resize(storage, fits && !(of->size == 1 && count > LONGEST_BUFFER) ? count : 0);
    node_claim(storage, pointer_at(vector->address));
    PUSH(&queue, storage);
}

static void refresh_collection(node *collection) {
    static item_list items;
    type_link *link = collection->link;
    if (!element_of(link)->weight || is_ignored(collection->path))
        return;
    if (link->kind == VECTOR && !is_pointer(link->element)) {
        refresh_storage(collection);
        return;
    }
    container_items(link, collection->address, &items);
    for (size_t i = 0; i < items.count; i++)
        PUSH(&members, (member){identify(link, items.items[i], i), items.items[i], NULL});
    take_members(collection);
}

/* Of two locals with one name, as in recursion, the outer is kept. */
static void refresh_variables(node *root, const variable_list *variables, bool may_repeat) {
    for (size_t i = 0; i < variables->count; i++) {
        variable *next = &variables->items[i];
        bool repeats = false;
        for (size_t n = 0; may_repeat && n < i && !repeats; n++)
            repeats = strcmp(variables->items[n].name, next->name) == 0;
        if (!repeats)
            PUSH(&members, (member){(uintptr_t)next->die.addr * 31 + (uintptr_t)next->address,
                                    {next->address, NULL},
                                    next});
    }
    take_members(root);
}

void walk(bool report) {
    static node global_root, local_root;
    static variable_list locals;
    locals.count = queue.count = loose_ends.count = 0;
    list_locals(&locals);
    refresh_variables(&global_root, &globals, false);
    refresh_variables(&local_root, &locals, true);
    for (size_t done = 0, followed = 0; done < queue.count || followed < loose_ends.count;) {
        if (done == queue.count) {
            follow(loose_ends.items[followed++]);
            continue;
        }
        node *next = queue.items[done++];
        if (!next->link)
            refresh_objects(next);
        else if (next->link->kind >= VECTOR)
            refresh_collection(next);
    }
    /* Last, as a path that one object has just given up may have passed to another. */
    for (size_t i = 0; report && i < queue.count; i++)
        report_changes(queue.items[i]);
}
