#include "replay/autoplay/review.h"

#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdlib.h>

typedef enum role { UNTRIED, IDLE, USEFUL, LEAVES, SHUNNED } role;

enum { STEERING_KEYS = 2, MOST_PLAIN_CLICKS = 3 };
static const double AS_LIVELY = 0.95;

/* A key that games have no use for. It runs the lines that any key does. */
static const char UNUSED_KEY[] = "F9";

/* A move that leads to another screen. */
typedef struct way_out {
    rtk_move move;
    rtk_likeness news; /* Of that screen, beside all that have been played. */
    bool pauses;
} way_out;

typedef struct review {
    rtk_lore *lore;
    rtk_tryouts *tryouts;
    bool new_screen, bored;
    size_t moving;   /* The variables that go on changing while the player waits. */
    rtk_map effects; /* Of the moves so far. */
    size_t news;     /* How many moves have been put first. */
    size_t clicks;   /* How many useful ones there are. */
    RTK_VECTOR(way_out) ways;
    rtk_move exit;
} review;

static void check(const review *s, bool ok) {
    if (!ok)
        rtk_trunk_fail(s->tryouts->trunk, NULL);
}

static role role_of(const rtk_lore *lore, const rtk_move *move) {
    size_t known = rtk_map_get(&lore->roles, rtk_move_id(move));
    return known == RTK_NOT_FOUND ? UNTRIED : (role)known;
}

/* Those that last no longer than `frames`. */
static void drop_from_round(rtk_moves *round, const rtk_move *move, size_t frames) {
    size_t kept = 0;
    for (size_t i = 0; i < round->count; i++) {
        if (rtk_move_id(&round->items[i]) != rtk_move_id(move) || round->items[i].frames > frames)
            round->items[kept++] = round->items[i];
    }
    round->count = kept;
}

static bool set_role(rtk_lore *lore, const rtk_move *move, role new_role) {
    if (new_role != USEFUL)
        drop_from_round(&lore->round, move, SIZE_MAX);
    return rtk_map_put(&lore->roles, rtk_move_id(move), new_role);
}

/* Behind those that this review has put there. */
static void put_first(review *s, const rtk_move *move) {
    rtk_moves *round = &s->lore->round;
    drop_from_round(round, move, s->lore->turn);
    if (!RTK_RESERVE(round, round->count + 1)) {
        check(s, false);
        return;
    }
    size_t place = RTK_MIN(s->news, round->count);
    memmove(round->items + place + 1, round->items + place, (round->count - place) * sizeof *move);
    round->items[place] = (rtk_move){move->kind, s->lore->turn, move->input};
    round->count++;
    s->news++;
}

static const rtk_take *try_briefly(review *s, const rtk_move *move) {
    const rtk_take *take = rtk_try_briefly(s->tryouts, move, move != NULL);
    for (size_t row = 1; row <= rtk_take_last(take); row++)
        check(s, rtk_screen_add(&s->lore->tried, take, row));
    return take;
}

static uint64_t digest_lines(const rtk_take *take) {
    uint64_t sum = take->ending;
    for (size_t i = 0; i < take->ran.count; i++)
        sum += rtk_hash_pair(take->ran.items[i].site, take->ran.items[i].row);
    return sum;
}

/* Variables count only where nothing is drawn, since a game may note down every key. */
static uint64_t digest_looks(const rtk_catalog *catalog, const rtk_take *take) {
    uint64_t sum = 0;
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        if (take->drew ? rtk_is_drawn(&catalog->fields.items[field])
                       : rtk_take_value(take, field, 0).kind == RTK_NUMBER)
            sum += rtk_hash_pair(field, rtk_take_value(take, field, rtk_take_last(take)).bits);
    }
    return sum;
}

static uint64_t digest_effect(const review *s, const rtk_take *take) {
    return rtk_hash_pair(digest_lines(take), digest_looks(s->tryouts->trunk->scribe.catalog, take));
}

static bool is_first(review *s, uint64_t effect) {
    size_t known = s->effects.count;
    check(s, rtk_map_put(&s->effects, effect, 0));
    return s->effects.count > known;
}

/* A game that draws the pointer looks different after every click, so few count for that alone. */
static bool has_own_effect(review *s, const rtk_take *take, rtk_move_kind kind) {
    bool new_lines = is_first(s, digest_lines(take));
    bool new_looks = is_first(s, digest_effect(s, take));
    return new_lines || (new_looks && (kind != RTK_CLICK || s->clicks < MOST_PLAIN_CLICKS));
}

static size_t count_useful_keys(const rtk_lore *lore) {
    size_t count = 0;
    for (size_t i = 0; i < lore->keys.count; i++)
        count += role_of(lore, &lore->keys.items[i]) == USEFUL;
    return count;
}

/* Where keys steer something, the game is seldom waiting to be started. */
static bool is_restless(const review *s) {
    return s->bored || count_useful_keys(s->lore) < STEERING_KEYS;
}

/* A screen is worth its new lines. One that is known is worth going back to from a pause, or from
 * where nothing can be done. One on which less goes on is a `last_resort`, unless a key confirms.
 */
static size_t worth_of(const review *s, const way_out *way, bool last_resort) {
    size_t here = s->lore->screen.count, there = way->news.lines;
    bool tempts = (double)there >= AS_LIVELY * (double)here || rtk_move_confirms(&way->move);
    if ((way->pauses || !tempts) && !(last_resort && is_restless(s)))
        return 0;
    bool stuck = last_resort && s->lore->round.count == 1;
    return there - way->news.shared + (stuck || rtk_is_far_less(here, there));
}

/* Takes the best way that does not end the game soon after. */
static bool find_exit(review *s, bool last_resort) {
    for (;;) {
        way_out *best = NULL;
        for (way_out *way = s->ways.items; way < s->ways.items + s->ways.count; way++) {
            if (worth_of(s, way, last_resort) > (best ? worth_of(s, best, last_resort) : 0))
                best = way;
        }
        if (!best)
            return false;
        const rtk_move moves[] = {best->move, {RTK_WAIT, .frames = s->lore->turn}};
        if (rtk_try_in_turn(s->tryouts, moves, RTK_COUNT(moves))->ending == RTK_PLAYED) {
            s->exit = best->move;
            return true;
        }
        *best = s->ways.items[--s->ways.count];
    }
}

static size_t count_moving(const review *s, const rtk_take *take) {
    const rtk_catalog *catalog = s->tryouts->trunk->scribe.catalog;
    size_t count = 0;
    for (const size_t *field = take->fields.items; field < take->fields.items + take->fields.count;
         field++)
        count += !rtk_is_drawn(&catalog->fields.items[*field]) &&
                 !rtk_value_equal(rtk_take_value(take, *field, 1), rtk_take_value(take, *field, 2));
    return count;
}

/* A pause runs some of the screen's lines, perhaps nearly all, and few others. Things stand still.
 */
static role try_role(review *s, const rtk_move *move) {
    const rtk_take *take = try_briefly(s, move);
    size_t row = rtk_take_last(take);
    if (take->ending != RTK_PLAYED)
        return LEAVES;
    rtk_likeness like = rtk_screen_compare(&s->lore->screen, take, row);
    bool pauses = like.shared < s->lore->screen.count &&
                  !rtk_is_far_less(like.shared, like.lines) &&
                  (rtk_move_stops(move) || 2 * count_moving(s, take) < s->moving);
    if (!like.differs && !pauses)
        return has_own_effect(s, take, move->kind) ? USEFUL : IDLE;
    check(s, RTK_PUSH(&s->ways, (way_out){{move->kind, s->lore->turn, move->input},
                                          rtk_screen_compare(&s->lore->seen, take, row),
                                          pauses}));
    return LEAVES;
}

/* What runs new lines is made next. A key is held for longer when its turn comes again, and stays
 * useful while the screen lasts, as a gun may only be reloading. */
static void try_alone(review *s, const rtk_move *move) {
    role old_role = role_of(s->lore, move);
    if (old_role == SHUNNED || rtk_was_interrupted())
        return;
    size_t known = s->lore->tried.count;
    role new_role = try_role(s, move);
    if (new_role == IDLE && old_role == USEFUL && !s->new_screen)
        return;
    if (new_role == USEFUL && (old_role != USEFUL || s->lore->tried.count > known))
        put_first(s, move);
    if (new_role == USEFUL && old_role != USEFUL && move->kind == RTK_HOLD)
        check(s, RTK_PUSH(&s->lore->round, (rtk_move){RTK_HOLD, 2 * s->lore->turn, move->input}));
    s->clicks += new_role == USEFUL && move->kind == RTK_CLICK;
    check(s, set_role(s->lore, move, new_role));
}

/* Keys that did nothing are tried together, and alone only if that does something. */
static void try_together(review *s, const rtk_move *keys, size_t count) {
    if (count > 1 &&
        rtk_map_get(&s->effects, digest_effect(s, rtk_try_briefly(s->tryouts, keys, count))) !=
            RTK_NOT_FOUND)
        return;
    for (size_t i = 0; i < count; i++)
        try_alone(s, &keys[i]);
}

/* True if one is an exit. In a menu that is mostly a key that confirms, which then spares the rest
 * their trials. */
static bool try_keys(review *s) {
    const rtk_moves *keys = &s->lore->keys;
    rtk_move idle[RTK_MOST_TOGETHER], unused = rtk_move_hold(UNUSED_KEY);
    size_t idle_count = 0;
    has_own_effect(s, try_briefly(s, &unused), RTK_HOLD);
    for (const rtk_move *key = keys->items; key < keys->items + keys->count; key++) {
        if (role_of(s->lore, key) == IDLE && !rtk_move_confirms(key))
            idle[idle_count++] = *key;
        else
            try_alone(s, key);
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

static void try_clicks(review *s, const rtk_take *waiting) {
    rtk_moves clicks = {0};
    check(s, rtk_moves_add_clicks(&clicks, s->tryouts->trunk->scribe.catalog, waiting,
                                  is_restless(s)));
    for (size_t i = 0; i < clicks.count; i++)
        try_alone(s, &clicks.items[i]);
    free(clicks.items);
}

static void forget_clicks(review *s) {
    const rtk_moves *round = &s->lore->round;
    for (size_t i = round->count; i-- > 0;) {
        rtk_move move = round->items[i];
        check(s, move.kind != RTK_CLICK || set_role(s->lore, &move, UNTRIED));
    }
}

rtk_review_result rtk_review_moves(rtk_lore *lore, rtk_tryouts *tryouts, bool new_screen,
                                   bool bored) {
    review s = {lore, tryouts, new_screen, .bored = bored};
    rtk_trunk_report(tryouts->trunk);
    const rtk_take *waiting = try_briefly(&s, NULL);
    rtk_map_free(&lore->screen);
    check(&s, rtk_screen_add(&lore->screen, waiting, rtk_take_last(waiting)) &&
                  rtk_screen_add(&lore->seen, waiting, rtk_take_last(waiting)));
    s.moving = count_moving(&s, waiting);
    has_own_effect(&s, waiting, RTK_WAIT);
    bool clicks_too = new_screen || bored;
    if (clicks_too)
        forget_clicks(&s);
    bool leaves = try_keys(&s);
    size_t news = s.news;
    if (!leaves && clicks_too)
        try_clicks(&s, waiting);
    if (!leaves)
        find_exit(&s, true);
    free(s.ways.items);
    rtk_map_free(&s.effects);
    return (rtk_review_result){s.exit, news};
}

rtk_move rtk_lore_spare_key(const rtk_lore *lore, size_t number) {
    size_t count = 0;
    for (size_t i = 0; i < lore->keys.count; i++)
        count += role_of(lore, &lore->keys.items[i]) <= IDLE;
    for (size_t i = 0, place = 0; count && i < lore->keys.count; i++) {
        const rtk_move *key = &lore->keys.items[i];
        if (role_of(lore, key) <= IDLE && place++ == number % count)
            return (rtk_move){RTK_HOLD, lore->turn, key->input};
    }
    return (rtk_move){RTK_WAIT, .frames = lore->turn};
}

bool rtk_lore_shun(rtk_lore *lore, const rtk_move *move) {
    return set_role(lore, move, SHUNNED);
}

void rtk_lore_free(rtk_lore *lore) {
    free(lore->keys.items);
    free(lore->round.items);
    rtk_map_free(&lore->screen);
    rtk_map_free(&lore->seen);
    rtk_map_free(&lore->tried);
    rtk_map_free(&lore->roles);
    *lore = (rtk_lore){0};
}
