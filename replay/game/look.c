#include "replay/game/look.h"

#include "sim/base/names.h"

#include <stdio.h>
#include <stdlib.h>

static const double HIGHEST_CAP = 1000;

typedef struct look {
    rtk_looker *looker;
    void *user;
    bool enough;
} look;

static bool observe(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)err;
    look *l = user;
    l->enough = !l->looker(l->user, row, rtk_game_transcript(stepper));
    return !l->enough;
}

bool rtk_look(const rtk_run_spec *spec, rtk_looker *looker, void *user, bool *crashed,
              rtk_error *err) {
    rtk_subject direct = rtk_game_direct(spec->subject);
    rtk_run_spec bare = rtk_spec_bare(spec);
    bare.subject = &direct;
    bare.traced = spec->traced;
    look l = {.looker = looker, .user = user};
    rtk_heartbeat heartbeat = {0};
    rtk_outcome outcome;
    bool ok = rtk_play(&bare, &heartbeat, observe, &l, &outcome, err) || l.enough;
    if (crashed)
        *crashed = outcome.failed;
    rtk_outcome_free(&outcome);
    return ok;
}

bool rtk_unfiltered(rtk_subject *copy, const rtk_subject *subject, bool keep_watch,
                    rtk_error *err) {
    *copy = *subject;
    copy->config.options.items = NULL;
    copy->config.options.count = copy->config.options.capacity = 0;
    for (size_t i = 0; i < subject->config.options.count; i++) {
        const rtk_option *option = &subject->config.options.items[i];
        if (strcmp(option->key, "ignore") != 0 &&
            (keep_watch || strcmp(option->key, "watch") != 0) &&
            !RTK_PUSH(&copy->config.options, *option))
            return rtk_fail_memory(err);
    }
    return true;
}

typedef struct search {
    RTK_VECTOR(const rtk_option *) unmatched;
    rtk_map seen; /* Saves time, and may lack entries. */
    rtk_hint hint;
} search;

static bool match_patterns(void *user, const rtk_row *row, const rtk_transcript *transcript) {
    search *s = user;
    for (size_t i = 0; i < transcript->variables.count && s->unmatched.count; i++) {
        const rtk_variable *variable = &transcript->variables.items[i];
        if (rtk_map_get(&s->seen, variable->id) != RTK_NOT_FOUND)
            continue;
        rtk_map_put(&s->seen, variable->id, 0);
        size_t kept = 0;
        for (size_t k = 0; k < s->unmatched.count; k++) {
            if (!rtk_pattern_matches(s->unmatched.items[k]->value, variable->path))
                s->unmatched.items[kept++] = s->unmatched.items[k];
        }
        s->unmatched.count = kept;
    }
    if (row->kind != RTK_ROW_END || !s->unmatched.count)
        return s->unmatched.count > 0;

    rtk_guess guess = {.typed = s->unmatched.items[0]->value};
    for (size_t i = 0; i < transcript->variables.count; i++) {
        const char *path = transcript->variables.items[i].path, *at = strstr(path, guess.typed);
        if (at && (at == path || at[-1] == '.')) {
            snprintf(s->hint.text, sizeof s->hint.text, "; did you mean '%.*s%s%s'?",
                     (int)(at - path), path, guess.typed, at[strlen(guess.typed)] ? "*" : "");
            return false;
        }
        rtk_guess_offer(&guess, path);
    }
    s->hint = rtk_guess_hint(guess);
    return false;
}

/* An adapter may skip what the patterns rule out, so the game is asked without them. */
static bool check_key(const rtk_run_spec *spec, const char *key, rtk_error *err) {
    const rtk_subject *subject = spec->subject;
    search s = {0};
    rtk_subject open;
    rtk_run_spec unfiltered = *spec;
    unfiltered.subject = &open;
    bool watch = strcmp(key, "watch") == 0, crashed = false;
    bool ok = rtk_unfiltered(&open, subject, watch, err);
    for (size_t i = 0; ok && i < subject->config.options.count; i++) {
        const rtk_option *option = &subject->config.options.items[i];
        ok = strcmp(option->key, key) != 0 || rtk_is_picture_path(option->value) ||
             RTK_PUSH(&s.unmatched, option) || rtk_fail_memory(err);
    }
    ok = ok && (!s.unmatched.count || rtk_look(&unfiltered, match_patterns, &s, &crashed, err));
    if (ok && s.unmatched.count && !crashed)
        ok = rtk_fail_at(err, subject->path, s.unmatched.items[0]->line,
                         "the %s pattern '%s' matches no field%s", key, s.unmatched.items[0]->value,
                         s.hint.text[0] ? s.hint.text : "; list them with: retick run --fields");
    free(open.config.options.items);
    free(s.unmatched.items);
    rtk_map_free(&s.seen);
    return ok;
}

bool rtk_check_patterns(const rtk_run_spec *spec, rtk_error *err) {
    return check_key(spec, "watch", err) && check_key(spec, "ignore", err);
}

double rtk_cap_of(const rtk_trunk *trunk) {
    double limit = rtk_trunk_cap(trunk);
    return limit >= 1 && limit < HIGHEST_CAP ? limit : 0;
}

/* Plays until after the last input, since the cap in play may be higher than that of the menus. */
bool rtk_find_cap(const rtk_subject *subject, rtk_time duration, double *cap, rtk_error *err) {
    *cap = subject->game->cap;
    if (subject->game->knows_cap)
        return true;
    const rtk_input_events *events = &subject->config.timed;
    rtk_time last = events->count ? events->items[events->count - 1].at : 0;
    rtk_pacing *pacing = rtk_pacing_parse("60", err);
    if (!pacing)
        return false;
    rtk_run_spec spec = rtk_spec_of(subject, pacing, RTK_MIN(duration, last + 3 * RTK_SECOND));
    rtk_catalog catalog = {.config = &subject->config};
    rtk_trunk trunk;
    rtk_trunk_open(&trunk, &spec, &catalog, "");
    while (rtk_trunk_advance(&trunk)) {
    }
    *cap = rtk_cap_of(&trunk);
    bool ok = !trunk.broken;
    if (!ok)
        *err = trunk.error;
    rtk_trunk_close(&trunk);
    rtk_catalog_free(&catalog);
    rtk_pacing_destroy(pacing);
    return ok;
}
