/* Searches a screen for an exit that no brief trial of the usual moves shows: one of many buttons,
 * a button that is not drawn, two keys at once, or a move that takes time to tell. */
#include "replay/autoplay/controls_state.h"
#include "replay/os/os.h"

#include <stdlib.h>

enum { SWEPT_FRAMES = 6, SWEPT_AT_ONCE = 24, MOST_SWEPT = 96, MOST_STOPS = 12 };
enum { MOST_OPENERS = 4, PATIENT_TURNS = 7 };

static double unrun_share(const rtk_controls_state *s) {
    return rtk_share_not_in(&s->ahead->trunk->mirror, &s->knowledge->tried);
}

static bool is_over(const rtk_controls_state *s) {
    return s->result.exit.kind != RTK_WAIT || rtk_has_new_exit(s) || rtk_was_interrupted() ||
           (s->result.steers && unrun_share(s) < RTK_MUCH_CODE);
}

/* Makes many moves in each branch, and gives a trial of its own to one that runs other lines or
 * ends the game. What followed that one is swept again, as it may have met another screen. */
static void sweep(rtk_controls_state *s, rtk_moves *moves, size_t next) {
    for (size_t i = next; i < moves->count; i++)
        moves->items[i].frames = SWEPT_FRAMES;
    for (size_t stops = 0; next < moves->count && stops < MOST_STOPS && !is_over(s);) {
        size_t count = RTK_MIN(moves->count - next, SWEPT_AT_ONCE);
        const rtk_take *take = rtk_try_for_lines(s->ahead, moves->items + next, count);
        size_t row = rtk_rows_beyond(&s->lines, take).first;
        row = row || take->ending == RTK_PLAYED ? row : rtk_take_last(take) + 1;
        next += row ? RTK_MIN(row, count) : count;
        if (!row)
            continue;
        stops++;
        rtk_try_alone(s, &moves->items[next - 1]);
        if (rtk_role_of(s->knowledge, &moves->items[next - 1]) != RTK_LEAVES)
            rtk_lookahead_check(s->ahead, rtk_screen_add(&s->lines, take, row));
    }
}

static void sweep_pairs_of_keys(rtk_controls_state *s) {
    const rtk_moves *keys = &s->knowledge->named;
    rtk_moves pairs = {0};
    for (size_t a = 0; a < keys->count; a++) {
        for (size_t b = 0; b < a && pairs.count < MOST_SWEPT; b++) {
            rtk_move both = keys->items[a];
            both.with = keys->items[b].input;
            if (rtk_role_of(s->knowledge, &keys->items[a]) != RTK_LEAVES &&
                rtk_role_of(s->knowledge, &keys->items[b]) != RTK_LEAVES)
                rtk_lookahead_check(s->ahead, RTK_PUSH(&pairs, both));
        }
    }
    sweep(s, &pairs, 0);
    free(pairs.items);
}

/* The turns after which the screen has given way to one with new lines; or 0. */
static size_t turns_to_new_screen(rtk_controls_state *s, rtk_move first) {
    rtk_move moves[PATIENT_TURNS];
    for (size_t i = 0; i < PATIENT_TURNS; i++)
        moves[i] = rtk_move_lasting(i ? (rtk_move){.kind = RTK_WAIT} : first, s->knowledge->turn);
    const rtk_take *take = rtk_try_for_screens(s->ahead, moves, PATIENT_TURNS);
    size_t turns = 0;
    for (size_t row = take->ending == RTK_PLAYED ? PATIENT_TURNS : 0; row > 0; row--) {
        rtk_likeness news = rtk_screen_compare(&s->knowledge->seen, take, row);
        if (!rtk_is_far_less(news.shared, news.lines))
            break;
        turns = row;
    }
    return turns;
}

/* Behind a fade, the next screen comes only if the player keeps still. */
static void try_openers_patiently(rtk_controls_state *s) {
    for (size_t tried = 0; s->openers.count && tried < MOST_OPENERS && !is_over(s); tried++) {
        rtk_move opener = s->openers.items[--s->openers.count];
        size_t turns = turns_to_new_screen(s, opener);
        if (!turns)
            continue;
        s->openers.count = 0;
        if (turns_to_new_screen(s, (rtk_move){.kind = RTK_WAIT}))
            return;
        s->result.exit = rtk_move_lasting(opener, s->knowledge->turn);
        s->result.leaves_for_good = true;
        s->result.delay = (turns - 1) * s->knowledge->turn;
    }
}

void rtk_seek_hidden_exit(rtk_controls_state *s, rtk_moves *tried) {
    rtk_knowledge *knowledge = s->knowledge;
    if (is_over(s) || !unrun_share(s))
        return;
    try_openers_patiently(s);
    if (rtk_map_get(&knowledge->searched, s->of_waiting.lines) != RTK_NOT_FOUND || is_over(s))
        return;
    rtk_lookahead_check(s->ahead, rtk_map_put(&knowledge->searched, s->of_waiting.lines, 0));
    if (!s->result.steers && !s->result.is_menu)
        sweep_pairs_of_keys(s);
    if (!knowledge->hints.mouse || (s->result.steers && rtk_count_useful_keys(knowledge)))
        return;
    size_t first = tried->count;
    rtk_lookahead_check(s->ahead,
                        rtk_add_clicks_on_things(tried, s->picture, MOST_SWEPT, SIZE_MAX));
    sweep(s, tried, first);
    try_openers_patiently(s);
    first = tried->count;
    rtk_lookahead_check(s->ahead, s->result.steers || rtk_add_clicks_on_a_grid(tried, s->picture));
    sweep(s, tried, first);
    try_openers_patiently(s);
}
