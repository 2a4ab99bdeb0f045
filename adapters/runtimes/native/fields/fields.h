/* The game's variables, and all that they point to, as fields with paths. */
#pragma once

#include "adapters/runtimes/native/program/program.h"

/* ---- types.c: a type, flattened to the numbers in it and the links that lead on ---- */

typedef enum number_kind { UNSIGNED, SIGNED, REAL, BOOLEAN } number_kind;

typedef struct leaf {
    const char *suffix; /* What it adds to the path, as in `.position.x`. */
    size_t offset;
    number_kind kind;
    unsigned size, first_bit, bits; /* The last two are for a bit field. */
} leaf;

typedef enum link_kind {
    POINTER,
    SHARED_POINTER,
    ARRAY,
    OPTIONAL,
    CHARACTERS, /* The texts. */
    C_STRING,
    STRING,
    VECTOR, /* The collections. */
    DEQUE,
    LIST,
    FORWARD_LIST,
    TREE,
    HASH_TABLE
} link_kind;

typedef struct link {
    const char *suffix;
    size_t offset, count; /* The count is of an array. */
    link_kind kind;
    bool is_libcxx, is_map, has_unique_keys;
    Dwarf_Die element_die, key_die; /* Read when first needed, since types form cycles. */
    struct type *element;
} type_link;

typedef struct type {
    const char *name;
    size_t size, alignment;
    size_t weight; /* Its fields, with those of its arrays. */
    RTK_VECTOR(leaf) leaves;
    RTK_VECTOR(type_link) links;
    bool is_polymorphic, is_chained, is_character;
} type;

type *type_of(Dwarf_Die *die); /* One that cannot be read has nothing in it. */
type *type_of_variable(Dwarf_Die *die);
type *element_of(type_link *link);
type *type_of_object(char **object, type *declared); /* Also moves to the start of the whole. */
bool describe_standard(type *made, Dwarf_Die *die, bool is_libcxx); /* False to read its members. */
/* An engine knows which of its types are handles, and lays out those that the compiler left out. */
typedef void type_amender(type *made, const char *scope);
void types_amended_by(type_amender *amend);
void type_make_opaque(type *handle);
void add_link(type *into, type_link link);

static inline size_t aligned(size_t offset, size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/* ---- memory.c: reading what may be wild, freed or not yet made ---- */

bool is_readable(const void *address, size_t length);
static inline char *pointer_at(const char *address) {
    char *pointer;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}
double read_number(const leaf *number, const char *object);
void write_number(const leaf *number, char *object, double value);
bool read_text(const type_link *link, const char *at, const char **bytes, size_t *length);

/* ---- containers.c: the layouts of libstdc++ and libc++ ---- */

typedef struct item {
    char *address, *key; /* The key is NULL outside a map. */
} item;
typedef RTK_VECTOR(item) item_list;

size_t container_size(type_link *link, const char *at);
size_t container_header_size(const type_link *link); /* The bytes that its size is read from. */
void container_items(type_link *link, char *at, item_list *items);

/* ---- tree.c, report.c and walk.c: what has been found and sent so far ---- */

enum { MOST_FIELDS = 200000, LONGEST_ARRAY = 100000, LONGEST_BUFFER = 4096 };

typedef struct node node;
struct node {
    char *path, *address;
    /* Either `count` objects of a type, with a child for each of their links... */
    type *type;
    size_t count;
    bool is_indexed;
    /* ...or a text or a collection, with a child for each item. */
    type_link *link;
    size_t next_index;
    RTK_VECTOR(node *) children;

    uint64_t identity;     /* Among the items of its collection, or the variables. */
    char *pointer;         /* What led to an object on the heap. */
    uint64_t serial;       /* Of that object's block... */
    size_t block_size;     /* ...which realloc may change. */
    const function *owner; /* If it lies on the stack: see `variable`. */
    uintptr_t frame;
    unsigned depth;

    char *sent;        /* The bytes of the objects, as retick knows them. */
    size_t sent_count; /* Of objects; or 1 once a text or a size has been sent. */
    uint64_t sent_value;
};

node *node_create(const node *parent, char *path, type *of, type_link *link); /* Takes the path. */
void node_resize(node *objects, size_t count);
void node_drop(node **slot); /* With all below it. */
node *node_named(const char *path, size_t length);
bool node_has_room(const type *of, size_t count, const char *path);
void node_claim(node *objects, char *address); /* Moves it there, and keeps other pointers off. */
bool is_claimed(const char *address, const node *except);

void report_changes(node *changed);
void report_gone(node *gone, size_t from); /* From that object on. */
void say_number(double value, number_kind kind);

void walk(bool report); /* Brings the tree up to date, and perhaps retick too. */

/* ---- places.c: one field, by its path ---- */

typedef struct place {
    const node *node; /* NULL if there is no such field. */
    const leaf *number;
    char *object;
} place;

place place_of(const char *path); /* It holds until the next walk. */
void place_say(const place *at);
void place_write(const place *at, double value);

/* ---- trace.c: the line of each write ---- */

void trace_start(const rtk_strings *paths, bool as_where); /* For one frame. */
void trace_stop(void);
bool trace_open_page(const void *address); /* False if the fault is the game's own. */
void trace_stepped(const unsigned char *at, void *const *stack); /* As they are after the write. */
