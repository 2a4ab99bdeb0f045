/* Chooses the few fields that a page has room for. */
#include "replay/plot/plots.h"

#include "replay/run/subject.h"
#include "sim/base/hash.h"
#include "sim/base/map.h"

#include <stdlib.h>

enum { MOST_MOVING = 4, MOST_ENTITIES = 24, LOOKS = 97, MOST_SEEN = 200000 };

typedef struct seen_field {
    char *path;
    rtk_value first;
    int interest; /* 1 if it changed; 2 if it belongs with a field that is plotted. */
} seen_field;

typedef struct chooser {
    rtk_run_spec spec;
    rtk_plotted_fields *fields;
    RTK_VECTOR(seen_field) seen;
    rtk_map seen_by_path;
} chooser;

static bool add(rtk_plotted_fields *fields, const char *path, size_t most, rtk_error *err) {
    for (size_t i = 0; i < fields->plotted; i++) {
        if (strcmp(fields->paths.items[i], path) == 0)
            return true;
    }
    if (!*path || fields->plotted >= most)
        return true;
    if (!rtk_strings_take(&fields->paths, rtk_copy(path)))
        return rtk_fail_memory(err);
    fields->plotted++;
    return true;
}

bool rtk_plotted_fields_add(rtk_plotted_fields *fields, const char *path, rtk_error *err) {
    return add(fields, path, RTK_MOST_PLOTTED, err);
}

bool rtk_plotted_fields_add_for_card(rtk_plotted_fields *fields, const char *path, rtk_error *err) {
    return add(fields, path, RTK_MOST_WITH_CARDS, err);
}

static bool look_at(chooser *s, const rtk_fields *fields) {
    for (size_t i = 0; fields && i < fields->count; i++) {
        const char *path = rtk_field_path(fields, i);
        rtk_value value = fields->items[i].value;
        uint64_t key = rtk_hash_string(path);
        size_t index = rtk_map_get(&s->seen_by_path, key);
        if (index != RTK_NOT_FOUND) {
            s->seen.items[index].interest |= !rtk_value_equal(s->seen.items[index].first, value);
        } else if (value.kind != RTK_RANDOM && s->seen.count < MOST_SEEN) {
            if (!rtk_map_put(&s->seen_by_path, key, s->seen.count) ||
                !RTK_PUSH(&s->seen, (seen_field){rtk_copy(path), value, 0}) ||
                !s->seen.items[s->seen.count - 1].path)
                return false;
        }
    }
    return true;
}

static bool observe(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)stepper;
    return (look_at(user, row->state) && look_at(user, row->view)) || rtk_fail_memory(err);
}

static int by_interest(const void *a, const void *b) {
    const seen_field *x = a, *y = b;
    return x->interest != y->interest ? RTK_ORDER(y->interest, x->interest)
                                      : rtk_path_order(x->path, y->path);
}

static bool is_x(const char *path, const char *ending) {
    return rtk_ends_with(path, ending) && path[strlen(path) - 1] == 'x';
}

static bool shares_owner(const rtk_plotted_fields *fields, const char *path) {
    size_t owner = strcspn(path, ".") + 1;
    for (size_t i = 0; i < fields->plotted; i++) {
        if (strncmp(fields->paths.items[i], path, owner) == 0)
            return true;
    }
    return false;
}

/* Leaves interest only in each x that has a y, and gives it the interest of both. */
static void rate_positions(chooser *s, const char *ending) {
    for (size_t i = 0; i < s->seen.count; i++) {
        seen_field *x = &s->seen.items[i];
        if (!is_x(x->path, ending))
            continue;
        char *last = &x->path[strlen(x->path) - 1];
        *last = 'y';
        size_t y = rtk_map_get(&s->seen_by_path, rtk_hash_string(x->path));
        *last = 'x';
        if (y == RTK_NOT_FOUND)
            x->interest = -1;
        else
            x->interest =
                shares_owner(s->fields, x->path) * 2 + (x->interest | s->seen.items[y].interest);
    }
}

static bool add_entities(chooser *s) {
    /* Without a Transform, as in a game of its own, any table with an x and a y will do. */
    const char *ending = ".x";
    for (size_t i = 0; i < s->seen.count; i++) {
        if (is_x(s->seen.items[i].path, ".Transform.x"))
            ending = ".Transform.x";
    }
    rate_positions(s, ending);
    RTK_SORT(&s->seen, by_interest);
    rtk_strings *paths = &s->fields->paths;
    for (size_t i = 0, added = 0; i < s->seen.count && added < MOST_ENTITIES; i++) {
        const seen_field *x = &s->seen.items[i];
        if (x->interest < 0 || !is_x(x->path, ending))
            continue;
        if (!rtk_strings_take(paths, rtk_copy(x->path)) ||
            !rtk_strings_take(paths, rtk_format("%.*sy", (int)strlen(x->path) - 1, x->path)))
            return false;
        added++;
    }
    return true;
}

static bool add_moving(chooser *s, rtk_error *err) {
    RTK_SORT(&s->seen, by_interest);
    for (size_t i = 0; i < s->seen.count; i++) {
        const seen_field *field = &s->seen.items[i];
        rtk_map_put(&s->seen_by_path, rtk_hash_string(field->path), i);
        if (i < MOST_MOVING && (field->interest || i == 0) &&
            !rtk_plotted_fields_add(s->fields, field->path, err))
            return false;
    }
    return true;
}

static void wire_fields(rtk_wire *wire, rtk_plotted_fields *fields) {
    RTK_WIRE_COUNT(wire, &fields->paths);
    for (size_t i = 0; i < fields->paths.count; i++)
        rtk_wire_string(wire, &fields->paths.items[i]);
    RTK_WIRE(wire, fields->plotted);
    RTK_WIRE(wire, fields->span);
}

static bool work(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    (void)index;
    chooser *s = user;
    rtk_outcome outcome = {0};
    bool ok = rtk_play(&s->spec, heartbeat, observe, s, &outcome, err) &&
              (s->fields->plotted || add_moving(s, err)) &&
              (add_entities(s) || rtk_fail_memory(err));
    s->fields->span = outcome.end.now;
    wire_fields(out, s->fields);
    rtk_outcome_free(&outcome);
    for (size_t i = 0; i < s->seen.count; i++)
        free(s->seen.items[i].path);
    free(s->seen.items);
    rtk_map_free(&s->seen_by_path);
    return ok;
}

static void receive(void *user, size_t index, rtk_wire *in) {
    (void)index;
    rtk_plotted_fields *fields = ((chooser *)user)->fields;
    rtk_strings_free(&fields->paths);
    wire_fields(in, fields);
}

bool rtk_plotted_fields_complete(rtk_plotted_fields *fields, const rtk_run_spec *spec,
                                 rtk_error *err) {
    chooser s = {.spec = *spec, .fields = fields};
    double ticks = rtk_seconds(spec->duration) * spec->subject->config.settings.tick_rate;
    s.spec.state_every = s.spec.view_every = 1 + (int64_t)(ticks / LOOKS);
    s.spec.last_fields = true;
    s.spec.echo = NULL;
    return rtk_jobs_run(&(rtk_jobs){spec->subject, 1, 1, &s, work, receive}, err);
}
