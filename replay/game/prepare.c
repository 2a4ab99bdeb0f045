/* Checks that a game can be judged at all, before it is. */
#include "replay/game/census.h"
#include "replay/game/hooks.h"
#include "replay/game/ladder.h"
#include "replay/game/look.h"

#include <stdlib.h>

enum { FIRST, AGAIN, DEAF, RUNS };
enum { UNSTABLE_SHOWN = 6 };

typedef struct unstable {
    rtk_map ids;
    rtk_text names;
} unstable;

static bool add_unstable(unstable *found, const rtk_fields *a, const rtk_fields *b,
                         rtk_error *err) {
    rtk_changes changes = {0};
    bool ok = !a || !b || rtk_changes_find(&changes, a, b, err);
    for (size_t i = 0; ok && i < changes.count; i++) {
        size_t known = found->ids.count;
        ok = rtk_map_put(&found->ids, changes.items[i].id, 0) || rtk_fail_memory(err);
        if (found->ids.count > known && known < UNSTABLE_SHOWN) {
            rtk_text_put(&found->names, known ? ", " : "");
            rtk_text_quote(&found->names, changes.items[i].path, strlen(changes.items[i].path));
        }
    }
    rtk_changes_free(&changes);
    return ok;
}

static bool refuse_unstable(const rtk_subject *subject, const rtk_plan *plan, const rtk_tape *tapes,
                            rtk_error *err) {
    unstable found = {0};
    rtk_reader first, again;
    rtk_reader_open(&first, &tapes[FIRST]);
    rtk_reader_open(&again, &tapes[AGAIN]);
    bool ok = true;
    for (const rtk_row *a, *b;
         ok && (a = rtk_reader_next(&first)) && (b = rtk_reader_next(&again));)
        ok = a->hash == b->hash || (add_unstable(&found, a->state, b->state, err) &&
                                    add_unstable(&found, a->view, b->view, err));
    ok &= rtk_reader_close(&first, err);
    ok &= rtk_reader_close(&again, err);
    if (ok) {
        rtk_error_set_at(
            err, subject->path, 0,
            "unstable: the game differs from itself when run %s is played twice, which "
            "is no frame-rate bug; ",
            rtk_pacing_name(plan->pacing));
        if (!found.ids.count)
            rtk_error_append(err, "its ticks or its end come at other times");
        else
            rtk_error_append(err, "mend that, or leave out the fields with: ignore = { %s }",
                             rtk_text_string(&found.names));
        if (found.ids.count > UNSTABLE_SHOWN)
            rtk_error_append(err, " and %zu more", found.ids.count - UNSTABLE_SHOWN);
    }
    rtk_text_free(&found.names);
    rtk_map_free(&found.ids);
    return false;
}

static bool warn_if_stuck(const rtk_subject *subject, const rtk_tape *tapes, bool has_input,
                          rtk_error *err) {
    rtk_census census = {0};
    bool ok = rtk_census_take(&census, subject, &tapes[FIRST], err), changed = false;
    for (size_t i = 0; i < census.habits.count; i++)
        changed |= census.habits.items[i].changed && !census.habits.items[i].noise;
    rtk_census_free(&census);
    if (ok && (!changed || (has_input && tapes[DEAF].outcome.hash == tapes[FIRST].outcome.hash)))
        rtk_note(subject->listener,
                 "warning: %s, so the game may be stuck in a menu; get past it with, say, --input "
                 "'0.5 press Enter'",
                 changed ? "the input changed no watched field" : "no watched field ever changed");
    return ok;
}

/* A game that adds up floats may count a tick that ends on the event's instant, or not yet. */
static void warn_of_boundaries(const rtk_subject *subject, const rtk_outcome *outcome) {
    const rtk_cues *cues = &subject->script.timed;
    double rate = round((double)outcome->end.tick / rtk_seconds(RTK_MAX(outcome->end.now, 1)));
    for (size_t i = 0; rate > 0 && i < outcome->cue_ticks.count; i++) {
        double at = rtk_seconds(cues->items[i].at);
        if (at > 0 && fabs(remainder(at * rate, 1)) < 0.01) {
            rtk_note(
                subject->listener,
                "warning: the input at %g s falls on a tick's boundary, so rounding may put it "
                "a tick apart in two runs; %.3f is in mid-tick",
                at, at + 0.5 / rate);
            return;
        }
    }
}

static bool judge_repeat(const rtk_subject *subject, const rtk_plan *plan, const rtk_tape *tapes,
                         bool has_input, rtk_error *err) {
    const rtk_outcome *first = &tapes[FIRST].outcome, *again = &tapes[AGAIN].outcome;
    if (first->failed || again->failed) {
        *err = first->failed ? first->failure : again->failure;
        return false;
    }
    if (!first->has_data)
        return rtk_fail_at(err, subject->path, 0,
                           "there is nothing to compare: the game has no watched field that is not "
                           "noise; see: retick run --fields");
    if (first->hash != again->hash)
        return refuse_unstable(subject, plan, tapes, err);
    if (rtk_script_option(&subject->script, "tick") && !first->end.tick)
        return rtk_fail_at(err, subject->path, 0,
                           "the game never called '%s'; `tick` names its fixed-step function",
                           rtk_script_option(&subject->script, "tick"));
    warn_of_boundaries(subject, first);
    return warn_if_stuck(subject, tapes, has_input, err);
}

static bool repeat(const rtk_subject *subject, const rtk_plan *reference, rtk_purpose purpose,
                   int jobs, rtk_error *err) {
    rtk_plan plans[RUNS];
    rtk_tape tapes[RUNS] = {0};
    for (size_t i = 0; i < RUNS; i++)
        plans[i] = (rtk_plan){.pacing = reference->pacing,
                              .duration = reference->duration,
                              .whole_frames = reference->whole_frames,
                              .deaf = i == DEAF,
                              .view = i != DEAF,
                              .state_every = i != DEAF};
    plans[FIRST].tell = purpose == RTK_TO_RECORD ? RTK_TELL_ALL : RTK_TELL_WARNINGS;
    bool has_input = subject->script.timed.count > 0;
    rtk_session session = {
        .subject = subject, .plans = plans, .count = has_input ? RUNS : DEAF, .jobs = jobs};
    bool ok = rtk_tapes_record(&session, tapes, err) &&
              judge_repeat(subject, reference, tapes, has_input, err);
    for (size_t i = 0; i < RUNS; i++)
        rtk_tape_free(&tapes[i]);
    return ok;
}

bool rtk_game_prepare(const rtk_subject *subject, const rtk_plan *reference, rtk_purpose purpose,
                      int jobs, rtk_error *err) {
    rtk_game *game = subject->user;
    if (purpose == RTK_TO_RUN)
        return rtk_check_patterns(subject, reference, err);
    game->prepared = game->prepared || (rtk_check_patterns(subject, reference, err) &&
                                        repeat(subject, reference, purpose, jobs, err));
    return game->prepared &&
           rtk_ladder_prepare(subject, reference->duration, jobs, purpose == RTK_TO_HUNT, err);
}
