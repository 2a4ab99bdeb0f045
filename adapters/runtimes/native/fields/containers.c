/* The standard library's classes are read by their layout, which its ABI fixes: clang describes
 * some of them by name alone. */
#include "adapters/runtimes/native/fields/fields.h"

enum { WORD = sizeof(void *), DEEPEST_TREE = 64 };

static bool is_template(const char *name, const char *of) {
    return rtk_starts_with(name, of) && name[strlen(of)] == '<';
}

static Dwarf_Die argument(Dwarf_Die *die, int index) {
    Dwarf_Die found = {0};
    EACH_CHILD (child, die) {
        if (dwarf_tag(&child) == DW_TAG_template_type_parameter && index-- == 0)
            die_at(&child, DW_AT_type, &found);
    }
    return found;
}

static bool is_wrapper(const char *name) {
    static const char *const names[] = {"array",
                                        "pair",
                                        "duration",
                                        "time_point",
                                        "atomic",
                                        "queue",
                                        "stack",
                                        "priority_queue",
                                        "reference_wrapper",
                                        "tuple",
                                        "_Tuple_impl",
                                        "_Head_base",
                                        "__tuple_impl",
                                        "__tuple_leaf",
                                        "__atomic_base",
                                        "__atomic_float",
                                        "__cxx_atomic_impl",
                                        "__cxx_atomic_base_impl"};
    for (size_t i = 0; i < RTK_COUNT(names); i++) {
        if (is_template(name, names[i]))
            return true;
    }
    return false;
}

/* A unique_ptr to an array names the array as its type. */
static void describe_owner(type *made, type_link link) {
    Dwarf_Die plain;
    if (link.element_die.addr && dwarf_peel_type(&link.element_die, &plain) == 0 &&
        dwarf_tag(&plain) == DW_TAG_array_type)
        die_at(&plain, DW_AT_type, &link.element_die);
    if (link.kind == POINTER && !link.is_libcxx)
        link.offset = made->size - WORD; /* After a deleter that takes room. */
    add_link(made, link);
}

bool describe_standard(type *made, Dwarf_Die *die, bool is_libcxx) {
    static const struct {
        const char *name;
        link_kind kind;
        size_t sizes[2]; /* In libstdc++ and libc++. Another means a debug mode or an allocator. */
        bool is_map, has_unique_keys;
    } known[] = {{"vector", VECTOR, {24, 24}, false, false},
                 {"deque", DEQUE, {80, 48}, false, false},
                 {"list", LIST, {24, 24}, false, false},
                 {"forward_list", FORWARD_LIST, {8, 8}, false, false},
                 {"map", TREE, {48, 24}, true, true},
                 {"multimap", TREE, {48, 24}, true, false},
                 {"set", TREE, {48, 24}, false, false},
                 {"multiset", TREE, {48, 24}, false, false},
                 {"unordered_map", HASH_TABLE, {56, 40}, true, true},
                 {"unordered_multimap", HASH_TABLE, {56, 40}, true, false},
                 {"unordered_set", HASH_TABLE, {56, 40}, false, false},
                 {"unordered_multiset", HASH_TABLE, {56, 40}, false, false}};
    const char *name = made->name;
    type_link link = {.is_libcxx = is_libcxx, .element_die = argument(die, 0)};
    if (is_wrapper(name))
        return false;
    made->alignment = made->size % WORD ? 1 : WORD;
    if (rtk_starts_with(name, "basic_string<char,") && made->size != WORD) {
        made->size = is_libcxx ? 24 : 32;
        link.kind = STRING;
        add_link(made, link);
    } else if (made->size && (is_template(name, "unique_ptr") || is_template(name, "shared_ptr"))) {
        link.kind = *name == 'u' ? POINTER : SHARED_POINTER;
        describe_owner(made, link);
    } else if (is_template(name, "optional") && element_of(&link)->size < made->size) {
        link.kind = OPTIONAL;
        made->alignment = 1;
        add_link(made, link);
    }
    for (size_t i = 0; i < RTK_COUNT(known) && !rtk_starts_with(name, "vector<bool,"); i++) {
        if (!is_template(name, known[i].name) || !made->size)
            continue;
        link.kind = known[i].kind;
        link.has_unique_keys = known[i].has_unique_keys;
        if ((link.is_map = known[i].is_map))
            link.key_die = link.element_die, link.element_die = argument(die, 1);
        if (made->size == known[i].sizes[is_libcxx])
            add_link(made, link);
        else
            note("a std::%s has a layout that retick cannot read, so what it holds is not checked; "
                 "build without _GLIBCXX_DEBUG, and with the standard allocator",
                 known[i].name);
    }
    return true;
}

static size_t word_at(const char *at, size_t index) {
    return (size_t)pointer_at(at + index * WORD);
}

static size_t deque_block(const type_link *link, size_t size) {
    if (link->is_libcxx)
        return size < 256 ? 4096 / size : 16;
    return size < 512 ? 512 / size : 1;
}

static size_t count_chain(const char *at) {
    size_t count = 0;
    while (count <= LONGEST_ARRAY && is_readable(at = pointer_at(at), WORD))
        count++;
    return count;
}

size_t container_size(type_link *link, const char *at) {
    size_t size = element_of(link)->size, count;
    switch (link->kind) {
    case VECTOR:
        count = word_at(at, 1) - word_at(at, 0);
        return size && count % size == 0 && is_readable(pointer_at(at), count) ? count / size : 0;
    case DEQUE:
        if (link->is_libcxx || !size)
            count = size ? word_at(at, 5) : 0;
        else
            count = (word_at(at, 9) - word_at(at, 5)) / WORD * deque_block(link, size) +
                    (word_at(at, 6) - word_at(at, 7)) / size -
                    (word_at(at, 2) - word_at(at, 3)) / size;
        break;
    case FORWARD_LIST:
        return count_chain(at);
    case TREE:
        count = word_at(at, link->is_libcxx ? 2 : 5);
        break;
    default:
        count = word_at(at, link->kind == LIST ? 2 : 3);
    }
    return count <= INT32_MAX ? count : 0;
}

size_t container_header_size(const type_link *link) {
    static const size_t words[][2] = {
        [VECTOR] = {2, 2},       [DEQUE] = {10, 6}, [LIST] = {3, 3},
        [FORWARD_LIST] = {1, 1}, [TREE] = {6, 3},   [HASH_TABLE] = {4, 4}};
    return WORD * words[link->kind][link->is_libcxx];
}

typedef struct reading {
    item_list *items;
    size_t count, value, key, end; /* The last three are offsets in a node. */
    bool is_map;
} reading;

static reading start_reading(type_link *link, const char *at, size_t header, item_list *items) {
    const type *value = element_of(link), *key = type_of(&link->key_die);
    reading made = {items, RTK_MIN(container_size(link, at), LONGEST_ARRAY),
                    .is_map = link->is_map};
    made.key = aligned(header, RTK_MAX(value->alignment, key->alignment));
    made.value = made.key + aligned(key->size, value->alignment);
    made.end = made.value + value->size;
    if (!value->size || (link->is_map && !key->size))
        made.count = 0;
    return made;
}

static bool take_node(reading *from, char *at) {
    return from->items->count < from->count && is_readable(at, from->end) &&
           PUSH(from->items, (item){at + from->value, from->is_map ? at + from->key : NULL});
}

static void read_chain(reading from, char *first, size_t next) {
    while (take_node(&from, first))
        first = pointer_at(first + next);
}

static void read_tree(reading *from, char *at, size_t left, int depth) {
    if (depth > DEEPEST_TREE || from->items->count >= from->count || !is_readable(at, from->end))
        return;
    read_tree(from, pointer_at(at + left), left, depth + 1);
    if (take_node(from, at))
        read_tree(from, pointer_at(at + left + WORD), left, depth + 1);
}

static void read_deque(type_link *link, const char *at, item_list *items) {
    reading from = start_reading(link, at, 0, items);
    size_t size = element_of(link)->size;
    const char *blocks = pointer_at(at + WORD * (link->is_libcxx ? 1 : 5));
    for (size_t i = 0; i < from.count; i++) {
        size_t index =
            i + (link->is_libcxx ? word_at(at, 4) : (word_at(at, 2) - word_at(at, 3)) / size);
        const char *block = blocks + index / deque_block(link, size) * WORD;
        if (!is_readable(block, WORD) ||
            !take_node(&from, pointer_at(block) + index % deque_block(link, size) * size))
            return;
    }
}

void container_items(type_link *link, char *at, item_list *items) {
    bool libcxx = link->is_libcxx;
    reading from;
    items->count = 0;
    switch (link->kind) {
    case VECTOR:
        from = start_reading(link, at, 0, items);
        for (size_t i = 0; i < from.count; i++)
            PUSH(items, (item){pointer_at(at) + i * link->element->size, NULL});
        break;
    case DEQUE:
        read_deque(link, at, items);
        break;
    case LIST:
        read_chain(start_reading(link, at, 2 * WORD, items), pointer_at(at + libcxx * WORD),
                   libcxx * WORD);
        break;
    case FORWARD_LIST:
        read_chain(start_reading(link, at, WORD, items), pointer_at(at), 0);
        break;
    case TREE: /* libc++ packs a value in after the node's colour. */
        from = start_reading(link, at, libcxx ? 3 * WORD + 1 : 4 * WORD, items);
        read_tree(&from, pointer_at(at + (libcxx ? 1 : 2) * WORD), libcxx ? 0 : 2 * WORD, 0);
        break;
    default:
        read_chain(start_reading(link, at, (1 + libcxx) * WORD, items), pointer_at(at + 2 * WORD),
                   0);
    }
}
