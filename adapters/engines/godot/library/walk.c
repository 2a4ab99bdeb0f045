/* Walks the variables of scripts, and all that they hold. */
#include "adapters/engines/godot/library/places.h"

#include <ctype.h>

enum { DEEPEST = 64, MOST_VALUES = 200000 };

static unsigned this_walk;
static rtk_map reached; /* An object or a collection is named by the first path to it. */
static int depth, values;

void walk_begin(void) {
    this_walk++;
    values = 0;
    rtk_map_free(&reached);
}

static void add_member(place *at, variant name) {
    rtk_text path = {0};
    rtk_text_printf(&path, "%s.", at->path);
    put_text_of(&name, &path);
    place_create(at, path.items, name);
}

void add_variables(place *at, const variant *object) {
    variant names = CALL(&main_loop, "variables_of", copy_of(object));
    for (int64_t i = 0, count = size_of(&names); i < count; i++)
        add_member(at, get(&names, (variant[]){int_variant(i)}));
    drop(&names);
}

static void add_parts(place *at, variant_type type) {
    static const char *const parts[TYPE_COUNT][MOST_PARTS] = {
        [TYPE_RECT2] = {"position", "size"}, [TYPE_RECT2I] = {"position", "size"},
        [TYPE_AABB] = {"position", "size"},  [TYPE_TRANSFORM2D] = {"x", "y", "origin"},
        [TYPE_BASIS] = {"x", "y", "z"},      [TYPE_TRANSFORM3D] = {"basis", "origin"}};
    for (const char *const *name = parts[type < TYPE_COUNT ? type : TYPE_NULL]; *name;)
        add_member(at, name_variant(*name++));
}

static bool is_plain_name(const char *text) {
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > text && !*end && !isdigit((unsigned char)*text) && strcmp(text, "length") != 0;
}

static char *path_of_entry(place *at, const variant *key) {
    variant_type type = type_of(key);
    if (type >= TYPE_RID)
        return rtk_format("%s[key#%zu]", at->path, ++at->arrivals);
    rtk_text name = {0}, path = {0};
    put_text_of(key, &name);
    bool is_text = type == TYPE_STRING || type == TYPE_STRING_NAME;
    if (is_text && is_plain_name(name.items)) {
        rtk_text_printf(&path, "%s.%s", at->path, name.items);
    } else {
        rtk_text_printf(&path, "%s[", at->path);
        if (is_text)
            spell_text(key, &path);
        for (size_t i = 0; !is_text && i < name.count; i++)
            rtk_text_add(&path, name.items + i, !isspace((unsigned char)name.items[i]));
        rtk_text_put(&path, "]");
    }
    rtk_text_free(&name);
    return path.items;
}

/* Items mostly come in the order of the last walk, so the search starts after the last one found.
 */
typedef struct search {
    place *in;
    size_t next, old_count, found;
    rtk_map by_name; /* Made when that first fails. */
} search;

static place *find_child(search *s, uint64_t name) {
    place **children = s->in->children.items;
    if (s->next >= s->old_count || children[s->next]->name_in_parent != name) {
        for (size_t i = s->by_name.count ? s->old_count : 0; i < s->old_count; i++)
            MUST(rtk_map_put(&s->by_name, children[i]->name_in_parent, i));
        size_t index = rtk_map_get(&s->by_name, name);
        if (index == RTK_NOT_FOUND)
            return NULL;
        s->next = index;
    }
    return children[s->next++];
}

static void visit(place *at, variant *value);

static void visit_item(search *s, place *child, uint64_t name, variant *item) {
    child->name_in_parent = name;
    if (child->last_walk == this_walk) /* It is in the list twice. */
        return;
    s->found++;
    visit(child, item);
}

/* Under study, an object or a dictionary keeps the index under which it came. */
static void visit_element(search *s, int64_t index, variant *item) {
    variant_type type = type_of(item);
    uint64_t identity = type == TYPE_OBJECT || type == TYPE_DICTIONARY ? identity_of(item) : 0;
    if (type == TYPE_OBJECT && (!identity || is_root(identity)))
        return;
    bool is_anchored = identity && settings.study;
    uint64_t name = is_anchored ? identity : (uint64_t)index;
    place *child = find_child(s, name);
    if (!child) {
        size_t number = is_anchored ? s->in->arrivals++ : (size_t)index;
        child = place_create(s->in, rtk_format("%s[%zu]", s->in->path, number), int_variant(index));
        child->is_anchored = is_anchored;
        child->anchor = is_anchored && type == TYPE_DICTIONARY ? copy_of(item) : (variant){0};
    }
    visit_item(s, child, name, item);
}

static void visit_entry(search *s, const variant *dictionary, const variant *key) {
    uint64_t name = hash_of(key);
    place *child = find_child(s, name);
    variant item = get(dictionary, key);
    visit_item(s, child ? child : place_create(s->in, path_of_entry(s->in, key), copy_of(key)),
               name, &item);
    drop(&item);
}

static void forget_unvisited(place *at) {
    size_t kept = 0;
    for (size_t i = 0; i < at->children.count; i++) {
        if (at->children.items[i]->last_walk == this_walk)
            at->children.items[kept++] = at->children.items[i];
        else
            place_destroy(at->children.items[i]);
    }
    at->children.count = kept;
}

/* A byte array is data, such as an image. */
static void visit_collection(place *at, variant *collection) {
    numbers length = length_of(collection);
    if (settings.study)
        place_send_numbers(at, TYPE_INT, &length);
    int64_t count = at->type == TYPE_BYTE_ARRAY ? 0 : (int64_t)length.parts[0];
    variant list = at->type == TYPE_DICTIONARY ? CALL(collection, "keys") : copy_of(collection);
    search s = {at, .old_count = at->children.count};
    for (int64_t i = 0; i < count && values <= MOST_VALUES; i++) {
        variant item = get(&list, (variant[]){int_variant(i)});
        if (at->type == TYPE_DICTIONARY)
            visit_entry(&s, collection, &item);
        else
            visit_element(&s, i, &item);
        drop(&item);
    }
    if (s.found < at->children.count)
        forget_unvisited(at);
    rtk_map_free(&s.by_name);
    drop(&list);
}

/* Whether this is the first path to it. A node in the tree has its own. */
static bool claim(uint64_t identity) {
    if (is_root(identity) || recall(&reached, identity))
        return false;
    remember(&reached, identity, &reached);
    return true;
}

static bool has_room(void) {
    if (++values > MOST_VALUES)
        note("the game has over %d values, and the rest are left out; `ignore` its largest data",
             MOST_VALUES);
    if (depth == DEEPEST)
        note("what lies over %d objects deep is left out", DEEPEST);
    return values <= MOST_VALUES && depth < DEEPEST;
}

static void visit(place *at, variant *value) {
    at->last_walk = this_walk;
    variant_type type = type_of(value);
    uint64_t identity = type >= TYPE_OBJECT ? identity_of(value) : 0;
    if (at->is_ignored || !has_room() || (identity ? !claim(identity) : type == TYPE_OBJECT))
        type = TYPE_NULL;
    if (type != at->type || (type == TYPE_OBJECT && identity != at->identity)) {
        place_clear(at);
        at->type = type, at->identity = identity;
        if (type == TYPE_OBJECT)
            add_variables(at, value);
        else
            add_parts(at, type);
    }
    depth++;
    if (type == TYPE_STRING || type == TYPE_STRING_NAME) {
        place_send_text(at, value);
    } else if (is_collection(type)) {
        visit_collection(at, value);
    } else if (type != TYPE_NULL) {
        numbers now = numbers_of(value);
        place_send_numbers(at, type, &now);
        for (size_t i = 0; i < at->children.count; i++)
            visit_child(at->children.items[i], value);
    }
    depth--;
}

void visit_child(place *child, const variant *holder) {
    variant value = get(holder, &child->key);
    visit(child, &value);
    drop(&value);
}
