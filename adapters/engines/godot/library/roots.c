/* The objects that the walk starts from. The engine's own properties are read straight from their
 * getters, and compared as bytes, so a node that stands still costs almost nothing. */
#include "adapters/engines/godot/library/places.h"

typedef struct property {
    const char *class, *name, *getter;
    variant_type type;
    /* A property that few games change is a field only once it has a part that is not this,
     * except under study, which must see it start to change. NAN makes it one from the start. */
    double usual;
} property;

/* scripts/variables.gd adds any other that a script builds on. */
#define ALWAYS __builtin_nan("")
static const property properties[] = {
    {"Node2D", "position", "get_position", TYPE_VECTOR2, ALWAYS},
    {"Node2D", "rotation", "get_rotation", TYPE_FLOAT, 0},
    {"Node2D", "scale", "get_scale", TYPE_VECTOR2, 1},
    {"Control", "position", "get_position", TYPE_VECTOR2, ALWAYS},
    {"Control", "rotation", "get_rotation", TYPE_FLOAT, 0},
    {"Control", "scale", "get_scale", TYPE_VECTOR2, 1},
    {"CanvasItem", "visible", "is_visible", TYPE_BOOL, 1},
    {"CanvasItem", "modulate", "get_modulate", TYPE_COLOR, 1},
    {"CanvasItem", "self_modulate", "get_self_modulate", TYPE_COLOR, 1},
    {"Node3D", "position", "get_position", TYPE_VECTOR3, ALWAYS},
    {"Node3D", "rotation", "get_rotation", TYPE_VECTOR3, 0},
    {"Node3D", "scale", "get_scale", TYPE_VECTOR3, 1},
    {"Node3D", "visible", "is_visible", TYPE_BOOL, 1},
    {"AnimatedSprite2D", "frame", "get_frame", TYPE_INT, 0},
    {"Camera2D", "offset", "get_offset", TYPE_VECTOR2, 0},
    {"Camera2D", "zoom", "get_zoom", TYPE_VECTOR2, 1},
    {"CanvasModulate", "color", "get_color", TYPE_COLOR, 1},
    {"CharacterBody2D", "velocity", "get_velocity", TYPE_VECTOR2, ALWAYS},
    {"CharacterBody3D", "velocity", "get_velocity", TYPE_VECTOR3, ALWAYS},
    {"Label", "visible_ratio", "get_visible_ratio", TYPE_FLOAT, 1},
    {"Parallax2D", "scroll_offset", "get_scroll_offset", TYPE_VECTOR2, 0},
    {"ParallaxBackground", "scroll_offset", "get_scroll_offset", TYPE_VECTOR2, 0},
    {"PathFollow2D", "progress", "get_progress", TYPE_FLOAT, ALWAYS},
    {"PathFollow3D", "progress", "get_progress", TYPE_FLOAT, ALWAYS},
    {"Range", "value", "get_value", TYPE_FLOAT, ALWAYS},
    {"RichTextLabel", "visible_ratio", "get_visible_ratio", TYPE_FLOAT, 1},
    {"Sprite2D", "frame", "get_frame", TYPE_INT, 0}};

typedef struct gauge {
    void *getter;
    raw_value last;
    const property *property;
    place *place; /* Or NULL, until it is a field. */
} gauge;
typedef RTK_VECTOR(gauge) gauges;

typedef struct root {
    place *place; /* NULL once it has been removed. */
    void *object;
    variant value;
    gauges gauges;
    size_t variables; /* The first of its place's children are these. */
    bool is_furnished;
} root;

static RTK_VECTOR(root) roots; /* In the order in which they came. */
static rtk_map by_id;

bool is_root(uint64_t id) {
    return rtk_map_get(&by_id, id) != RTK_NOT_FOUND;
}

static char *text_of(const variant *value) {
    rtk_text text = {0};
    put_text_of(value, &text);
    return text.items;
}

static void close_gaps(void) {
    size_t kept = 0;
    for (size_t i = 0; i < roots.count; i++) {
        if (!roots.items[i].place)
            continue;
        MUST(rtk_map_put(&by_id, roots.items[i].place->identity, kept));
        roots.items[kept++] = roots.items[i];
    }
    roots.count = kept;
}

void add_root(FROM_SCRIPT) {
    if (roots.count > 2 * by_id.count)
        close_gaps();
    place *made = place_create(NULL, text_of(arguments[1]), (variant){0});
    made->is_anchored = true;
    made->identity = identity_of(arguments[0]);
    made->site = text_of(arguments[2]);
    MUST(rtk_map_put(&by_id, made->identity, roots.count));
    PUSH(&roots, (root){made, object_of(arguments[0]), .value = copy_of(arguments[0])});
}

void remove_root(FROM_SCRIPT) {
    uint64_t id = identity_of(arguments[0]);
    if (!is_root(id))
        return;
    root gone = roots.items[rtk_map_get(&by_id, id)];
    roots.items[rtk_map_get(&by_id, id)].place = NULL;
    rtk_map_remove(&by_id, id);
    free(gone.place->site);
    free(gone.gauges.items);
    place_destroy(gone.place);
    drop(&gone.value);
}

static const gauges *gauges_of_class(variant *object) {
    static rtk_map by_class;
    variant class = CALL(object, "get_class");
    uint64_t key = hash_of(&class);
    drop(&class);
    gauges *found = recall(&by_class, key);
    if (found)
        return found;
    remember(&by_class, key, found = NEW(gauges));
    for (const property *one = properties; one < properties + RTK_COUNT(properties); one++) {
        variant has_it = CALL(object, "is_class", text_variant(one->class));
        void *getter =
            numbers_of(&has_it).parts[0] != 0 ? find_getter(one->class, one->getter, one->type) : 0;
        numbers usual = {.parts = {one->usual, one->usual, one->usual, one->usual}};
        if (getter)
            PUSH(found, (gauge){getter, raw_value_of(one->type, &usual), one, NULL});
    }
    return found;
}

static bool is_gauged(const root *one, const place *variable) {
    const char *name = variable->path + strlen(one->place->path) + 1;
    for (size_t i = 0; i < one->gauges.count; i++) {
        if (strcmp(one->gauges.items[i].property->name, name) == 0)
            return true;
    }
    return false;
}

static void furnish(root *one) {
    one->is_furnished = true;
    one->gauges = *gauges_of_class(&one->value);
    MUST(RTK_UNSHARE(&one->gauges));
    add_variables(one->place, &one->value);
    place **children = one->place->children.items;
    for (size_t i = 0; i < one->place->children.count; i++) {
        if (is_gauged(one, children[i]))
            place_destroy(children[i]);
        else
            children[one->variables++] = children[i];
    }
    one->place->children.count = one->variables;
}

static void read_gauge(root *one, gauge *g) {
    raw_value now = call_getter(g->getter, one->object);
    if (now.bits[0] == g->last.bits[0] && now.bits[1] == g->last.bits[1] &&
        (g->place || !settings.study))
        return;
    g->last = now;
    const char *name = g->property->name;
    if (!g->place)
        g->place = place_create(one->place, rtk_format("%s.%s", one->place->path, name),
                                name_variant(name));
    numbers parts = numbers_of_raw(g->property->type, &now);
    if (!g->place->is_ignored)
        place_send_numbers(g->place, g->property->type, &parts);
}

void walk_and_send(void) {
    places_begin_row();
    walk_begin();
    for (size_t index = 0; index < roots.count; index++) {
        root *one = &roots.items[index];
        if (!one->place || one->place->is_ignored)
            continue;
        if (!one->is_furnished)
            furnish(one);
        for (size_t i = 0; i < one->gauges.count; i++)
            read_gauge(one, &one->gauges.items[i]);
        for (size_t i = 0; i < one->variables; i++)
            visit_child(one->place->children.items[i], &one->value);
    }
    places_end_row();
}

static place *find_below(place *at, const char *path, size_t *part) {
    size_t length = strlen(at->path);
    if (strncmp(path, at->path, length) != 0 || !strchr(".[", path[length]))
        return NULL;
    for (*part = 0; *part < at->sent.count; ++*part) {
        if (strcmp(path + length, at->sent.suffixes[*part]) == 0)
            return at;
    }
    *part = 0;
    place *found = path[length] ? NULL : at;
    for (size_t i = 0; !found && i < at->children.count; i++)
        found = find_below(at->children.items[i], path, part);
    return found;
}

place *find_field(const char *path, size_t *part) {
    place *found = NULL;
    for (size_t i = 0; !found && i < roots.count; i++)
        found = roots.items[i].place ? find_below(roots.items[i].place, path, part) : NULL;
    return found && found->parent ? found : NULL;
}
