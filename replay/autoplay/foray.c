#include "replay/autoplay/foray.h"

#include "replay/autoplay/targets.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { MOST_MOVERS = 12, VOLLEYS = 2, SHOTS = 4, TURNS_IN_FLIGHT = 2, ROAMS = 2, LONGEST_HOLD = 4 };

typedef struct foray {
    rtk_lore *lore;
    rtk_tryouts *tryouts;
    rtk_plan best;
    const rtk_take *take; /* Of that plan, with */
    size_t news;          /* so many new lines. */
} foray;

static void try_plan(foray *f, rtk_plan plan) {
    const rtk_take *take = rtk_try_for_lines(f->tryouts, plan.moves, plan.count);
    size_t news = rtk_count_lines_beyond(&f->lore->tried, take);
    if (take->ending != RTK_PLAYED || news <= f->news)
        return;
    plan.count = RTK_MIN(plan.count, rtk_rows_beyond(&f->lore->tried, take).last);
    f->best = plan, f->take = take, f->news = news;
}

static rtk_plan conclude(const foray *f) {
    if (f->take && !rtk_lines_add(&f->lore->tried, f->take))
        rtk_trunk_fail(f->tryouts->trunk, NULL);
    return f->best;
}

/* A click; or if clicks do nothing, or in every other volley, a key that may fire where one aims.
 */
static rtk_move shot_at(const rtk_lore *lore, rtk_move click, uint64_t volley) {
    bool clicks_count = false;
    const rtk_move *key = NULL;
    for (const rtk_move *move = lore->round.items; move < lore->round.items + lore->round.count;
         move++) {
        clicks_count |= move->kind == RTK_CLICK;
        key = rtk_move_confirms(move) ? move : key;
    }
    if (!key || (clicks_count && volley % 2 == 0))
        return click;
    click.input.type = RTK_POINTERMOVE;
    return (rtk_move){RTK_HOLD, .input = key->input, .with = click.input};
}

/* Volleys take turns to aim at the thing itself, and further and further ahead of it. */
rtk_plan rtk_fire_at_movers(rtk_lore *lore, rtk_tryouts *tryouts, uint64_t number) {
    foray f = {lore, .tryouts = tryouts};
    rtk_trunk_report(tryouts->trunk);
    rtk_picture picture = {tryouts->trunk->mirror.catalog, rtk_try_watching(tryouts)};
    for (uint64_t volley = VOLLEYS * number; volley < VOLLEYS * (number + 1) && !f.news; volley++) {
        rtk_plan plan = {0};
        for (size_t shot = 0; shot < SHOTS; shot++) {
            rtk_moves clicks = {0};
            size_t lead = (plan.count + volley % 3) * lore->turn + lore->turn / 6;
            if (!rtk_add_clicks_on_movers(&clicks, picture, MOST_MOVERS, (double)lead - 2))
                rtk_trunk_fail(tryouts->trunk, NULL);
            if (clicks.count)
                plan.moves[plan.count++] = rtk_move_lasting(
                    shot_at(lore, clicks.items[(volley + shot) % clicks.count], volley),
                    lore->turn);
            free(clicks.items);
        }
        if (!plan.count)
            break;
        plan.moves[plan.count++] = (rtk_move){RTK_WAIT, .frames = TURNS_IN_FLIGHT * lore->turn};
        try_plan(&f, plan);
    }
    return conclude(&f);
}

/* The round's moves in any order, short and long, alone and with a second key. */
rtk_plan rtk_roam(rtk_lore *lore, rtk_tryouts *tryouts, uint64_t number) {
    foray f = {lore, .tryouts = tryouts};
    for (uint64_t roam = ROAMS * number; roam < ROAMS * (number + 1); roam++) {
        rtk_plan plan = {0};
        while (rtk_plan_frames(&plan, plan.count) < RTK_MOST_PLANNED * lore->turn) {
            uint64_t dice = rtk_hash_pair(roam, plan.count);
            rtk_move move = lore->round.items[dice % lore->round.count];
            if (move.kind == RTK_HOLD && rtk_hash_pair(dice, 1) % 2)
                move = rtk_lore_with_second_key(lore, move, rtk_hash_pair(dice, 2));
            size_t turns = move.frames > lore->turn ? LONGEST_HOLD : 1;
            plan.moves[plan.count++] = rtk_move_lasting(move, turns * lore->turn);
        }
        try_plan(&f, plan);
    }
    return conclude(&f);
}
