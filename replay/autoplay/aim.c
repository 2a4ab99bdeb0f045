/* Fires at what moves, so that hits, deaths and explosions run. */
#include "replay/autoplay/search.h"

#include "replay/autoplay/targets.h"

#include <stdlib.h>

enum { MOST_MOVERS = 12, VOLLEYS = 2, SHOTS = 4, TURNS_IN_FLIGHT = 2 };

/* A click; or if clicks do nothing, or in every other volley, a key that may fire where one aims.
 */
static rtk_move shot_at(const rtk_knowledge *knowledge, rtk_move click, uint64_t volley) {
    const rtk_moves *round = &knowledge->round;
    bool clicks_count = false;
    const rtk_move *key = NULL;
    for (const rtk_move *move = round->items; move < round->items + round->count; move++) {
        clicks_count |= move->kind == RTK_CLICK;
        key = rtk_move_confirms(move) ? move : key;
    }
    if (!key || (clicks_count && volley % 2 == 0))
        return click;
    click.input.type = RTK_POINTERMOVE;
    return (rtk_move){RTK_HOLD, .input = key->input, .with = click.input};
}

/* Volleys take turns to aim at the thing itself, and further and further ahead of it. */
static rtk_plan plan_volley(const rtk_knowledge *knowledge, const rtk_lookahead *ahead,
                            rtk_picture picture, uint64_t volley) {
    rtk_plan plan = {0};
    for (size_t shot = 0; shot < SHOTS; shot++) {
        rtk_moves clicks = {0};
        size_t lead = (plan.count + volley % 3) * knowledge->turn + knowledge->turn / 6;
        rtk_lookahead_check(
            ahead, rtk_add_clicks_on_movers(&clicks, picture, MOST_MOVERS, (double)lead - 2));
        if (clicks.count)
            plan.moves[plan.count++] = rtk_move_lasting(
                shot_at(knowledge, clicks.items[(volley + shot) % clicks.count], volley),
                knowledge->turn);
        free(clicks.items);
    }
    if (plan.count)
        plan.moves[plan.count++] = rtk_move_wait(TURNS_IN_FLIGHT * knowledge->turn);
    return plan;
}

rtk_plan rtk_fire_at_movers(rtk_knowledge *knowledge, rtk_lookahead *ahead, uint64_t number) {
    const rtk_move two_frames[] = {rtk_move_wait(1), rtk_move_wait(1)};
    rtk_picture picture = {ahead->trunk->mirror.catalog,
                           rtk_try_for_pictures(ahead, two_frames, RTK_COUNT(two_frames), 1)};
    for (uint64_t volley = VOLLEYS * number; volley < VOLLEYS * (number + 1); volley++) {
        rtk_plan plan = plan_volley(knowledge, ahead, picture, volley);
        if (!plan.count)
            break;
        const rtk_take *take = rtk_try_for_lines(ahead, plan.moves, plan.count);
        plan.count = RTK_MIN(plan.count, rtk_rows_beyond(&knowledge->tried, take).last);
        if (plan.count && take->ending == RTK_PLAYED) {
            rtk_lookahead_check(ahead, rtk_add_lines(&knowledge->tried, take));
            return plan;
        }
    }
    return (rtk_plan){0};
}
