#include "replay/check/held.h"

#include "sim/base/hash.h"

#include <stdlib.h>

static bool has_name(const rtk_strings *names, const char *name) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0)
            return true;
    }
    return false;
}

/* A secret that is used as a key changes the path, as from tokens["${TOKEN}"] to tokens[""]. */
static bool stands_for_masked_key(const char *path, const rtk_survey *other) {
    for (size_t i = 0; i < other->fields.count; i++) {
        const rtk_surveyed_field *field = &other->fields.items[i];
        const char *key = field->holds_secret ? strstr(field->path, "${") : NULL;
        while (key && key > field->path && *key != '[' && *key != '.')
            key--;
        if (key && key > field->path &&
            strncmp(path, field->path, (size_t)(key - field->path)) == 0)
            return true;
    }
    return false;
}

static bool lies_within(const rtk_survey *a, const rtk_survey *b, bool excuse_secrets) {
    for (size_t i = 0; i < a->fields.count; i++) {
        const rtk_surveyed_field *own = &a->fields.items[i], *twin = rtk_survey_find(b, own->path);
        if (twin && twin->hash == own->hash)
            continue;
        if (!excuse_secrets || !(own->holds_secret ||
                                 (twin ? twin->holds_secret : stands_for_masked_key(own->path, b))))
            return false;
    }
    return true;
}

static bool alike(const rtk_surveys *a, const rtk_surveys *b, bool excuse_secrets) {
    for (size_t run = 0; run < a->count; run++) {
        if (!lies_within(&a->runs[run], &b->runs[run], excuse_secrets) ||
            !lies_within(&b->runs[run], &a->runs[run], excuse_secrets))
            return false;
    }
    return true;
}

bool rtk_alike_but_for_secrets(const rtk_surveys *a, const rtk_surveys *b) {
    return alike(a, b, true);
}

/* A game that cannot start without the variable needs it, so that is no error. */
static bool plays_alike(rtk_game_terms terms, const rtk_surveys *usual, const rtk_run_spec *specs,
                        int jobs) {
    rtk_surveys without;
    rtk_error ignored;
    terms.masks_as_before = true;
    bool same = rtk_surveys_take(&without, specs, usual->count, &terms, jobs, &ignored) &&
                alike(usual, &without, false);
    rtk_surveys_free(&without);
    return same;
}

bool rtk_remove_idle_variables(rtk_game_terms *terms, rtk_surveys *surveys,
                               const rtk_run_spec *specs, int jobs, rtk_error *err) {
    rtk_strings *removed = &terms->environment;
    for (size_t i = 0; i < surveys->held.count; i++) {
        if (!rtk_strings_take(removed, rtk_copy(surveys->held.items[i])))
            return rtk_fail_memory(err);
        if (!plays_alike(*terms, surveys, specs, jobs))
            free(removed->items[--removed->count]);
    }
    if (!removed->count)
        return true;
    size_t count = surveys->count;
    rtk_surveys_free(surveys);
    return rtk_surveys_take(surveys, specs, count, terms, jobs, err);
}

/* Eight digits that are no round number, and that differ from one variable to the next. */
static char *digits_for(const char *name) {
    return rtk_format("%s=1%06u7", name, (unsigned)(rtk_hash_string(name) % 1000000));
}

bool rtk_list_stand_ins(rtk_strings *changes, const rtk_strings *now, const rtk_strings *then,
                        rtk_stand_in kind) {
    bool ok = true, usual = kind == RTK_TEXT_OR_UNSET;
    for (size_t i = 0; ok && i < then->count; i++) {
        const char *name = then->items[i];
        ok = has_name(now, name) ||
             rtk_strings_take(changes,
                              usual ? rtk_format("%s=${%s}", name, name) : digits_for(name));
    }
    for (size_t i = 0; ok && i < now->count; i++)
        ok = has_name(then, now->items[i]) ||
             rtk_strings_take(changes, rtk_format("%s%s", now->items[i], usual ? "" : "="));
    return ok;
}
