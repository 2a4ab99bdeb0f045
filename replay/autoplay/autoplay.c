#include "replay/autoplay/autoplay.h"

#include "replay/autoplay/player.h"
#include "replay/game/look.h"
#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_RETREATS = 4,
    MOST_DEAD_ENDS = 3,
    MOST_RATES = 3,
    LOADING_FRAMES = 3,
    SHORTEST_TURN = 6
};
static const rtk_time TURN = RTK_SECOND * 3 / 10;
static const rtk_time QUICK_MENUS = 2 * RTK_SECOND, MOST_OVERTIME = 30 * RTK_SECOND;
static const double USUAL_RATE = 60;

/* One play of the game, at one rate, and with or without a gamepad. */
typedef struct attempt {
    rtk_run_spec spec; /* With the input so far, and room for overtime. */
    const rtk_run_spec *asked;
    rtk_autoplay_options options;
    bool has_gamepad, wants_gamepad;
    rtk_autoplay *found;
    rtk_catalog catalog;
    rtk_trunk trunk;
    rtk_player player;
    rtk_moves made;
    rtk_indexes exits; /* Which of those led to another screen. */
    rtk_time begun;    /* When the first could be made. */
    rtk_time awaited;  /* When a screen that comes by itself will have come. */
    double rate;
    bool follows_cap; /* It stops if the game names another rate than that. */
} attempt;

static void check(attempt *a, bool ok) {
    rtk_lookahead_check(&a->player.ahead, ok);
}

static double rate_for(double cap) {
    return cap ? cap : USUAL_RATE;
}

static bool is_at_wrong_rate(const attempt *a) {
    return a->follows_cap && rate_for(a->found->cap) != a->rate;
}

static void add_events(attempt *a, const rtk_move *move, rtk_time start) {
    rtk_input_event events[RTK_MOST_EVENTS];
    for (size_t i = 0, count = rtk_move_events(move, events); i < count; i++) {
        events[i].at = start + events[i].at * a->player.ahead.frame;
        check(a, RTK_PUSH(&a->found->input, events[i]));
    }
}

/* These three are false once play is over. */
static bool play_frames(attempt *a, size_t count) {
    rtk_trunk *trunk = &a->trunk;
    rtk_time end = trunk->now + (rtk_time)count * a->player.ahead.frame - RTK_MICROSECOND;
    bool going = true;
    while (going && trunk->now < end) {
        going = !rtk_was_interrupted() &&
                rtk_trunk_advance_to(trunk, RTK_MIN(end, trunk->now + RTK_SECOND));
        a->found->cap = RTK_MAX(a->found->cap, rtk_cap_of(trunk));
        going &= !is_at_wrong_rate(a);
    }
    return going;
}

static bool make_move(attempt *a, const rtk_move *move) {
    add_events(a, move, a->trunk.now);
    return play_frames(a, move->frames);
}

static bool copy_input(rtk_input_events *to, const rtk_input_events *from) {
    bool ok = true;
    to->count = 0;
    for (size_t i = 0; ok && i < from->count; i++)
        ok = RTK_PUSH(to, from->items[i]);
    return ok;
}

/* Plays the given input, and then the moves that have been made. A gamepad is plugged in only for
 * input that has one of its events. */
static bool start(attempt *a) {
    static const rtk_input_event plug = {.input = {RTK_PADAXIS, .code = "leftx"}};
    rtk_input_events *input = &a->found->input;
    bool copied = copy_input(input, a->asked->input) &&
                  (!a->has_gamepad || input->count || RTK_PUSH(input, plug));
    rtk_trunk_open(&a->trunk, &a->spec, &a->catalog, "option cover on\noption targets on\n");
    check(a, copied);
    a->player.ahead.reported_at = 0;
    rtk_time given_end = input->count ? input->items[input->count - 1].at : 0;
    given_end = RTK_MIN(RTK_MAX(given_end, a->spec.subject->from), a->asked->duration);
    bool going = play_frames(a, (size_t)(given_end / a->player.ahead.frame) + LOADING_FRAMES);
    a->begun = a->trunk.now;
    for (size_t i = 0; going && i < a->made.count; i++)
        going = make_move(a, &a->made.items[i]);
    if (going)
        rtk_trunk_list(&a->trunk);
    return going;
}

static bool start_again(attempt *a, size_t moves_kept) {
    rtk_standing *standing = &a->player.standing;
    if (a->trunk.ending > RTK_QUIT && !*a->player.ahead.crash)
        snprintf(a->player.ahead.crash, sizeof a->player.ahead.crash, "a crash or a hang");
    a->made.count = moves_kept;
    while (a->exits.count && a->exits.items[a->exits.count - 1] >= moves_kept)
        a->exits.count--;
    a->player.knows_screen = false;
    rtk_trunk_close(&a->trunk);
    bool going = start(a);
    if (standing->arrived > a->trunk.now)
        *standing = (rtk_standing){.arrived = a->trunk.now, .listens = true};
    return going;
}

/* Menus that take long are made up for, in whole seconds. */
static rtk_time overtime(const attempt *a) {
    rtk_time menus = RTK_MAX(a->player.standing.arrived, a->awaited) - a->begun;
    if (menus <= RTK_MIN(QUICK_MENUS, (a->asked->duration - a->begun) / 2))
        return 0;
    return RTK_MIN((menus + RTK_SECOND - 1) / RTK_SECOND * RTK_SECOND,
                   a->spec.duration - a->asked->duration);
}

static size_t frames_left(const attempt *a) {
    rtk_time left = RTK_MAX(a->asked->duration + overtime(a) - a->trunk.now, 0);
    return (size_t)((left + RTK_MICROSECOND) / a->player.ahead.frame);
}

static bool can_search(const attempt *a) {
    return rtk_trunk_can(&a->trunk, RTK_CAN_BRANCH | RTK_CAN_COVER) && !rtk_was_interrupted();
}

static bool is_short_of_play(const attempt *a) {
    return !a->player.standing.steers && can_search(a) &&
           rtk_share_not_in(&a->trunk.mirror, &a->player.knowledge.tried) >= RTK_SOME_CODE;
}

/* When the time is up with nothing to steer, an intro may still be running. */
static bool has_time(attempt *a) {
    if (frames_left(a) < a->player.knowledge.turn && is_short_of_play(a) &&
        a->awaited < a->trunk.now) {
        rtk_time wait = rtk_wait_for_news(&a->player, a->spec.duration - a->trunk.now);
        a->awaited = wait ? a->trunk.now + wait : a->awaited;
    }
    return (a->player.left = frames_left(a)) >= a->player.knowledge.turn;
}

/* Its trial has played it already, and has heard any cap that the game names. */
static void add_last_plan(attempt *a, const rtk_plan *plan) {
    for (size_t i = 0; i < plan->count; i++)
        add_events(a, &plan->moves[i],
                   a->trunk.now + (rtk_time)rtk_plan_frames(plan, i) * a->player.ahead.frame);
    a->found->cap = RTK_MAX(a->found->cap, rtk_cap_of(&a->trunk));
}

/* Plays on to the end. False if the game ended first, and no trial had shown that it would quit. */
static bool play_on(attempt *a) {
    bool going = true;
    rtk_plan plan = {0};
    while (going && has_time(a)) {
        rtk_progress(a->spec.subject->listener, "playing",
                     (double)a->trunk.now / (double)(a->asked->duration + overtime(a)));
        plan = rtk_choose_moves(&a->player);
        if (a->player.is_last) {
            add_last_plan(a, &plan);
            return true;
        }
        check(a, !a->player.leaves || RTK_PUSH(&a->exits, a->made.count));
        for (size_t i = 0; going && i < plan.count; i++) {
            check(a, RTK_PUSH(&a->made, plan.moves[i]));
            going = make_move(a, &plan.moves[i]);
        }
    }
    if (going)
        play_frames(a, frames_left(a));
    return a->trunk.ending == RTK_PLAYED ||
           (a->trunk.ending == RTK_QUIT && plan.ending == RTK_QUIT);
}

/* Takes back the last move that was no wait, for good. */
static bool retreat(attempt *a) {
    size_t count = a->made.count;
    while (count && a->made.items[count - 1].kind == RTK_WAIT)
        count--;
    if (!count || a->trunk.broken)
        return false;
    bool shunned = rtk_set_role(&a->player.knowledge, &a->made.items[count - 1], RTK_SHUNNED);
    bool going = start_again(a, count - 1);
    check(a, shunned);
    return going;
}

static void play_to_the_end(attempt *a, bool going) {
    for (int retreats = 0; going && !play_on(a) && retreats < MOST_RETREATS; retreats++)
        going = retreat(a);
    /* The check is then of what came before the crash. */
    while (!a->trunk.broken && a->trunk.ending > RTK_QUIT && a->made.count) {
        if (start_again(a, a->made.count / 2))
            play_frames(a, frames_left(a));
    }
}

static bool list_keys(attempt *a) {
    rtk_knowledge *knowledge = &a->player.knowledge;
    const rtk_strings *named = &a->trunk.mirror.keys;
    const char *spared = a->options.spared_key;
    knowledge->hints = rtk_read_hints(&a->trunk);
    return (!a->has_gamepad || (rtk_moves_add_gamepad(&knowledge->keys) &&
                                rtk_moves_add_gamepad(&knowledge->named))) &&
           rtk_moves_add_usual_keys(&knowledge->keys, spared) &&
           rtk_moves_add_named_keys(&knowledge->keys, named, spared) &&
           rtk_moves_add_named_keys(&knowledge->named, named, spared) &&
           RTK_PUSH(&knowledge->round, (rtk_move){RTK_WAIT, .frames = knowledge->turn});
}

/* From a dead end it goes back to the screen before, where another way now has more to offer. If
 * that leads to no play either, the first way stands. */
static void leave_dead_ends(attempt *a) {
    rtk_input_events first = {0};
    check(a, copy_input(&first, &a->found->input));
    for (int i = 0; i < MOST_DEAD_ENDS && a->exits.count && is_short_of_play(a) && !a->trunk.broken;
         i++) {
        size_t known = a->player.knowledge.seen_by_dead_end = a->player.knowledge.seen.count;
        play_to_the_end(a, start_again(a, a->exits.items[a->exits.count - 1]));
        if (a->player.knowledge.seen.count == known)
            break;
    }
    if (a->player.standing.steers)
        a->found->stuck = rtk_where_stuck(&a->player);
    else
        check(a, copy_input(&a->found->input, &first));
    free(first.items);
}

static void find_input(attempt *a) {
    rtk_autoplay *found = a->found;
    bool going = start(a);
    check(a, list_keys(a));
    play_to_the_end(a, going && !a->trunk.broken);
    found->stuck = can_search(a) ? rtk_where_stuck(&a->player) : (rtk_stuck){0};
    if (is_short_of_play(a) && !is_at_wrong_rate(a))
        leave_dead_ends(a);
    found->steers = a->player.standing.steers;
    found->overtime = found->steers ? overtime(a) : 0;
    size_t given = a->asked->input->count;
    while (found->input.count > given &&
           found->input.items[found->input.count - 1].at >= a->asked->duration + found->overtime)
        found->input.count--;
    if (given)
        found->stuck = (rtk_stuck){0};
}

static bool note_bound(const attempt *a) {
    return !a->player.cut ||
           rtk_strings_take(&a->found->notes,
                            rtk_format("autoplay's trials reached their bound, so %zu of its "
                                       "choices were made without a search; a longer --duration "
                                       "allows more",
                                       a->player.cut));
}

static bool play_at_rate(attempt *a, rtk_error *err) {
    char name[32];
    snprintf(name, sizeof name, "%.9g", a->rate);
    rtk_pacing *pacing = rtk_pacing_parse(name, err);
    a->spec.pacing = pacing;
    bool ok = pacing && rtk_spec_check(&a->spec, err);
    if (ok) {
        rtk_pacer pacer = rtk_pacer_start(pacing);
        rtk_time frame = 1;
        rtk_pacer_next(&pacer, &frame);
        a->player.ahead = (rtk_lookahead){&a->trunk, &a->found->notes, .frame = frame};
        a->player.knowledge.turn = (size_t)RTK_MAX(SHORTEST_TURN, (TURN + frame / 2) / frame);
        find_input(a);
        check(a, note_bound(a));
        a->wants_gamepad = a->player.knowledge.hints.gamepad && !a->found->steers &&
                           (can_search(a) || a->trunk.broken);
        ok = !a->trunk.broken;
        if (!ok)
            *err = a->trunk.error;
        rtk_trunk_close(&a->trunk);
    }
    rtk_player_free(&a->player);
    rtk_catalog_free(&a->catalog);
    free(a->made.items);
    free(a->exits.items);
    rtk_pacing_destroy(pacing);
    return ok;
}

/* A game names its cap as it plays, and a title screen may have a lower one than the rest. */
static bool play_at_cap(attempt *model, rtk_autoplay *found, rtk_error *err) {
    bool ok = true, again = true;
    for (int rates = 1; ok && again; rates++) {
        attempt a = *model;
        a.found = found;
        a.spec.input = &found->input;
        a.rate = rate_for(found->cap);
        a.follows_cap = rates < MOST_RATES;
        rtk_strings_free(&found->notes);
        ok = play_at_rate(&a, err);
        again = is_at_wrong_rate(&a);
        model->wants_gamepad = a.wants_gamepad;
    }
    return ok;
}

/* A gamepad may change how a game plays, so it is plugged in only if nothing else will do. */
static bool play_with_gamepad(attempt *model, rtk_autoplay *found, bool is_first_result) {
    rtk_autoplay other = {.cap = found->cap};
    rtk_error ignored;
    model->has_gamepad = true;
    bool is_better = play_at_cap(model, &other, &ignored) && (other.steers || is_first_result);
    rtk_autoplay_free(is_better ? found : &other);
    if (is_better)
        *found = other;
    return is_better;
}

bool rtk_autoplay_find(const rtk_run_spec *spec, rtk_autoplay_options options, rtk_autoplay *found,
                       rtk_error *err) {
    attempt model = {*spec, spec, options, rtk_uses_gamepad(spec->input),
                     .catalog = {.config = &spec->subject->config}};
    model.spec.duration += options.may_overrun ? MOST_OVERTIME : 0;
    bool ok = play_at_cap(&model, found, err);
    if (model.wants_gamepad && !spec->input->count)
        ok |= play_with_gamepad(&model, found, !ok);
    rtk_progress(spec->subject->listener, NULL, 1);
    return ok;
}

void rtk_autoplay_free(rtk_autoplay *found) {
    free(found->input.items);
    rtk_strings_free(&found->notes);
    *found = (rtk_autoplay){0};
}
