#include "replay/game/mirror.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct rtk_noted_value {
    size_t field, row;
    rtk_value before, after;
} noted_value;

static rtk_value without_text(rtk_value value) {
    return (rtk_value){.kind = value.kind, .bits = value.bits};
}

void rtk_mirror_set(rtk_mirror *s, size_t field, rtk_value value) {
    if (field == RTK_NOT_FOUND || s->catalog->fields.items[field].dropped)
        return;
    rtk_value before = rtk_values_get(&s->values, field);
    if (rtk_value_equal(before, value))
        return;
    while (s->values.count <= field && !s->failed)
        s->failed = !RTK_PUSH(&s->values, (rtk_value){0});
    if (s->failed)
        return;
    s->values.items[field] = value = without_text(value);
    s->failed = s->take
                    ? !RTK_PUSH(&s->log, (noted_value){field, s->take->times.count, before, value})
                    : !RTK_PUSH(&s->changed, field);
}

static void set_variable(rtk_line_handler *handler, rtk_words path, rtk_value value) {
    rtk_mirror *s = (rtk_mirror *)handler;
    rtk_mirror_set(s, rtk_catalog_variable(s->catalog, path), value);
}

static rtk_value take_value(rtk_words *rest) {
    rtk_value value;
    return rtk_words_value(rtk_words_split(rest, '\t'), &value) ? without_text(value)
                                                                : (rtk_value){0};
}

static size_t take_site(rtk_mirror *s, rtk_words *rest) {
    return rtk_catalog_site(s->catalog, rtk_words_split(rest, '\t'));
}

static void hear_abilities(rtk_mirror *s, rtk_words rest) {
    static const char *const names[] = {"branch", "look", "picture", "nudge",
                                        "trace",  "dice", "cover",   "inspect"};
    for (s->abilities = 0; rest.length;) {
        rtk_words word = rtk_words_split(&rest, ' ');
        for (size_t i = 0; i < RTK_COUNT(names); i++)
            s->abilities |= (unsigned)rtk_words_are(word, names[i]) << i;
    }
}

static void hear_followed(rtk_mirror *s, rtk_words rest) {
    for (size_t i = 0; s->take && i < s->followed->count; i++)
        rtk_mirror_set(s, s->followed->items[i], take_value(&rest));
}

static void hear_write(rtk_mirror *s, rtk_words rest) {
    double number = take_value(&rest).number;
    if (!s->take || !(number >= 0 && number < (double)s->followed->count))
        return;
    rtk_write write = {s->followed->items[(size_t)number], .row = s->take->times.count};
    write.before = take_value(&rest);
    write.after = take_value(&rest);
    write.site = take_site(s, &rest);
    write.caller = take_site(s, &rest);
    write.solved = rtk_words_are(rest, "solved");
    s->failed |= !RTK_PUSH(&s->take->writes, write);
}

static void hear_local(rtk_mirror *s, rtk_words rest, bool argument) {
    if (!s->take)
        return;
    rtk_local local = {take_site(s, &rest), .writes_before = s->take->writes.count,
                       .argument = argument};
    local.caller = take_site(s, &rest);
    rtk_words name = rtk_words_split(&rest, '\t');
    local.name = rtk_catalog_site(s->catalog, rtk_words_split(&name, '.'));
    local.member = rtk_catalog_site(s->catalog, name);
    rtk_value value = take_value(&rest);
    local.value = value.number;
    s->failed |= value.kind == RTK_NUMBER && !RTK_PUSH(&s->take->locals, local);
}

static void hear_held(rtk_mirror *s, rtk_words rest) {
    hear_local(s, rest, false);
}

static void hear_given(rtk_mirror *s, rtk_words rest) {
    hear_local(s, rest, true);
}

static void hear_where(rtk_mirror *s, rtk_words rest) {
    rtk_write write = {.field = rtk_catalog_variable(s->catalog, rtk_words_split(&rest, '\t'))};
    write.site = take_site(s, &rest);
    s->failed |= s->take && !RTK_PUSH(&s->wheres, write);
}

static void hear_ran(rtk_mirror *s, rtk_words rest) {
    size_t site = take_site(s, &rest);
    s->failed |= s->take ? !RTK_PUSH(&s->take->ran, (rtk_visit){site, s->take->times.count})
                         : !rtk_map_put(&s->ran, site, 0);
}

static void hear_rolled(rtk_mirror *s, rtk_words rest) {
    size_t site = take_site(s, &rest), caller = take_site(s, &rest);
    s->failed |=
        s->take && !RTK_PUSH(&s->take->rolled, (rtk_roll){site, caller, s->take->times.count});
}

static void hear_function(rtk_mirror *s, rtk_words rest) {
    rtk_game_function function = {.site = take_site(s, &rest)};
    function.name = rtk_words_copy(rtk_words_split(&rest, '\t'));
    const char *file = rtk_catalog_site_name(s->catalog, function.site),
               *colon = strrchr(file, ':');
    while (colon && rest.length && !s->failed) {
        rtk_words line = rtk_words_split(&rest, ' ');
        char *name = rtk_format("%.*s:%.*s", (int)(colon - file), file, (int)line.length, line.at);
        s->failed =
            !name || !RTK_PUSH(&function.lines,
                               rtk_catalog_site(s->catalog, (rtk_words){name, strlen(name)}));
        free(name);
    }
    if (function.name && RTK_PUSH(&s->functions, function))
        return;
    free(function.name);
    free(function.lines.items);
    s->failed = true;
}

static void hear_draws(rtk_mirror *s, rtk_words rest) {
    s->draws = take_value(&rest).number;
}

static void hear_key(rtk_mirror *s, rtk_words rest) {
    s->failed |= !rtk_strings_take(&s->keys, rtk_words_copy(rest));
}

static void hear_crash(rtk_mirror *s, rtk_words rest) {
    size_t site = take_site(s, &rest);
    if (!s->take)
        return;
    s->take->crash_site = site;
    snprintf(s->take->crash, sizeof s->take->crash, "%.*s", (int)rest.length, rest.at);
}

static rtk_heard hear(rtk_line_handler *handler, rtk_words verb, rtk_words rest) {
    static const struct {
        const char *verb;
        void (*hear)(rtk_mirror *s, rtk_words rest);
    } lines[] = {{"drew", rtk_mirror_hear_call},
                 {"followed", hear_followed},
                 {"wrote", hear_write},
                 {"ran", hear_ran},
                 {"rolled", hear_rolled},
                 {"where", hear_where},
                 {"draws", hear_draws},
                 {"can", hear_abilities},
                 {"function", hear_function},
                 {"key", hear_key},
                 {"held", hear_held},
                 {"given", hear_given},
                 {"crash", hear_crash},
                 {"pixels", rtk_mirror_hear_pixels}};
    rtk_mirror *s = (rtk_mirror *)handler;
    for (size_t i = 0; i < RTK_COUNT(lines); i++) {
        if (rtk_words_are(verb, lines[i].verb)) {
            lines[i].hear(s, rest);
            return RTK_HEARD_MORE;
        }
    }
    rtk_value status;
    if (!rtk_words_are(verb, "back") || !rtk_words_number(rest, &status) ||
        !(fabs(status.number) < 256))
        return RTK_HEARD_NONSENSE;
    s->back = true;
    s->status = (int)status.number;
    return RTK_HEARD_DONE;
}

void rtk_mirror_init(rtk_mirror *s, rtk_catalog *catalog) {
    *s = (rtk_mirror){.handler = {set_variable, hear}, .catalog = catalog};
}

void rtk_mirror_begin(rtk_mirror *s, rtk_take *take, const rtk_indexes *followed) {
    s->take = take;
    s->followed = followed;
    s->back = false;
    s->draws_before = s->draws;
    s->failed |= !RTK_PUSH(&take->times, 0);
}

/* An adapter that cannot trace leaves each change to the last line that it named in that row. */
static void guess_writes(rtk_mirror *s) {
    size_t row = s->take->times.count, first = s->log.count;
    while (first > 0 && s->log.items[first - 1].row == row)
        first--;
    for (size_t n = 0; n < s->followed->count; n++) {
        rtk_write write = {.field = s->followed->items[n], .row = row};
        write.before = write.after = rtk_values_get(&s->values, write.field);
        for (size_t i = s->log.count; i-- > first;)
            write.before =
                s->log.items[i].field == write.field ? s->log.items[i].before : write.before;
        for (size_t i = 0; i < s->wheres.count; i++)
            write.site =
                s->wheres.items[i].field == write.field ? s->wheres.items[i].site : write.site;
        s->failed |=
            !rtk_value_equal(write.before, write.after) && !RTK_PUSH(&s->take->writes, write);
    }
    s->wheres.count = 0;
}

void rtk_mirror_end_row(rtk_mirror *s, double time) {
    rtk_mirror_end_picture(s);
    if (!(s->abilities & RTK_CAN_TRACE))
        guess_writes(s);
    s->failed |= !RTK_PUSH(&s->take->times, time);
}

/* Until the next change, each row repeats the one before. */
static bool lay_out_values(rtk_mirror *s, rtk_take *take) {
    size_t rows = take->times.count, count = s->log.count;
    while (count > 0 && s->log.items[count - 1].row >= rows)
        count--;
    for (size_t i = 0; i < count; i++) {
        size_t field = s->log.items[i].field;
        if (!rtk_take_changed(take, field) &&
            !(rtk_map_put(&take->places, field, take->fields.count) &&
              RTK_PUSH(&take->fields, field)))
            return false;
    }
    size_t *filled = calloc(take->fields.count + 1, sizeof *filled);
    take->values = filled ? calloc(take->fields.count * rows + 1, sizeof *take->values) : NULL;
    for (size_t i = 0; take->values && i < count; i++) {
        const noted_value *noted = &s->log.items[i];
        size_t place = rtk_map_get(&take->places, noted->field);
        while (filled[place] < noted->row)
            take->values[place * rows + filled[place]++] = noted->before;
        take->values[place * rows + noted->row] = noted->after;
        filled[place] = noted->row + 1;
    }
    for (size_t place = 0; take->values && place < take->fields.count; place++) {
        for (size_t row = filled[place]; row < rows; row++)
            take->values[place * rows + row] = take->values[place * rows + row - 1];
    }
    free(filled);
    return take->values != NULL;
}

void rtk_mirror_end(rtk_mirror *s, bool rewind) {
    rtk_take *take = s->take;
    if (s->failed || !lay_out_values(s, take)) {
        s->failed = true;
        take->times.count = take->fields.count = take->writes.count = 0;
        rtk_map_free(&take->places);
    }
    while (take->writes.count &&
           take->writes.items[take->writes.count - 1].row >= take->times.count)
        take->writes.count--;
    for (size_t i = s->log.count; i-- > 0;) {
        const noted_value *noted = &s->log.items[i];
        if (rewind || rtk_is_drawn(&s->catalog->fields.items[noted->field]))
            s->values.items[noted->field] = noted->before;
    }
    take->rolls = s->draws - s->draws_before;
    s->draws = rewind ? s->draws_before : s->draws;
    s->log.count = s->calls.count = s->old_calls.count = s->wheres.count = 0;
    rtk_map_free(&s->calls_at);
    s->take = NULL;
}

void rtk_mirror_drop_list(rtk_mirror *s) {
    for (size_t i = 0; i < s->functions.count; i++) {
        free(s->functions.items[i].name);
        free(s->functions.items[i].lines.items);
    }
    s->functions.count = 0;
    rtk_strings_free(&s->keys);
}

void rtk_mirror_free(rtk_mirror *s) {
    rtk_mirror_drop_list(s);
    void *const lists[] = {s->functions.items, s->values.items,    s->changed.items, s->log.items,
                           s->calls.items,     s->old_calls.items, s->wheres.items};
    for (size_t i = 0; i < RTK_COUNT(lists); i++)
        free(lists[i]);
    rtk_map_free(&s->ran);
    rtk_map_free(&s->calls_at);
}
