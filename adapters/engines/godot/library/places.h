/* The game's state, as a tree of places. Each remembers what retick was last told of it. */
#pragma once

#include "adapters/engines/godot/library/library.h"

typedef struct place {
    struct place *parent;
    char *path;
    variant key; /* In its parent. */
    /* An item that keeps its name as its list changes is found by itself, as is a root: an object
     * by its id, so that it can be freed, and a dictionary by this reference. */
    bool is_anchored;
    variant anchor;
    uint64_t identity; /* Of the object that it holds. */
    char *site;        /* Of a root: its node's line in a scene. */

    variant_type type;
    numbers sent; /* For a collection, its size. */
    uint64_t text_hash;

    RTK_VECTOR(struct place *) children;
    uint64_t name_in_parent; /* What the walk knows it by. */
    size_t arrivals;
    unsigned last_walk;
    bool is_ignored;
} place;

/* ---- places.c ---- */

extern unsigned places_changed; /* It grows whenever one is made or freed. */

/* It takes `path` and `key`. `parent` may be NULL. */
place *place_create(place *parent, char *path, variant key);
void place_clear(place *at); /* Its fields are gone, and all below it. */
void place_destroy(place *at);
variant place_read(const place *at);
void place_write(const place *at, const variant *value);

/* These tell retick what has changed. */
void place_send_numbers(place *at, variant_type type, const numbers *now);
void place_send_text(place *at, const variant *text);
void places_begin_row(void);
void places_end_row(void);

void spell_number(variant_type type, double number, rtk_text *into);
void spell_text(const variant *text, rtk_text *into);
numbers length_of(variant *collection);
bool is_collection(variant_type type);

/* ---- roots.c: the nodes in the tree, and what the scripts have put beside them ---- */

void add_root(FROM_SCRIPT);    /* object, path, site */
void remove_root(FROM_SCRIPT); /* object */
bool is_root(uint64_t id);
void walk_and_send(void);
/* The place of a field, and which of its numbers that is. NULL if there is none now. */
place *find_field(const char *path, size_t *part);

/* ---- walk.c ---- */

void walk_begin(void);
void add_variables(place *at, const variant *object);
void visit_child(place *child, const variant *holder);
