/* Single fields, by name: those that retick follows, traces and nudges. */
#include "adapters/engines/godot/library/places.h"

#include <math.h>

typedef struct reading {
    variant_type type; /* TYPE_NULL if it is gone. */
    double number;
    uint64_t text_hash;
} reading;

typedef struct field {
    char *path;
    place *place;
    size_t part;
    unsigned found_at; /* `places_changed`, when it was looked for. */
    reading last;
    rtk_text last_text;
} field;

static RTK_VECTOR(field) followed;
static bool has_sent_row;

void follow(const char *path) {
    PUSH(&followed, (field){MUST(rtk_copy(path)), .found_at = places_changed - 1});
}

/* `text` gets the spelling of a text. */
static reading read_field(field *one, rtk_text *text) {
    if (one->found_at != places_changed)
        one->place = find_field(one->path, &one->part);
    one->found_at = places_changed;
    if (!one->place)
        return (reading){0};
    variant value = place_read(one->place);
    reading now = {.type = type_of(&value)};
    numbers all = is_collection(now.type) ? length_of(&value) : numbers_of(&value);
    if (now.type == TYPE_STRING || now.type == TYPE_STRING_NAME) {
        now.text_hash = hash_of(&value);
        rtk_text_truncate(text, 0);
        spell_text(&value, text);
    } else if (one->part < all.count) {
        now.number = all.parts[one->part];
    } else {
        now.type = TYPE_NULL;
    }
    drop(&value);
    return now;
}

static void spell(reading value, const rtk_text *text) {
    if (value.text_hash || value.type == TYPE_NULL)
        rtk_text_put(&outbox, value.text_hash ? text->items : "null");
    else
        spell_number(value.type, value.number, &outbox);
}

static void spell_now(field *one) {
    static rtk_text text;
    spell(read_field(one, &text), &text);
}

void followed_send(void) {
    rtk_text_put(&outbox, "followed ");
    for (size_t i = 0; i < followed.count; i++) {
        rtk_text_put(&outbox, i ? "\t" : "");
        spell_now(&followed.items[i]);
    }
    rtk_text_put(&outbox, "\n");
    has_sent_row = true;
}

/* The walk sends only what differs from its own last row. */
void followed_send_as_fields(void) {
    for (size_t i = 0; has_sent_row && i < followed.count; i++) {
        rtk_text_printf(&outbox, "set %s\t", followed.items[i].path);
        spell_now(&followed.items[i]);
        rtk_text_put(&outbox, "\n");
    }
    has_sent_row = false;
}

void followed_start_frame(void) {
    for (field *one = followed.items; one < followed.items + followed.count; one++)
        one->last = read_field(one, &one->last_text);
}

static bool are_alike(reading a, reading b) {
    return (a.type == TYPE_NULL) == (b.type == TYPE_NULL) && a.text_hash == b.text_hash &&
           (a.number == b.number || (isnan(a.number) && isnan(b.number)));
}

static const char *site_of_node(const place *at) {
    while (at && at->parent)
        at = at->parent;
    return at ? at->site : "";
}

static bool is_timers(const field *one) {
    if (!one->place || !rtk_ends_with(one->path, ".time_left"))
        return false;
    variant holder = place_read(one->place->parent);
    variant answer = CALL(&main_loop, "is_countdown", holder);
    return numbers_of(&answer).parts[0] != 0;
}

void followed_look(const char *site, const char *caller) {
    static rtk_text text;
    for (size_t i = 0; i < followed.count; i++) {
        field *one = &followed.items[i];
        reading now = read_field(one, &text);
        if (are_alike(now, one->last))
            continue;
        const char *writer = site ? site : site_of_node(one->place);
        if (settings.traced.count) {
            rtk_text_printf(&outbox, "where %s\t%s\n", one->path, writer);
        } else {
            rtk_text_printf(&outbox, "wrote %zu\t", i);
            spell(one->last, &one->last_text);
            rtk_text_put(&outbox, "\t");
            spell(now, &text);
            /* Whoever starts a Timer, it is Godot that rounds it to frames. */
            bool is_engines = !site || is_timers(one);
            rtk_text_printf(&outbox, "\t%s\t%s%s\n", writer, site ? caller : "",
                            is_engines ? "\tsolved" : "");
        }
        one->last = read_field(one, &one->last_text);
    }
}

/* An untyped variable that holds 0 may be about to add up fractions. One that is moved by a whole
 * step or more is likelier a count, which a float would break. */
static variant nudged(variant_type type, numbers all, size_t part, double number) {
    if (type == TYPE_INT && fabs(number - all.parts[0]) < 1 && number != round(number))
        return float_variant(number);
    all.parts[part] = type == TYPE_INT ? round(number) : number;
    return variant_of(type, &all);
}

void nudge(const char *path, const char *value) {
    size_t part;
    const place *at = find_field(path, &part);
    if (!at)
        return;
    double number = strcmp(value, "true") == 0 ? 1 : strtod(value, NULL);
    variant old = place_read(at);
    numbers all = numbers_of(&old);
    if (is_collection(type_of(&old))) {
        CALL(&main_loop, "shorten", copy_of(&old), int_variant((int64_t)RTK_MAX(number, 0)));
    } else if (part < all.count) {
        variant changed = nudged(type_of(&old), all, part, number);
        place_write(at, &changed);
    }
    drop(&old);
}
