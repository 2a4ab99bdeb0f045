#include "replay/autoplay/steering.h"

#include "replay/autoplay/effects.h"
#include "sim/base/hash.h"

enum { STEPS = 16, MOST_KEYS = 4 };
enum { ENTRIES_OF_A_LIST = 10, ENTRIES_OF_A_GRID = 6 }; /* A menu has no more. */
enum { VARIABLES_OF_A_MENU = 8 };                       /* That input changes. */
enum { NEAR = 4, WANDERS = 60 };                        /* In pixels. */
enum { POINTER_FRAMES = 6, MOVES_OF_A_CLICK = 3 };

static uint64_t looks_after(rtk_lookahead *ahead, rtk_move move, size_t frames) {
    const rtk_move moves[] = {rtk_move_lasting(move, frames),
                              rtk_move_wait(RTK_TAP_FRAMES - frames)};
    const rtk_take *take = frames == RTK_TAP_FRAMES
                               ? rtk_try_briefly(ahead, &move, move.kind != RTK_WAIT)
                               : rtk_try_for_pictures(ahead, moves, 2, 2);
    return rtk_effects_of(ahead->trunk->mirror.catalog, take).looks;
}

/* An entry may pulse in colour, and a cursor may not quite have come to rest. */
static uint64_t roughly(const rtk_known_field *field, rtk_value value) {
    if (field->part >= RTK_CALL_RED && field->part < RTK_CALL_MORE)
        return 0;
    bool is_pixels = field->part >= RTK_CALL_LEFT && field->part < RTK_CALL_NUMBER;
    return is_pixels && value.kind == RTK_NUMBER ? rtk_number_value(floor(value.number / NEAR)).bits
                                                 : value.bits;
}

/* A trial with input, and its twin with none. What moves by itself is the same in both. */
typedef struct twins {
    const rtk_catalog *catalog;
    const rtk_take *take, *twin;
} twins;

typedef struct state {
    uint64_t digest; /* It is 0 for no fields. */
    size_t fields;
} state;

/* Of the drawn fields, or of the others, in which they differ. */
static state state_at(twins pair, size_t row, bool drawn) {
    state found = {0};
    for (int side = 0; side < 2; side++) {
        const rtk_take *listing = side ? pair.twin : pair.take;
        for (size_t i = 0; i < listing->fields.count; i++) {
            size_t field = listing->fields.items[i];
            const rtk_known_field *known = &pair.catalog->fields.items[field];
            rtk_value value = rtk_take_value(pair.take, field, row);
            if (rtk_is_drawn(known) != drawn || (side && rtk_take_changed(pair.take, field)) ||
                rtk_value_equal(value, rtk_take_value(pair.twin, field, row)))
                continue;
            found.digest += rtk_hash_pair(field, roughly(known, value));
            found.fields++;
        }
    }
    return found;
}

typedef struct states {
    size_t count; /* With the one at the start. */
    bool recur;   /* One came back after another. */
    size_t most_fields;
} states;

static states count_states_of(twins pair, bool drawn) {
    uint64_t met[STEPS + 1] = {0};
    states found = {.count = 1};
    for (size_t row = 1; row <= RTK_MIN(rtk_take_last(pair.take), STEPS); row++) {
        state now = state_at(pair, row, drawn);
        size_t first = 0;
        for (met[row] = now.digest; met[first] != now.digest;)
            first++;
        found.count += first == row;
        found.recur |= first < row && met[row] != met[row - 1];
        found.most_fields = RTK_MAX(found.most_fields, now.fields);
    }
    return found;
}

/* A menu may animate its cursor, or count its presses, so the picture and the variables must both
 * have many states. The variables alone decide if they are many, or if the picture shows nothing.
 * A game that ends when left alone is no menu. */
static states count_states(rtk_lookahead *ahead, const rtk_plan *plan, const rtk_plan *idle) {
    size_t every = plan->count / STEPS;
    twins pair = {.catalog = ahead->trunk->mirror.catalog};
    pair.take = rtk_try_for_pictures(ahead, plan->moves, plan->count, every);
    pair.twin = rtk_try_for_pictures(ahead, idle->moves, idle->count, every);
    if (pair.twin->ending != RTK_PLAYED)
        return (states){.count = STEPS};
    states drawn = count_states_of(pair, true), held = count_states_of(pair, false);
    if (drawn.count == 1 || held.most_fields > VARIABLES_OF_A_MENU)
        return held;
    return held.count > 1 && held.count < drawn.count ? held : drawn;
}

/* A cursor goes as far however long its key is held. */
static bool goes_further_if_held(rtk_lookahead *ahead, rtk_move key) {
    uint64_t tapped = looks_after(ahead, key, RTK_TAP_FRAMES - 3);
    return tapped != looks_after(ahead, key, RTK_TAP_FRAMES) &&
           tapped != looks_after(ahead, rtk_move_wait(0), RTK_TAP_FRAMES);
}

/* Each key has a longer run of presses than the last, so that no run only undoes another. */
bool rtk_keys_steer(rtk_lookahead *ahead, const rtk_moves *keys, size_t turn) {
    rtk_move chosen[MOST_KEYS];
    size_t count = 0;
    unsigned directions = 0;
    for (int leads = 1; leads >= 0; leads--) {
        for (size_t i = 0; i < keys->count && count < MOST_KEYS; i++) {
            rtk_direction direction = rtk_move_direction(&keys->items[i]);
            if ((direction != RTK_NO_WAY) != leads)
                continue;
            if (goes_further_if_held(ahead, keys->items[i]))
                return true;
            chosen[count++] = keys->items[i];
            directions |= direction;
        }
    }
    if (!count)
        return false;
    rtk_plan plan = {.count = STEPS}, idle = plan;
    for (size_t step = 0; step < STEPS; step++) {
        size_t run = (size_t)((double)count * sqrt((double)step / STEPS));
        plan.moves[step] = rtk_move_lasting(chosen[run], turn);
        idle.moves[step] = rtk_move_wait(turn);
    }
    return count_states(ahead, &plan, &idle).count >
           (directions == (RTK_ACROSS | RTK_UP_OR_DOWN) ? ENTRIES_OF_A_GRID : ENTRIES_OF_A_LIST);
}

static rtk_move point_beside(const rtk_move *click, double across, double down) {
    rtk_point place = {click->input.x + across, click->input.y + down};
    return rtk_move_lasting(rtk_move_at(RTK_POINT, place), POINTER_FRAMES);
}

/* As a paddle does. A drawn pointer follows along both. */
static bool follows_along_one_axis(rtk_lookahead *ahead, const rtk_move *click) {
    uint64_t here = looks_after(ahead, point_beside(click, 0, 0), RTK_TAP_FRAMES);
    return (looks_after(ahead, point_beside(click, NEAR, 0), RTK_TAP_FRAMES) == here) !=
           (looks_after(ahead, point_beside(click, 0, NEAR), RTK_TAP_FRAMES) == here);
}

/* After each click the pointer wanders off, and then comes back to where it rests in the twin. A
 * few states are play too if none comes back, as on a board that fills up. */
bool rtk_pointer_steers(rtk_lookahead *ahead, const rtk_moves *clicks) {
    if (!clicks->count || follows_along_one_axis(ahead, clicks->items))
        return clicks->count > 0;
    const rtk_move rest = point_beside(clicks->items, 0, 0);
    rtk_plan plan = {0}, idle = {.count = (size_t)STEPS * MOVES_OF_A_CLICK};
    for (size_t step = 0; step < STEPS; step++) {
        const rtk_move *click = &clicks->items[step % clicks->count];
        plan.moves[plan.count++] = rtk_move_lasting(*click, POINTER_FRAMES);
        plan.moves[plan.count++] =
            point_beside(click, (double)(WANDERS * (step % 4)), WANDERS * floor((double)step / 4));
        plan.moves[plan.count++] = rest;
    }
    for (size_t i = 0; i < idle.count; i++)
        idle.moves[i] = rest;
    states found = count_states(ahead, &plan, &idle);
    return found.count > ENTRIES_OF_A_LIST || (found.count > 2 && !found.recur);
}
