#include "replay/autoplay/autoplay.h"

#include "replay/autoplay/choice.h"
#include "replay/game/look.h"
#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_RETREATS = 4, MOST_RATES = 3, LOADING_FRAMES = 3, SHORTEST_TURN = 6 };
static const rtk_time TURN = RTK_SECOND * 3 / 10;
static const double USUAL_RATE = 60;

typedef struct player {
    rtk_run_spec spec; /* With the input so far. */
    const rtk_input_events *given;
    const char *spared_key;
    rtk_autoplay *found;
    rtk_catalog catalog;
    rtk_trunk trunk;
    rtk_mind mind;
    rtk_moves made;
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

/* Plays the given input, and then the moves that have been made. */
static bool start(player *p) {
    rtk_input_events *input = &p->found->input;
    input->count = 0;
    bool copied = true;
    for (size_t i = 0; copied && i < p->given->count; i++)
        copied = RTK_PUSH(input, p->given->items[i]);
    rtk_trunk_open(&p->trunk, &p->spec, &p->catalog, "");
    check(p, copied);
    rtk_time given_end = input->count ? input->items[input->count - 1].at : 0;
    bool going = play_frames(p, (size_t)(given_end / p->mind.tryouts.frame) + LOADING_FRAMES);
    for (size_t i = 0; going && i < p->made.count; i++)
        going = make_move(p, &p->made.items[i]);
    return going;
}

static bool start_again(player *p, size_t moves_kept) {
    p->made.count = moves_kept;
    p->mind.knows_screen = false;
    rtk_trunk_close(&p->trunk);
    return start(p);
}

static size_t frames_left(const player *p) {
    rtk_time left = RTK_MAX(p->spec.duration - p->trunk.now, 0);
    return (size_t)((left + RTK_MICROSECOND) / p->mind.tryouts.frame);
}

/* Plays on to the end. False if the game ended first, and no trial had shown that it would quit. */
static bool play_on(player *p) {
    bool going = true;
    rtk_plan plan = {0};
    while (going && (p->mind.left = frames_left(p)) >= p->mind.lore.turn) {
        rtk_progress(p->spec.subject->listener, "playing",
                     (double)p->trunk.now / (double)p->spec.duration);
        plan = rtk_choose_moves(&p->mind);
        for (size_t i = 0; going && i < plan.count; i++) {
            check(p, RTK_PUSH(&p->made, plan.moves[i]));
            going = make_move(p, &plan.moves[i]);
        }
    }
    if (going)
        play_frames(p, p->mind.lore.turn);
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
    bool shunned = rtk_lore_shun(&p->mind.lore, &p->made.items[count - 1]);
    bool going = start_again(p, count - 1);
    check(p, shunned);
    return going;
}

static void search(player *p) {
    rtk_lore *lore = &p->mind.lore;
    bool going = start(p);
    if (going)
        rtk_trunk_list(&p->trunk);
    check(p, rtk_moves_add_keys(&lore->keys, &p->trunk.scribe.keys, p->spared_key) &&
                 RTK_PUSH(&lore->round, (rtk_move){RTK_WAIT, .frames = lore->turn}));
    going &= !p->trunk.broken;
    for (int retreats = 0; going && !play_on(p) && retreats < MOST_RETREATS; retreats++)
        going = retreat(p);
    /* A crash that the moves lead to is no reason to give no verdict. */
    while (!p->trunk.broken && p->trunk.ending > RTK_QUIT && p->made.count) {
        if (start_again(p, p->made.count / 2))
            play_frames(p, frames_left(p) + 1);
    }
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
        ok = !p->trunk.broken;
        if (!ok)
            *err = p->trunk.error;
        rtk_trunk_close(&p->trunk);
    }
    rtk_mind_free(&p->mind);
    rtk_catalog_free(&p->catalog);
    free(p->made.items);
    rtk_pacing_destroy(pacing);
    return ok;
}

/* A game names its cap as it plays, and a title screen may have a lower one than the rest. */
bool rtk_autoplay_find(const rtk_run_spec *spec, const char *spared_key, rtk_autoplay *found,
                       rtk_error *err) {
    bool ok = true, again = true;
    for (int rates = 1; ok && again; rates++) {
        player p = {*spec,
                    spec->input,
                    spared_key,
                    found,
                    .catalog = {.config = &spec->subject->config},
                    .rate = rate_for(found->cap),
                    .follows_cap = rates < MOST_RATES};
        p.spec.input = &found->input;
        rtk_strings_free(&found->notes);
        ok = play_at_rate(&p, err);
        again = is_at_wrong_rate(&p);
    }
    rtk_progress(spec->subject->listener, NULL, 1);
    return ok;
}

void rtk_autoplay_free(rtk_autoplay *found) {
    free(found->input.items);
    rtk_strings_free(&found->notes);
    *found = (rtk_autoplay){0};
}
