#include "replay/autoplay/autoplay.h"

#include "replay/autoplay/impasse.h"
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

typedef struct player {
    rtk_run_spec spec; /* With the input so far, and room for overtime. */
    const rtk_run_spec *asked;
    rtk_autoplay_options options;
    bool has_gamepad, wants_gamepad;
    rtk_autoplay *found;
    rtk_catalog catalog;
    rtk_trunk trunk;
    rtk_mind mind;
    rtk_moves made;
    rtk_indexes exits; /* Which of those led to another screen. */
    rtk_time begun;    /* When the first could be made. */
    rtk_time awaited;  /* When a screen that comes by itself will have come. */
    double rate;
    bool follows_cap; /* It stops if the game names another rate than that. */
} player;

static void check(player *p, bool ok) {
    if (!ok)
        rtk_trunk_fail(&p->trunk, NULL);
}

static double rate_for(double cap) {
    return cap ? cap : USUAL_RATE;
}

static bool is_at_wrong_rate(const player *p) {
    return p->follows_cap && rate_for(p->found->cap) != p->rate;
}

/* These three are false once play is over. */
static bool play_frames(player *p, size_t count) {
    rtk_trunk *trunk = &p->trunk;
    rtk_time end = trunk->now + (rtk_time)count * p->mind.tryouts.frame - RTK_MICROSECOND;
    bool going = true;
    while (going && trunk->now < end) {
        going = !rtk_was_interrupted() && rtk_trunk_advance(trunk);
        p->found->cap = RTK_MAX(p->found->cap, rtk_cap_of(trunk));
        going &= !is_at_wrong_rate(p);
    }
    return going;
}

static bool make_move(player *p, const rtk_move *move) {
    rtk_input_event events[RTK_MOST_EVENTS];
    for (size_t i = 0, count = rtk_move_events(move, events); i < count; i++) {
        events[i].at = p->trunk.now + events[i].at * p->mind.tryouts.frame;
        check(p, RTK_PUSH(&p->found->input, events[i]));
    }
    return play_frames(p, move->frames);
}

static bool copy_input(rtk_input_events *to, const rtk_input_events *from) {
    bool ok = true;
    to->count = 0;
    for (size_t i = 0; ok && i < from->count; i++)
        ok = RTK_PUSH(to, from->items[i]);
    return ok;
}

/* Plays the given input, and then the moves that have been made. A gamepad is plugged in only for
 * input that has one of its events. Lines are noted while the game loads. */
static bool start(player *p) {
    static const rtk_input_event plug = {.input = {RTK_PADAXIS, .code = "leftx"}};
    rtk_input_events *input = &p->found->input;
    bool copied = copy_input(input, p->asked->input) &&
                  (!p->has_gamepad || input->count || RTK_PUSH(input, plug));
    rtk_trunk_open(&p->trunk, &p->spec, &p->catalog, "option cover on\noption targets on\n");
    check(p, copied);
    if (rtk_trunk_can(&p->trunk, RTK_CAN_COVER) && !p->trunk.broken)
        rtk_text_put(rtk_game_orders(p->trunk.stepper), "cover off\n");
    rtk_time given_end = input->count ? input->items[input->count - 1].at : 0;
    given_end = RTK_MIN(RTK_MAX(given_end, p->spec.subject->from), p->asked->duration);
    bool going = play_frames(p, (size_t)(given_end / p->mind.tryouts.frame) + LOADING_FRAMES);
    p->begun = p->trunk.now;
    for (size_t i = 0; going && i < p->made.count; i++)
        going = make_move(p, &p->made.items[i]);
    if (going)
        rtk_trunk_list(&p->trunk);
    return going;
}

static bool start_again(player *p, size_t moves_kept) {
    rtk_standing *standing = &p->mind.standing;
    if (p->trunk.ending > RTK_QUIT && !*p->mind.tryouts.crash)
        snprintf(p->mind.tryouts.crash, sizeof p->mind.tryouts.crash, "a crash or a hang");
    p->made.count = moves_kept;
    while (p->exits.count && p->exits.items[p->exits.count - 1] >= moves_kept)
        p->exits.count--;
    p->mind.knows_screen = false;
    rtk_trunk_close(&p->trunk);
    bool going = start(p);
    if (standing->arrived > p->trunk.now)
        *standing = (rtk_standing){.arrived = p->trunk.now, .listens = true};
    return going;
}

/* Menus that take long are made up for, in whole seconds. */
static rtk_time overtime(const player *p) {
    rtk_time menus = RTK_MAX(p->mind.standing.arrived, p->awaited) - p->begun;
    if (menus <= RTK_MIN(QUICK_MENUS, (p->asked->duration - p->begun) / 2))
        return 0;
    return RTK_MIN((menus + RTK_SECOND - 1) / RTK_SECOND * RTK_SECOND,
                   p->spec.duration - p->asked->duration);
}

static size_t frames_left(const player *p) {
    rtk_time left = RTK_MAX(p->asked->duration + overtime(p) - p->trunk.now, 0);
    return (size_t)((left + RTK_MICROSECOND) / p->mind.tryouts.frame);
}

static bool can_search(const player *p) {
    return rtk_trunk_can(&p->trunk, RTK_CAN_BRANCH | RTK_CAN_COVER) && !rtk_was_interrupted();
}

static bool is_short_of_play(const player *p) {
    return !p->mind.standing.steers && can_search(p) &&
           rtk_lore_unrun_share(&p->mind.lore, &p->trunk.mirror) >= RTK_SOME_CODE;
}

/* When the time is up with nothing to steer, an intro may still be running. */
static bool has_time(player *p) {
    if (frames_left(p) < p->mind.lore.turn && is_short_of_play(p) && p->awaited < p->trunk.now) {
        rtk_time wait = rtk_wait_for_news(&p->mind, p->spec.duration - p->trunk.now);
        p->awaited = wait ? p->trunk.now + wait : p->awaited;
    }
    return (p->mind.left = frames_left(p)) >= p->mind.lore.turn;
}

/* Plays on to the end. False if the game ended first, and no trial had shown that it would quit. */
static bool play_on(player *p) {
    bool going = true;
    rtk_plan plan = {0};
    while (going && has_time(p)) {
        rtk_progress(p->spec.subject->listener, "playing",
                     (double)p->trunk.now / (double)(p->asked->duration + overtime(p)));
        plan = rtk_choose_moves(&p->mind);
        check(p, !p->mind.leaves || RTK_PUSH(&p->exits, p->made.count));
        for (size_t i = 0; going && i < plan.count; i++) {
            check(p, RTK_PUSH(&p->made, plan.moves[i]));
            going = make_move(p, &plan.moves[i]);
        }
    }
    if (going)
        play_frames(p, frames_left(p));
    return p->trunk.ending == RTK_PLAYED ||
           (p->trunk.ending == RTK_QUIT && plan.ending == RTK_QUIT);
}

/* Takes back the last move that was no wait, for good. */
static bool retreat(player *p) {
    size_t count = p->made.count;
    while (count && p->made.items[count - 1].kind == RTK_WAIT)
        count--;
    if (!count || p->trunk.broken)
        return false;
    bool shunned = rtk_set_role(&p->mind.lore, &p->made.items[count - 1], RTK_SHUNNED);
    bool going = start_again(p, count - 1);
    check(p, shunned);
    return going;
}

static void play_to_the_end(player *p, bool going) {
    for (int retreats = 0; going && !play_on(p) && retreats < MOST_RETREATS; retreats++)
        going = retreat(p);
    /* The check is then of what came before the crash. */
    while (!p->trunk.broken && p->trunk.ending > RTK_QUIT && p->made.count) {
        if (start_again(p, p->made.count / 2))
            play_frames(p, frames_left(p));
    }
}

static bool learn_controls(player *p) {
    rtk_lore *lore = &p->mind.lore;
    const rtk_strings *named = &p->trunk.mirror.keys;
    const char *spared = p->options.spared_key;
    lore->hints = rtk_read_hints(&p->trunk);
    return (!p->has_gamepad ||
            (rtk_moves_add_gamepad(&lore->keys) && rtk_moves_add_gamepad(&lore->named))) &&
           rtk_moves_add_usual_keys(&lore->keys, spared) &&
           rtk_moves_add_named_keys(&lore->keys, named, spared) &&
           rtk_moves_add_named_keys(&lore->named, named, spared) &&
           RTK_PUSH(&lore->round, (rtk_move){RTK_WAIT, .frames = lore->turn});
}

/* From a dead end it goes back to the screen before, where another way now has more to offer. If
 * that leads to no play either, the first way stands. */
static void leave_dead_ends(player *p) {
    rtk_input_events first = {0};
    check(p, copy_input(&first, &p->found->input));
    for (int i = 0; i < MOST_DEAD_ENDS && p->exits.count && is_short_of_play(p) && !p->trunk.broken;
         i++) {
        size_t known = p->mind.lore.seen.count;
        play_to_the_end(p, start_again(p, p->exits.items[p->exits.count - 1]));
        if (p->mind.lore.seen.count == known)
            break;
    }
    if (p->mind.standing.steers)
        p->found->impasse = rtk_describe_impasse(&p->mind);
    else
        check(p, copy_input(&p->found->input, &first));
    free(first.items);
}

static void search(player *p) {
    rtk_autoplay *found = p->found;
    bool going = start(p);
    check(p, learn_controls(p));
    play_to_the_end(p, going && !p->trunk.broken);
    found->impasse = can_search(p) ? rtk_describe_impasse(&p->mind) : (rtk_impasse){0};
    if (is_short_of_play(p) && !is_at_wrong_rate(p))
        leave_dead_ends(p);
    found->steers = p->mind.standing.steers;
    found->overtime = found->steers ? overtime(p) : 0;
    size_t given = p->asked->input->count;
    while (found->input.count > given &&
           found->input.items[found->input.count - 1].at >= p->asked->duration + found->overtime)
        found->input.count--;
    if (given)
        found->impasse = (rtk_impasse){0};
}

static bool note_bound(const player *p) {
    return !p->mind.cut ||
           rtk_strings_take(&p->found->notes,
                            rtk_format("autoplay's trials reached their bound, so %zu of its "
                                       "choices were made without a search; a longer --duration "
                                       "allows more",
                                       p->mind.cut));
}

static bool play_at_rate(player *p, rtk_error *err) {
    char name[32];
    snprintf(name, sizeof name, "%.9g", p->rate);
    rtk_pacing *pacing = rtk_pacing_parse(name, err);
    p->spec.pacing = pacing;
    bool ok = pacing && rtk_spec_check(&p->spec, err);
    if (ok) {
        rtk_pacer pacer = rtk_pacer_start(pacing);
        rtk_time frame = 1;
        rtk_pacer_next(&pacer, &frame);
        p->mind.tryouts = (rtk_tryouts){&p->trunk, &p->found->notes, .frame = frame};
        p->mind.lore.turn = (size_t)RTK_MAX(SHORTEST_TURN, (TURN + frame / 2) / frame);
        search(p);
        check(p, note_bound(p));
        p->wants_gamepad =
            p->mind.lore.hints.gamepad && !p->found->steers && (can_search(p) || p->trunk.broken);
        ok = !p->trunk.broken;
        if (!ok)
            *err = p->trunk.error;
        rtk_trunk_close(&p->trunk);
    }
    rtk_mind_free(&p->mind);
    rtk_catalog_free(&p->catalog);
    free(p->made.items);
    free(p->exits.items);
    rtk_pacing_destroy(pacing);
    return ok;
}

/* A game names its cap as it plays, and a title screen may have a lower one than the rest. */
static bool play_at_cap(player *model, rtk_autoplay *found, rtk_error *err) {
    bool ok = true, again = true;
    for (int rates = 1; ok && again; rates++) {
        player p = *model;
        p.found = found;
        p.spec.input = &found->input;
        p.rate = rate_for(found->cap);
        p.follows_cap = rates < MOST_RATES;
        rtk_strings_free(&found->notes);
        ok = play_at_rate(&p, err);
        again = is_at_wrong_rate(&p);
        model->wants_gamepad = p.wants_gamepad;
    }
    return ok;
}

/* A gamepad may change how a game plays, so it is plugged in only if nothing else will do. */
static bool play_with_gamepad(player *model, rtk_autoplay *found, bool is_first_result) {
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
    player model = {*spec, spec, options, rtk_uses_gamepad(spec->input),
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
