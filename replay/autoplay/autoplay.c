#include "replay/autoplay/autoplay.h"

#include "replay/autoplay/choice.h"

#include <stdlib.h>

enum { MOST_RETREATS = 3, TURNS_BACK = 2, LOADING_FRAMES = 3 };

typedef struct player {
    rtk_run_spec spec; /* With the input so far. */
    const rtk_input_events *given;
    rtk_autoplay *found;
    rtk_catalog catalog;
    rtk_trunk trunk;
    rtk_turn turn;
    rtk_player_mind mind;
    rtk_moves made; /* One for each turn. */
    size_t retreats;
} player;

static void check(player *p, bool ok) {
    if (!ok)
        rtk_trunk_fail(&p->trunk, NULL);
}

static bool play_frames(player *p, size_t count) {
    for (rtk_time end = p->trunk.now + (rtk_time)count * p->turn.frame - RTK_MICROSECOND;
         p->trunk.now < end;) {
        if (!rtk_trunk_advance(&p->trunk))
            return false;
    }
    return true;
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
    bool going = play_frames(p, (size_t)(given_end / p->turn.frame) + LOADING_FRAMES);
    for (size_t i = 0; going && i < p->made.count; i++) {
        check(p, rtk_move_make(&p->made.items[i], p->turn, &p->trunk, input));
        going = play_frames(p, p->turn.frames);
    }
    return going;
}

/* Goes back to a turn at which the game was still alive, to make another move there. */
static bool retreat(player *p, size_t turns) {
    p->made.count -= RTK_MIN(turns, p->made.count);
    bool noted = rtk_avoid_move(&p->mind, &p->made.items[p->made.count], p->made.count);
    p->retreats++;
    p->mind.changed = true;
    rtk_trunk_close(&p->trunk);
    bool going = start(p);
    check(p, noted);
    return going;
}

/* Where a branch would cost a replay, the usual keys take turns, and only a dead end is noticed. */
static rtk_choice choose_blindly(const player *p) {
    const rtk_moves *keys = &p->mind.keys;
    for (size_t i = 0; i < keys->count; i++) {
        rtk_move move = keys->items[(p->made.count + i) % keys->count];
        move.kind = rtk_starts_with(move.input.code, "Arrow") ? RTK_HOLD : RTK_TAP;
        if (!rtk_is_avoided(&p->mind, &move, p->made.count))
            return (rtk_choice){move, false};
    }
    return (rtk_choice){{.kind = RTK_WAIT}, false};
}

/* Returns false once the run is over. */
static bool take_turn(player *p) {
    rtk_trunk *trunk = &p->trunk;
    if (trunk->now + (rtk_time)p->turn.frames * p->turn.frame > p->spec.duration) {
        play_frames(p, p->turn.frames);
        return false;
    }
    p->mind.turns = p->made.count;
    rtk_choice choice = rtk_trunk_can(trunk, RTK_CAN_BRANCH | RTK_CAN_COVER)
                            ? rtk_choose_move(&p->mind, trunk, p->turn, &p->found->notes)
                            : choose_blindly(p);
    if (choice.doomed && p->made.count > TURNS_BACK && p->retreats < MOST_RETREATS &&
        !trunk->broken)
        return retreat(p, TURNS_BACK);
    check(p, RTK_PUSH(&p->made, choice.move) &&
                 rtk_move_make(&choice.move, p->turn, trunk, &p->found->input));
    if (play_frames(p, p->turn.frames))
        return true;
    bool dead_end = !trunk->broken && trunk->ending != RTK_PLAYED && choice.move.kind != RTK_WAIT;
    return dead_end && p->retreats < 2 * MOST_RETREATS && retreat(p, 1);
}

/* A crash that the moves lead to is no reason to give no verdict. */
static void give_up_moves(player *p) {
    while (!p->trunk.broken && p->trunk.ending > RTK_QUIT && p->made.count) {
        p->made.count /= 2;
        rtk_trunk_close(&p->trunk);
        for (bool going = start(p); going;)
            going = rtk_trunk_advance(&p->trunk);
    }
}

bool rtk_autoplay_find(const rtk_run_spec *spec, const char *spared_key, rtk_autoplay *found,
                       rtk_error *err) {
    rtk_pacer pacer = rtk_pacer_start(spec->pacing);
    rtk_time frame = 0;
    rtk_pacer_next(&pacer, &frame);
    player p = {.spec = *spec,
                .given = spec->input,
                .found = found,
                .catalog = {.config = &spec->subject->config},
                .turn = rtk_turn_for(RTK_MAX(frame, RTK_MILLISECOND))};
    p.spec.input = &found->input;
    bool going = start(&p);
    rtk_trunk_list(&p.trunk);
    check(&p, rtk_moves_add_keys(&p.mind.keys, &p.trunk.scribe.keys, spared_key));
    while (going && take_turn(&p))
        rtk_progress(spec->subject->listener, "playing",
                     (double)p.trunk.now / (double)spec->duration);
    rtk_progress(spec->subject->listener, NULL, 1);
    give_up_moves(&p);
    bool ok = !p.trunk.broken;
    if (!ok)
        *err = p.trunk.error;
    rtk_trunk_close(&p.trunk);
    rtk_player_mind_free(&p.mind);
    rtk_catalog_free(&p.catalog);
    free(p.made.items);
    return ok;
}

void rtk_autoplay_free(rtk_autoplay *found) {
    free(found->input.items);
    rtk_strings_free(&found->notes);
    *found = (rtk_autoplay){0};
}
