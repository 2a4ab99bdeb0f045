#include "replay/check/judgeable.h"

#include "replay/check/field_stats.h"
#include "replay/game/game_output.h"
#include "replay/game/stepper.h"
#include "replay/text/style.h"

/* The longest experiment plays a second, from a moment at which the game has got going. */
static const rtk_time SHORTEST_PLAY = 3 * RTK_SECOND / 2;

static bool only_lets_go(const rtk_input *input) {
    return input->type == RTK_KEYUP || input->type == RTK_POINTERUP || input->type == RTK_MOUSEUP ||
           input->type == RTK_PADUP || !rtk_input_cuts(input);
}

/* It ended within two frames of the user's last event. Autoplay's events come after the user's, and
 * are never meant to quit. */
static bool was_told_to_quit(const rtk_run_spec *spec, const rtk_outcome *outcome) {
    size_t delivered = outcome->input_ticks.count;
    size_t given = spec->input->count - spec->subject->game->autoplayed;
    if (!delivered || delivered > given)
        return false;
    for (size_t i = delivered; i < given; i++) {
        if (!only_lets_go(&spec->input->items[i].input))
            return false;
    }
    return spec->input->items[delivered - 1].at + 2 * outcome->longest >= outcome->end.play;
}

bool rtk_require_played(const rtk_run_spec *spec, const rtk_outcome *outcome, rtk_error *err) {
    rtk_time played = outcome->end.play;
    if (!outcome->quit || played >= spec->duration / 2)
        return true;
    const char *last_words = outcome->failure.message;
    bool complained = rtk_tells_of_error(last_words);
    if (!complained && (played >= SHORTEST_PLAY || was_told_to_quit(spec, outcome)))
        return true;
    return rtk_fail_at(err, spec->subject->path, 0,
                       "the game quit after %s of %s, %s; mend what ended it, or give it --input "
                       "that keeps it going, or if that is all there is to play, add --duration "
                       "%.3g%s",
                       rtk_time_text(played).text, rtk_time_text(spec->duration).text,
                       complained ? "and told of an error" : "too soon to be checked",
                       rtk_seconds(RTK_MAX(played, RTK_MILLISECOND)), last_words);
}

enum { FIRST, AGAIN, DEAF, RUNS };
enum { UNSTABLE_SHOWN = 6 };

bool rtk_require_stable(const rtk_run_spec *reference, const rtk_instability *unstable,
                        rtk_error *err) {
    const rtk_strings *paths = &unstable->paths;
    if (!paths->count && !unstable->timing)
        return true;
    rtk_text names = {0};
    for (size_t i = 0; i < RTK_MIN(paths->count, UNSTABLE_SHOWN); i++) {
        rtk_text_put(&names, i ? ", " : "");
        rtk_text_quote(&names, paths->items[i], strlen(paths->items[i]));
    }
    rtk_error_set_at(err, reference->subject->path, 0,
                     "unstable: the game differs from itself when run %s is played twice, which "
                     "is no frame-rate bug; ",
                     rtk_pacing_name(reference->pacing));
    if (paths->count)
        rtk_error_append(err, "mend that, or leave out the fields with: ignore = { %s }",
                         rtk_text_string(&names));
    else
        rtk_error_append(err, "its ticks or its end come at other times");
    if (paths->count > UNSTABLE_SHOWN)
        rtk_error_append(err, " and %zu more", paths->count - UNSTABLE_SHOWN);
    rtk_text_free(&names);
    return false;
}

/* Warns of an event that falls on the end of a tick. In a game that adds up floats, rounding then
 * decides which tick gets it. */
static void warn_of_boundaries(const rtk_run_spec *spec, const rtk_outcome *outcome) {
    double rate = round((double)outcome->end.tick / rtk_seconds(RTK_MAX(outcome->end.now, 1)));
    for (size_t i = 0; rate > 0 && i < outcome->input_ticks.count; i++) {
        double at = rtk_seconds(spec->input->items[i].at);
        if (at > 0 && fabs(remainder(at * rate, 1)) < 0.01) {
            rtk_note(
                spec->subject->listener,
                "warning: the input at %g s falls on a tick's boundary, so rounding may put it "
                "a tick apart in two runs; %.3f is in mid-tick",
                at, at + 0.5 / rate);
            return;
        }
    }
}

bool rtk_judge_repeat(const rtk_run_spec *reference, const rtk_tape *first, const rtk_tape *again,
                      rtk_instability *unstable, rtk_error *err) {
    const rtk_subject *subject = reference->subject;
    const rtk_outcome *outcome = &first->outcome;
    if (outcome->failed || (again && again->outcome.failed)) {
        *err = outcome->failed ? outcome->failure : again->outcome.failure;
        return false;
    }
    if (!rtk_require_played(reference, outcome, err))
        return false;
    if (rtk_config_option(&subject->config, "tick") && !outcome->end.tick)
        return rtk_fail_at(err, subject->path, 0,
                           "the game never called '%s'; `tick` names its fixed-step function",
                           rtk_config_option(&subject->config, "tick"));
    warn_of_boundaries(reference, outcome);
    return !again || rtk_find_instability(first, again, unstable, err);
}

static bool check_activity(const rtk_subject *subject, const rtk_tape *tapes, bool has_input,
                           rtk_error *err) {
    if (!tapes[FIRST].outcome.has_data)
        return rtk_fail_at(err, subject->path, 0,
                           "there is nothing to compare: the game has no watched field; see: "
                           "retick run --fields");
    rtk_run_stats stats = {0};
    bool ok = rtk_stats_gather(&stats, &tapes[FIRST], err), changed = false;
    for (size_t i = 0; i < stats.fields.count; i++)
        changed |= stats.fields.items[i].changed;
    rtk_stats_free(&stats);
    if (ok && (!changed || (has_input && tapes[DEAF].outcome.hash == tapes[FIRST].outcome.hash)))
        rtk_note(subject->listener,
                 "warning: %s, so the game may be stuck in a menu; get past it with, say, --input "
                 "'0.5 press Enter'",
                 changed ? "the input changed no watched field" : "no watched field ever changed");
    return ok;
}

bool rtk_game_require_repeatable(const rtk_run_spec *reference, int jobs, rtk_error *err) {
    rtk_run_spec specs[RUNS];
    rtk_tape tapes[RUNS] = {0};
    for (size_t i = 0; i < RUNS; i++) {
        specs[i] = rtk_spec_bare(reference);
        specs[i].deaf = i == DEAF;
        specs[i].state_every = specs[i].view = i != DEAF;
    }
    specs[FIRST].tell = true;
    bool has_input = reference->input->count > 0;
    rtk_tape_batch batch = {.specs = specs, .count = has_input ? RUNS : DEAF, .jobs = jobs};
    rtk_instability unstable = {0};
    bool ok = rtk_tapes_record(&batch, tapes, err) &&
              rtk_judge_repeat(reference, &tapes[FIRST], &tapes[AGAIN], &unstable, err) &&
              rtk_require_stable(reference, &unstable, err) &&
              check_activity(reference->subject, tapes, has_input, err);
    rtk_strings_free(&unstable.paths);
    for (size_t i = 0; i < RUNS; i++)
        rtk_tape_free(&tapes[i]);
    return ok;
}
