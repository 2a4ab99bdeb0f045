#include "replay/autoplay/reviewer.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { STEERING_KEYS = 2, MOST_PLAIN_CLICKS = 3, LINES_TO_QUIT = 2 };
enum { MOST_TARGETS = 14, TARGETS_OF_A_LINE = 6 }; /* A line that draws more may draw scenery. */
static const double AS_LIVELY = 0.95;

/* A key that games have no use for. It runs the lines that any key does. */
static const char UNUSED_KEY[] = "F9";

void rtk_review_check(const rtk_reviewer *s, bool ok) {
    if (!ok)
        rtk_trunk_fail(s->tryouts->trunk, NULL);
}

static const rtk_catalog *catalog_of(const rtk_reviewer *s) {
    return s->tryouts->trunk->mirror.catalog;
}

static const rtk_take *try_briefly(rtk_reviewer *s, const rtk_move *move) {
    const rtk_take *take = rtk_try_briefly(s->tryouts, move, move != NULL);
    rtk_review_check(s, rtk_lines_add(&s->lore->tried, take));
    return take;
}

static bool is_first(rtk_reviewer *s, uint64_t effect) {
    size_t known = s->effects.count;
    rtk_review_check(s, rtk_map_put(&s->effects, effect, 0));
    return s->effects.count > known;
}

/* A game that draws the pointer looks different after every click, so few count for that alone. */
static bool has_own_effect(rtk_reviewer *s, rtk_effects effects, rtk_move_kind kind) {
    bool new_lines = is_first(s, effects.lines);
    bool new_looks = is_first(s, rtk_hash_pair(effects.lines, effects.looks));
    return new_lines || (new_looks && (kind != RTK_CLICK || s->clicks < MOST_PLAIN_CLICKS));
}

/* A button that lights up under the pointer looks the same with the pointer a little aside, and no
 * click. What a click has changed does not, nor does what follows the pointer. */
static bool steers(rtk_reviewer *s, const rtk_move *move, rtk_effects effects) {
    if (move->kind == RTK_HOLD)
        return effects.looks != s->of_waiting.looks ||
               (effects.values != s->of_waiting.values && effects.values != s->of_any_key.values);
    if (effects.looks == s->of_waiting.looks)
        return false;
    const rtk_input *end = move->kind == RTK_DRAG ? &move->with : &move->input;
    rtk_move hover = rtk_move_at(RTK_POINT, (rtk_point){end->x + 3, end->y + 2});
    return rtk_effects_of(catalog_of(s), try_briefly(s, &hover)).looks != effects.looks;
}

/* Where keys steer something, the game is seldom waiting to be started. */
static bool is_restless(const rtk_reviewer *s) {
    return s->occasion.bored || rtk_count_useful_keys(s->lore) < STEERING_KEYS;
}

/* A screen is worth its new lines. One that is known is worth going back to from a pause, or from
 * where nothing can be done. One on which less goes on is a `last_resort`, unless a key confirms.
 */
static size_t worth_of(const rtk_reviewer *s, const rtk_way_out *way, bool last_resort) {
    size_t here = s->lore->screen.count, there = way->news.lines;
    bool tempts = (double)there >= AS_LIVELY * (double)here || rtk_move_confirms(&way->move);
    if ((way->pauses || !tempts) && !(last_resort && is_restless(s)))
        return 0;
    bool stuck = last_resort && s->lore->round.count == 1;
    return there - way->news.shared + (stuck || rtk_is_far_less(here, there));
}

bool rtk_review_has_new_way(const rtk_reviewer *s) {
    for (const rtk_way_out *way = s->ways.items; way < s->ways.items + s->ways.count; way++) {
        if (way->news.lines > way->news.shared && !rtk_move_stops(&way->move))
            return true;
    }
    return false;
}

/* Takes the best way that does not end the game soon after. */
static bool find_exit(rtk_reviewer *s, bool last_resort) {
    for (;;) {
        rtk_way_out *best = NULL;
        for (rtk_way_out *way = s->ways.items; way < s->ways.items + s->ways.count; way++) {
            if (worth_of(s, way, last_resort) > (best ? worth_of(s, best, last_resort) : 0))
                best = way;
        }
        if (!best)
            return false;
        const rtk_move moves[] = {best->move, {RTK_WAIT, .frames = s->lore->turn}};
        if (rtk_try_in_turn(s->tryouts, moves, RTK_COUNT(moves))->ending == RTK_PLAYED) {
            s->result.exit = best->move;
            s->result.leaves_for_good =
                best->replaces && !best->pauses && best->news.lines > best->news.shared;
            return true;
        }
        *best = s->ways.items[--s->ways.count];
    }
}

/* A pause runs some of the screen's lines, perhaps nearly all, and few others. Things stand still.
 * Two pages of a menu may share nearly all their lines, so there the picture counts too.
 * A key that only adds to the screen, as a shot does, steers too. */
static rtk_role try_role(rtk_reviewer *s, const rtk_move *move) {
    const rtk_take *take = try_briefly(s, move);
    size_t row = rtk_take_last(take), here = s->lore->screen.count;
    s->quits += take->ending == RTK_QUIT;
    if (take->ending != RTK_PLAYED)
        return RTK_LEAVES;
    rtk_likeness like = rtk_screen_compare(&s->lore->screen, take, row);
    bool pauses = like.shared < here && !rtk_is_far_less(like.shared, like.lines) &&
                  (rtk_move_stops(move) || 2 * rtk_count_moving(catalog_of(s), take) < s->moving);
    bool turns_page = move->kind != RTK_HOLD && !s->occasion.in_play && like.shared < here &&
                      rtk_picture_is_replaced(catalog_of(s), s->picture.take, take);
    if (like.differs || pauses || turns_page) {
        s->result.steers |= move->kind == RTK_HOLD && here && like.shared == here;
        rtk_review_check(
            s,
            RTK_PUSH(&s->ways, (rtk_way_out){rtk_move_lasting(*move, s->lore->turn),
                                             rtk_screen_compare(&s->lore->seen, take, row), pauses,
                                             turns_page || rtk_is_far_less(like.shared, here)}));
        return RTK_LEAVES;
    }
    rtk_effects effects = rtk_effects_of(catalog_of(s), take);
    s->lore->aims |=
        move->kind == RTK_CLICK && s->lore->hints.mouse &&
        (effects.looks != s->of_waiting.looks || rtk_count_lines_beyond(&s->lines, take));
    rtk_review_check(s, rtk_lines_add(&s->lines, take));
    s->result.steers = s->result.steers || s->occasion.in_play || steers(s, move, effects);
    return has_own_effect(s, effects, move->kind) ? RTK_USEFUL : RTK_IDLE;
}

/* What runs new lines is made next. A key is held for longer when its turn comes again, and stays
 * useful while the screen lasts, as a gun may only be reloading. */
void rtk_review_alone(rtk_reviewer *s, const rtk_move *move) {
    rtk_lore *lore = s->lore;
    rtk_role old_role = rtk_role_of(lore, move);
    if (old_role == RTK_SHUNNED || rtk_was_interrupted())
        return;
    size_t known = lore->tried.count;
    rtk_role role = try_role(s, move);
    if (role == RTK_IDLE && old_role == RTK_USEFUL && !s->occasion.new_screen)
        return;
    bool is_useful = role == RTK_USEFUL, ran_new_lines = lore->tried.count > known;
    if (is_useful && (old_role != RTK_USEFUL || ran_new_lines))
        rtk_review_check(s, rtk_put_in_round(lore, move, s->result.news++));
    if (is_useful && old_role != RTK_USEFUL && move->kind == RTK_HOLD)
        rtk_review_check(s, RTK_PUSH(&lore->round, rtk_move_lasting(*move, 2 * lore->turn)));
    if (is_useful && ran_new_lines && (move->kind == RTK_CLICK || rtk_move_confirms(move)))
        rtk_review_check(s, RTK_PUSH(&s->openers, *move));
    s->clicks += is_useful && move->kind == RTK_CLICK;
    rtk_review_check(s, rtk_set_role(lore, move, role));
}

/* Keys that did nothing are tried together, and alone only if that does something. */
static void try_together(rtk_reviewer *s, const rtk_move *keys, size_t count) {
    if (count > 1) {
        rtk_effects all = rtk_effects_of(catalog_of(s), rtk_try_briefly(s->tryouts, keys, count));
        if (rtk_map_get(&s->effects, rtk_hash_pair(all.lines, all.looks)) != RTK_NOT_FOUND)
            return;
    }
    for (size_t i = 0; i < count; i++)
        rtk_review_alone(s, &keys[i]);
}

/* True if one is an exit. In a menu that is mostly a key that confirms, which then spares the rest
 * their trials. */
static bool try_keys(rtk_reviewer *s) {
    const rtk_moves *keys = &s->lore->keys;
    rtk_move idle[RTK_MOST_TOGETHER], unused = rtk_move_hold(UNUSED_KEY);
    size_t idle_count = 0;
    s->any_key = try_briefly(s, &unused);
    s->of_any_key = rtk_effects_of(catalog_of(s), s->any_key);
    has_own_effect(s, s->of_any_key, RTK_HOLD);
    for (const rtk_move *key = keys->items; key < keys->items + keys->count; key++) {
        if (rtk_role_of(s->lore, key) == RTK_IDLE && !rtk_move_confirms(key))
            idle[idle_count++] = *key;
        else
            rtk_review_alone(s, key);
        if (rtk_move_confirms(key) && find_exit(s, false))
            return true;
        if (idle_count == RTK_MOST_TOGETHER) {
            try_together(s, idle, idle_count);
            idle_count = 0;
        }
    }
    try_together(s, idle, idle_count);
    return find_exit(s, false);
}

/* A game that keys steer, and whose source has no word of a mouse, is spared these. */
static void try_pointer(rtk_reviewer *s) {
    bool has_mouse = s->lore->hints.mouse, keys_steer = s->result.steers;
    if (keys_steer && !has_mouse && rtk_count_useful_keys(s->lore))
        return;
    bool on_things = is_restless(s) || !keys_steer;
    rtk_moves moves = {0};
    rtk_review_check(
        s, rtk_add_clicks_on_things(&moves, s->picture, on_things ? MOST_TARGETS : 0,
                                    TARGETS_OF_A_LINE) &&
               rtk_add_clicks_on_three_points(&moves, s->picture) &&
               (!has_mouse || rtk_count_useful_keys(s->lore) || rtk_add_drags(&moves, s->picture)));
    for (size_t i = 0; i < moves.count; i++) {
        if (moves.items[i].kind != RTK_DRAG || !rtk_review_has_new_way(s))
            rtk_review_alone(s, &moves.items[i]);
    }
    size_t spent = s->tryouts->spent;
    if (!s->occasion.in_play && on_things)
        rtk_search_for_way_on(s, &moves);
    s->result.searched = s->tryouts->spent - spent;
    free(moves.items);
}

static void forget_pointer(rtk_reviewer *s) {
    const rtk_moves *round = &s->lore->round;
    s->lore->aims = false;
    for (size_t i = round->count; i-- > 0;) {
        rtk_move move = round->items[i];
        if (move.kind == RTK_CLICK || move.kind == RTK_DRAG)
            rtk_review_check(s, rtk_set_role(s->lore, &move, RTK_UNTRIED));
    }
}

/* A loop over events runs some lines for any of them. So it counts the lines that a key runs and a
 * click does not, or the reverse, less those that it takes to quit. */
static bool listens(rtk_reviewer *s) {
    rtk_moves clicks = {0};
    rtk_map lines = {0};
    rtk_review_check(s, rtk_add_clicks_on_three_points(&clicks, s->picture));
    const rtk_take *click = try_briefly(s, clicks.items);
    rtk_review_check(s, rtk_lines_add(&lines, click));
    size_t apart = rtk_count_lines_beyond(&lines, s->any_key);
    rtk_map_free(&lines);
    rtk_review_check(s, rtk_lines_add(&lines, s->any_key));
    apart += rtk_count_lines_beyond(&lines, click);
    rtk_map_free(&lines);
    free(clicks.items);
    return apart > LINES_TO_QUIT * s->quits || rtk_count_useful_keys(s->lore);
}

static void note_drawing(rtk_reviewer *s) {
    const rtk_take *take = s->picture.take;
    size_t *sites = s->result.drawn_at, count = 0;
    for (size_t i = take->fields.count; i-- > 0 && count < RTK_COUNT(s->result.drawn_at);) {
        const rtk_known_field *field = &catalog_of(s)->fields.items[take->fields.items[i]];
        if (field->part == RTK_CALL_WHAT && field->site != sites[0] && field->site != sites[1])
            sites[count++] = field->site;
    }
}

static void try_waiting(rtk_reviewer *s) {
    rtk_lore *lore = s->lore;
    const rtk_take *take = try_briefly(s, NULL);
    s->picture = (rtk_picture){catalog_of(s), take};
    s->moving = rtk_count_moving(catalog_of(s), take);
    s->of_waiting = rtk_effects_of(catalog_of(s), take);
    has_own_effect(s, s->of_waiting, RTK_WAIT);
    note_drawing(s);
    rtk_map_free(&lore->screen);
    rtk_review_check(s, rtk_screen_add(&lore->screen, take, rtk_take_last(take)) &&
                            rtk_screen_add(&lore->seen, take, rtk_take_last(take)) &&
                            rtk_lines_add(&s->lines, take));
}

rtk_review_result rtk_review_moves(rtk_lore *lore, rtk_tryouts *tryouts, rtk_occasion occasion) {
    rtk_reviewer s = {lore, tryouts, .occasion = occasion};
    rtk_trunk_report(tryouts->trunk);
    try_waiting(&s);
    bool pointer_too = occasion.new_screen || occasion.bored;
    if (pointer_too)
        forget_pointer(&s);
    bool leaves = try_keys(&s);
    size_t news = s.result.news;
    if (!leaves && pointer_too)
        try_pointer(&s);
    leaves = s.result.exit.kind != RTK_WAIT || find_exit(&s, true);
    s.result.listens = leaves || s.result.steers || (pointer_too && listens(&s));
    s.result.news = news;
    free(s.ways.items);
    free(s.openers.items);
    rtk_map_free(&s.effects);
    rtk_map_free(&s.lines);
    return s.result;
}
