#include "replay/autoplay/controls.h"
#include "replay/autoplay/controls_state.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { MOST_MENUS = 12, STEERING_KEYS = 2, MOST_PLAIN_CLICKS = 3, LINES_TO_QUIT = 2 };
enum { MOST_TARGETS = 14, TARGETS_OF_A_LINE = 6 }; /* A line that draws more may draw scenery. */
static const double AS_LIVELY = 0.95;

/* A key that games have no use for. It runs the lines that any key does. */
static const char UNUSED_KEY[] = "F9";

static const rtk_catalog *catalog_of(const rtk_controls_state *s) {
    return s->ahead->trunk->mirror.catalog;
}

static const rtk_take *try_briefly(rtk_controls_state *s, const rtk_move *move) {
    const rtk_take *take = rtk_try_briefly(s->ahead, move, move != NULL);
    rtk_lookahead_check(s->ahead, rtk_add_lines(&s->knowledge->tried, take));
    return take;
}

static bool is_first(rtk_controls_state *s, uint64_t effect) {
    size_t known = s->effects.count;
    rtk_lookahead_check(s->ahead, rtk_map_put(&s->effects, effect, 0));
    return s->effects.count > known;
}

/* A game that draws the pointer looks different after every click, so few count for that alone. */
static bool has_own_effect(rtk_controls_state *s, rtk_effects effects, rtk_move_kind kind) {
    bool new_lines = is_first(s, effects.lines);
    bool new_looks = is_first(s, rtk_hash_pair(effects.lines, effects.looks));
    return new_lines || (new_looks && (kind != RTK_CLICK || s->clicks < MOST_PLAIN_CLICKS));
}

/* A button that lights up under the pointer looks the same with the pointer a little aside, and no
 * click. What a click has changed does not, nor does what follows the pointer. */
static bool is_live(rtk_controls_state *s, const rtk_move *move, rtk_effects effects) {
    if (move->kind == RTK_HOLD)
        return effects.looks != s->of_waiting.looks ||
               (effects.values != s->of_waiting.values && effects.values != s->of_any_key.values);
    if (effects.looks == s->of_waiting.looks || s->live_clicks.count)
        return effects.looks != s->of_waiting.looks;
    const rtk_input *end = move->kind == RTK_DRAG ? &move->with : &move->input;
    rtk_move hover = rtk_move_at(RTK_POINT, (rtk_point){end->x + 3, end->y + 2});
    return rtk_effects_of(catalog_of(s), try_briefly(s, &hover)).looks != effects.looks;
}

static void note_live(rtk_controls_state *s, const rtk_move *move) {
    rtk_moves *moves = move->kind == RTK_HOLD ? &s->live_keys : &s->live_clicks;
    rtk_lookahead_check(s->ahead, RTK_PUSH(moves, *move));
}

/* With hardly any code left to run, a menu hides nothing. A screen gets a second look only in
 * boredom. These trials have a bound of their own, so that they never keep an exit from its trial.
 */
static void judge_live_moves(rtk_controls_state *s, rtk_moves *moves) {
    rtk_knowledge *knowledge = s->knowledge;
    if (!moves->count || s->result.steers)
        return;
    bool are_keys = moves == &s->live_keys;
    unsigned look = 1U << (2 * are_keys + s->occasion.bored);
    s->result.steers = s->occasion.steers || rtk_share_not_in(&s->ahead->trunk->mirror,
                                                              &knowledge->tried) < RTK_SOME_CODE;
    if (!s->result.steers && !(knowledge->looks_at_menu & look) &&
        knowledge->menus++ < MOST_MENUS) {
        size_t spent = s->ahead->spent;
        s->result.steers = are_keys ? rtk_keys_steer(s->ahead, moves, knowledge->turn)
                                    : rtk_pointer_steers(s->ahead, moves);
        s->result.by_pointer = s->result.steers && !are_keys;
        s->ahead->spent = spent;
        knowledge->looks_at_menu |= look;
    }
    s->result.is_menu = !s->result.steers;
    moves->count = 0;
}

/* Where keys steer something, the game is seldom waiting to be started. */
static bool is_restless(const rtk_controls_state *s) {
    return s->occasion.bored || rtk_count_useful_keys(s->knowledge) < STEERING_KEYS;
}

/* A screen is worth its new lines. One that is known is worth going back to from a pause, or from
 * where nothing can be done, unless it may be the dead end that was just given up. One on which
 * less goes on is a `last_resort`, unless a key confirms. A pause key waits for boredom, since the
 * controls may come to life after a countdown that it would stop. */
static size_t worth_of(const rtk_controls_state *s, const rtk_exit *way, bool last_resort) {
    size_t here = s->knowledge->screen.count, there = way->news.lines;
    bool tempts = (double)there >= AS_LIVELY * (double)here || rtk_move_confirms(&way->move);
    bool is_pause_key = way->pauses && rtk_move_stops(&way->move);
    if ((way->pauses || !tempts) &&
        !(last_resort && (is_pause_key ? s->occasion.bored : is_restless(s))))
        return 0;
    bool may_go_back = s->knowledge->seen.count > s->knowledge->seen_by_dead_end;
    bool stuck = last_resort && s->knowledge->round.count == 1;
    return there - way->news.shared + (may_go_back && (stuck || rtk_is_far_less(here, there)));
}

bool rtk_has_new_exit(const rtk_controls_state *s) {
    for (const rtk_exit *way = s->exits.items; way < s->exits.items + s->exits.count; way++) {
        if (way->news.lines > way->news.shared && !rtk_move_stops(&way->move))
            return true;
    }
    return false;
}

/* Takes the best way that does not end the game soon after. */
static bool find_exit(rtk_controls_state *s, bool last_resort) {
    for (;;) {
        rtk_exit *best = NULL;
        for (rtk_exit *way = s->exits.items; way < s->exits.items + s->exits.count; way++) {
            if (worth_of(s, way, last_resort) > (best ? worth_of(s, best, last_resort) : 0))
                best = way;
        }
        if (!best)
            return false;
        const rtk_move moves[] = {best->move, {RTK_WAIT, .frames = s->knowledge->turn}};
        if (rtk_try_for_screens(s->ahead, moves, RTK_COUNT(moves))->ending == RTK_PLAYED) {
            s->result.exit = best->move;
            s->result.leaves_for_good =
                best->replaces && !best->pauses && best->news.lines > best->news.shared;
            return true;
        }
        *best = s->exits.items[--s->exits.count];
    }
}

/* A pause runs some of the screen's lines, perhaps nearly all, and few others. Things stand still.
 * Two pages of a menu may share nearly all their lines, so there the picture counts too.
 * A key that only adds to the screen steers if it sets something moving, as a shot does. */
static rtk_role try_role(rtk_controls_state *s, const rtk_move *move) {
    const rtk_take *take = try_briefly(s, move);
    size_t row = rtk_take_last(take), here = s->knowledge->screen.count;
    s->quits += take->ending == RTK_QUIT;
    if (take->ending != RTK_PLAYED)
        return RTK_LEAVES;
    rtk_likeness like = rtk_screen_compare(&s->knowledge->screen, take, row);
    size_t moving = rtk_count_moving(catalog_of(s), take);
    bool pauses = like.shared < here && !rtk_is_far_less(like.shared, like.lines) &&
                  (rtk_move_stops(move) || 2 * moving < s->moving);
    bool turns_page = move->kind != RTK_HOLD && !s->occasion.in_play && like.shared < here &&
                      rtk_picture_is_replaced(catalog_of(s), s->picture.take, take);
    if (like.differs || pauses || turns_page) {
        bool only_adds = move->kind == RTK_HOLD && here && like.shared == here;
        s->result.steers |= only_adds && moving > s->moving;
        if (only_adds)
            note_live(s, move);
        rtk_lookahead_check(
            s->ahead,
            RTK_PUSH(&s->exits,
                     (rtk_exit){rtk_move_lasting(*move, s->knowledge->turn),
                                rtk_screen_compare(&s->knowledge->seen, take, row), pauses,
                                turns_page || rtk_is_far_less(like.shared, here)}));
        return RTK_LEAVES;
    }
    rtk_effects effects = rtk_effects_of(catalog_of(s), take);
    s->knowledge->aims |=
        move->kind == RTK_CLICK && s->knowledge->hints.mouse &&
        (effects.looks != s->of_waiting.looks || rtk_count_lines_beyond(&s->lines, take));
    rtk_lookahead_check(s->ahead, rtk_add_lines(&s->lines, take));
    if (!s->result.steers && is_live(s, move, effects))
        note_live(s, move);
    return has_own_effect(s, effects, move->kind) ? RTK_USEFUL : RTK_IDLE;
}

/* What runs new lines is made next. A key is held for longer when its turn comes again, and stays
 * useful while the screen lasts, as a gun may only be reloading. */
void rtk_try_alone(rtk_controls_state *s, const rtk_move *move) {
    rtk_knowledge *knowledge = s->knowledge;
    rtk_role old_role = rtk_role_of(knowledge, move);
    if (old_role == RTK_SHUNNED || rtk_was_interrupted())
        return;
    size_t known = knowledge->tried.count;
    rtk_role role = try_role(s, move);
    if (role == RTK_IDLE && old_role == RTK_USEFUL && !s->occasion.new_screen)
        return;
    bool is_useful = role == RTK_USEFUL, ran_new_lines = knowledge->tried.count > known;
    if (is_useful && (old_role != RTK_USEFUL || ran_new_lines))
        rtk_lookahead_check(s->ahead, rtk_put_in_round(knowledge, move, s->result.news++));
    if (is_useful && old_role != RTK_USEFUL && move->kind == RTK_HOLD)
        rtk_lookahead_check(
            s->ahead, RTK_PUSH(&knowledge->round, rtk_move_lasting(*move, 2 * knowledge->turn)));
    if (is_useful && ran_new_lines && (move->kind == RTK_CLICK || rtk_move_confirms(move)))
        rtk_lookahead_check(s->ahead, RTK_PUSH(&s->openers, *move));
    s->clicks += is_useful && move->kind == RTK_CLICK;
    rtk_lookahead_check(s->ahead, rtk_set_role(knowledge, move, role));
}

/* Keys that are unlikely to do anything are tried together, and alone only if that does something.
 */
static void try_together(rtk_controls_state *s, const rtk_move *keys, size_t count) {
    bool are_idle = false;
    if (count > 1) {
        rtk_effects all = rtk_effects_of(catalog_of(s), rtk_try_briefly(s->ahead, keys, count));
        are_idle = rtk_map_get(&s->effects, rtk_hash_pair(all.lines, all.looks)) != RTK_NOT_FOUND;
    }
    for (size_t i = 0; i < count; i++) {
        if (are_idle)
            rtk_lookahead_check(s->ahead, rtk_set_role(s->knowledge, &keys[i], RTK_IDLE));
        else
            rtk_try_alone(s, &keys[i]);
    }
}

/* Many a word in a game's source only happens to be the name of a key. */
static bool is_unlikely(const rtk_knowledge *knowledge, const rtk_move *key) {
    rtk_role role = rtk_role_of(knowledge, key);
    return !rtk_move_confirms(key) &&
           (role == RTK_IDLE ||
            (role == RTK_UNTRIED && !rtk_move_direction(key) && !rtk_move_stops(key)));
}

/* True if one is an exit. In a menu that is mostly a key that confirms, which then spares the rest
 * their trials. */
static bool try_keys(rtk_controls_state *s) {
    const rtk_moves *keys = &s->knowledge->keys;
    rtk_move unlikely[RTK_MOST_TOGETHER], unused = rtk_move_hold(UNUSED_KEY);
    size_t count = 0;
    if (!s->occasion.only_exits) {
        s->any_key = try_briefly(s, &unused);
        s->of_any_key = rtk_effects_of(catalog_of(s), s->any_key);
        has_own_effect(s, s->of_any_key, RTK_HOLD);
    }
    for (const rtk_move *key = keys->items; key < keys->items + keys->count; key++) {
        if (s->occasion.only_exits && rtk_role_of(s->knowledge, key) != RTK_LEAVES)
            continue;
        if (is_unlikely(s->knowledge, key))
            unlikely[count++] = *key;
        else
            rtk_try_alone(s, key);
        if (rtk_move_confirms(key) && find_exit(s, false))
            return true;
        if (count == RTK_MOST_TOGETHER) {
            try_together(s, unlikely, count);
            count = 0;
        }
    }
    try_together(s, unlikely, count);
    if (find_exit(s, false))
        return true;
    judge_live_moves(s, &s->live_keys);
    return false;
}

/* A game that keys steer, and whose source has no word of a mouse, is spared these. */
static void try_pointer(rtk_controls_state *s) {
    bool has_mouse = s->knowledge->hints.mouse, keys_steer = s->result.steers;
    if (keys_steer && !has_mouse && rtk_count_useful_keys(s->knowledge))
        return;
    bool on_things = is_restless(s) || !keys_steer;
    s->knowledge->clicked_all = on_things;
    rtk_moves moves = {0};
    rtk_lookahead_check(s->ahead,
                        rtk_add_clicks_on_things(&moves, s->picture, on_things ? MOST_TARGETS : 0,
                                                 TARGETS_OF_A_LINE) &&
                            rtk_add_clicks_on_three_points(&moves, s->picture) &&
                            (!has_mouse || rtk_count_useful_keys(s->knowledge) ||
                             rtk_add_drags(&moves, s->picture)));
    for (size_t i = 0; i < moves.count; i++) {
        if (moves.items[i].kind != RTK_DRAG || !rtk_has_new_exit(s))
            rtk_try_alone(s, &moves.items[i]);
    }
    if (!rtk_has_new_exit(s))
        judge_live_moves(s, &s->live_clicks);
    size_t spent = s->ahead->spent;
    if (!s->occasion.in_play && on_things)
        rtk_seek_hidden_exit(s, &moves);
    s->result.spent_on_menus = s->ahead->spent - spent;
    free(moves.items);
}

static void forget_pointer(rtk_controls_state *s) {
    const rtk_moves *round = &s->knowledge->round;
    s->knowledge->aims = false;
    for (size_t i = round->count; i-- > 0;) {
        rtk_move move = round->items[i];
        if (move.kind == RTK_CLICK || move.kind == RTK_DRAG)
            rtk_lookahead_check(s->ahead, rtk_set_role(s->knowledge, &move, RTK_UNTRIED));
    }
}

/* A loop over events runs some lines for any of them. So it counts the lines that a key runs and a
 * click does not, or the reverse, less those that it takes to quit. */
static bool listens(rtk_controls_state *s) {
    rtk_moves clicks = {0};
    rtk_map lines = {0};
    rtk_lookahead_check(s->ahead, rtk_add_clicks_on_three_points(&clicks, s->picture));
    const rtk_take *click = try_briefly(s, clicks.items);
    rtk_lookahead_check(s->ahead, rtk_add_lines(&lines, click));
    size_t apart = rtk_count_lines_beyond(&lines, s->any_key);
    rtk_map_free(&lines);
    rtk_lookahead_check(s->ahead, rtk_add_lines(&lines, s->any_key));
    apart += rtk_count_lines_beyond(&lines, click);
    rtk_map_free(&lines);
    free(clicks.items);
    return apart > LINES_TO_QUIT * s->quits || rtk_count_useful_keys(s->knowledge);
}

static void note_drawing(rtk_controls_state *s) {
    const rtk_take *take = s->picture.take;
    size_t *sites = s->result.drawn_at, count = 0;
    for (size_t i = take->fields.count; i-- > 0 && count < RTK_COUNT(s->result.drawn_at);) {
        const rtk_known_field *field = &catalog_of(s)->fields.items[take->fields.items[i]];
        if (field->part == RTK_CALL_WHAT && field->site != sites[0] && field->site != sites[1])
            sites[count++] = field->site;
    }
}

static void try_waiting(rtk_controls_state *s) {
    rtk_knowledge *knowledge = s->knowledge;
    const rtk_take *take = try_briefly(s, NULL);
    s->picture = (rtk_picture){catalog_of(s), take};
    s->moving = rtk_count_moving(catalog_of(s), take);
    s->of_waiting = rtk_effects_of(catalog_of(s), take);
    has_own_effect(s, s->of_waiting, RTK_WAIT);
    note_drawing(s);
    rtk_map_free(&knowledge->screen);
    rtk_lookahead_check(s->ahead, rtk_screen_add(&knowledge->screen, take, rtk_take_last(take)) &&
                                      rtk_screen_add(&knowledge->seen, take, rtk_take_last(take)) &&
                                      rtk_add_lines(&s->lines, take));
}

rtk_controls rtk_try_controls(rtk_knowledge *knowledge, rtk_lookahead *ahead,
                              rtk_occasion occasion) {
    rtk_controls_state s = {knowledge, ahead, occasion,
                            .result.steers = occasion.in_play || occasion.only_exits};
    try_waiting(&s);
    if (occasion.new_screen)
        knowledge->clicked_all = false, knowledge->looks_at_menu = 0;
    bool pointer_too =
        occasion.new_screen || (occasion.bored && !(s.result.steers && knowledge->clicked_all));
    if (pointer_too)
        forget_pointer(&s);
    bool leaves = try_keys(&s);
    size_t news = s.result.news;
    if (!leaves && pointer_too)
        try_pointer(&s);
    leaves = s.result.exit.kind != RTK_WAIT || find_exit(&s, true);
    if (!leaves) {
        judge_live_moves(&s, &s.live_keys);
        judge_live_moves(&s, &s.live_clicks);
    }
    s.result.listens =
        leaves || s.result.steers || s.result.is_menu || (pointer_too && listens(&s));
    s.result.news = news;
    free(s.exits.items);
    free(s.openers.items);
    free(s.live_keys.items);
    free(s.live_clicks.items);
    rtk_map_free(&s.effects);
    rtk_map_free(&s.lines);
    return s.result;
}

bool rtk_controls_have_changed(rtk_knowledge *knowledge, rtk_lookahead *ahead, bool in_play) {
    rtk_plan keys = {0};
    for (size_t i = 0; i < knowledge->keys.count && keys.count < RTK_MOST_PLANNED; i++) {
        const rtk_move *key = &knowledge->keys.items[i];
        rtk_role role = rtk_role_of(knowledge, key);
        if (role <= RTK_IDLE || (!in_play && role != RTK_SHUNNED && rtk_move_confirms(key)))
            keys.moves[keys.count++] = *key;
    }
    if (!keys.count)
        return false;
    const rtk_take *take = rtk_try_at_once(ahead, keys.moves, keys.count);
    const rtk_mirror *mirror = &ahead->trunk->mirror;
    double unrun = rtk_share_not_in(mirror, &knowledge->tried);
    rtk_lookahead_check(ahead, rtk_add_lines(&knowledge->tried, take));
    return take->ending != RTK_PLAYED || rtk_share_not_in(mirror, &knowledge->tried) < unrun;
}
