/* Tells play from a menu. Both answer to input, but a menu's cursor has only a few places, and a
 * drawn pointer forgets where it has been. Neither changes what happens later. */
#include "replay/autoplay/controls.h"

#include "replay/autoplay/lookahead.h"
#include "sim/base/hash.h"

enum { STEPS = 16, STEPS_IN_A_MAZE = 32, MOST_KEYS = 4 };
enum { ENTRIES_OF_A_LIST = 10, ENTRIES_OF_A_GRID = 6 }; /* A menu has no more. */
enum { VARIABLES_OF_A_MENU = 8 };                       /* That input changes. */
enum { NEAR = 4, WANDERS = 60 };                        /* In pixels. */
enum { POINTER_FRAMES = 6, MOVES_OF_A_CLICK = 3 };

/* The picture at the end of a brief trial, in which the move lasts so many frames. */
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

/* The twin makes the move `rest` in place of each. Both have a row after each `every` moves. */
static twins play_twins(rtk_lookahead *ahead, rtk_plan plan, rtk_move rest, size_t every) {
    twins pair = {.catalog = ahead->trunk->mirror.catalog};
    pair.take = rtk_try_for_pictures(ahead, plan.moves, plan.count, every);
    for (size_t i = 0; i < plan.count; i++)
        plan.moves[i] = rtk_move_lasting(rest, plan.moves[i].frames);
    pair.twin = rtk_try_for_pictures(ahead, plan.moves, plan.count, every);
    return pair;
}

static bool differ(twins pair, size_t field, size_t row) {
    return !rtk_value_equal(rtk_take_value(pair.take, field, row),
                            rtk_take_value(pair.twin, field, row));
}

/* Lists each field that changed in either. Returns RTK_NOT_FOUND after the last. */
static size_t next_field(twins pair, size_t *cursor) {
    size_t own = pair.take->fields.count;
    while (*cursor < own + pair.twin->fields.count) {
        size_t at = (*cursor)++;
        size_t field = at < own ? pair.take->fields.items[at] : pair.twin->fields.items[at - own];
        if (at < own || !rtk_take_changed(pair.take, field))
            return field;
    }
    return RTK_NOT_FOUND;
}

typedef struct state {
    uint64_t digest; /* It is 0 for no fields. */
    size_t fields;
} state;

/* Of the drawn fields, or of the others, in which they differ. */
static state state_at(twins pair, size_t row, bool drawn) {
    state found = {0};
    for (size_t cursor = 0, field; (field = next_field(pair, &cursor)) != RTK_NOT_FOUND;) {
        const rtk_known_field *known = &pair.catalog->fields.items[field];
        if (rtk_is_drawn(known) != drawn || !differ(pair, field, row))
            continue;
        found.digest += rtk_hash_pair(field, roughly(known, rtk_take_value(pair.take, field, row)));
        found.fields++;
    }
    return found;
}

typedef struct states {
    size_t count; /* With the one at the start. */
    bool recur;   /* One came back after another. */
    size_t most_fields;
} states;

static states count_states_of(twins pair, bool drawn) {
    uint64_t met[STEPS_IN_A_MAZE + 1] = {0};
    states found = {.count = 1};
    for (size_t row = 1; row <= RTK_MIN(rtk_take_last(pair.take), STEPS_IN_A_MAZE); row++) {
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
static states count_states(twins pair) {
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
static bool reach_many_states(rtk_lookahead *ahead, const rtk_move *keys, size_t count,
                              size_t turn) {
    rtk_plan plan = {.count = STEPS};
    unsigned directions = 0;
    for (size_t step = 0; step < STEPS; step++) {
        size_t run = (size_t)((double)count * sqrt((double)step / STEPS));
        plan.moves[step] = rtk_move_lasting(keys[run], turn);
        directions |= rtk_move_direction(&keys[run]);
    }
    return count_states(play_twins(ahead, plan, rtk_move_wait(0), 1)).count >
           (directions == (RTK_ACROSS | RTK_UP_OR_DOWN) ? ENTRIES_OF_A_GRID : ENTRIES_OF_A_LIST);
}

/* As a change of lane does: a variable that the press left alone differs later. That tells nothing
 * if the press has rolled the dice. */
static bool tells_later(rtk_lookahead *ahead, rtk_move key, size_t turn) {
    enum { AT_ONCE = 3 };
    rtk_plan plan = {{rtk_move_lasting(key, turn)}, .count = 1};
    while (plan.count < STEPS)
        plan.moves[plan.count++] = rtk_move_wait(turn);
    twins pair = play_twins(ahead, plan, rtk_move_wait(0), 1);
    for (size_t cursor = 0, field; (field = next_field(pair, &cursor)) != RTK_NOT_FOUND;) {
        size_t row = 1;
        while (row <= STEPS && !differ(pair, field, row))
            row++;
        if (row > AT_ONCE && row <= STEPS && !rtk_is_drawn(&pair.catalog->fields.items[field]))
            return pair.take->rolls == pair.twin->rolls && pair.take->ending == RTK_PLAYED;
    }
    return false;
}

static bool moves_along_each_axis(twins pair, size_t call) {
    unsigned directions = 0;
    for (size_t row = 2; row <= rtk_take_last(pair.take); row++) {
        bool moved[2];
        for (size_t axis = 0, field = call + RTK_CALL_LEFT; axis < 2; axis++, field++)
            moved[axis] = fabs(rtk_take_number(pair.take, field, row) -
                               rtk_take_number(pair.take, field, row - 1) -
                               rtk_take_number(pair.twin, field, row) +
                               rtk_take_number(pair.twin, field, row - 1)) >= NEAR;
        directions |= moved[0] == moved[1] ? RTK_NO_WAY : moved[0] ? RTK_ACROSS : RTK_UP_OR_DOWN;
    }
    return directions == (RTK_ACROSS | RTK_UP_OR_DOWN);
}

/* In a corridor, few keys work. Two in turn follow it round corners, towards one diagonal and then
 * the next. In a menu with sliders, no one thing moves both ways. */
static bool walks_a_maze(rtk_lookahead *ahead, rtk_move key, size_t turn) {
    static const size_t diagonals[][2] = {{0, 3}, {2, 3}, {0, 1}, {2, 1}};
    rtk_plan plan = {.count = STEPS_IN_A_MAZE};
    for (size_t step = 0; step < plan.count; step++) {
        size_t quarters = diagonals[step * RTK_COUNT(diagonals) / plan.count][step % 2];
        plan.moves[step] = rtk_move_lasting(rtk_move_turned(&key, quarters), turn);
    }
    twins pair = play_twins(ahead, plan, rtk_move_wait(0), 1);
    for (size_t cursor = 0, field; (field = next_field(pair, &cursor)) != RTK_NOT_FOUND;) {
        if (pair.catalog->fields.items[field].part == RTK_CALL_WHAT &&
            moves_along_each_axis(pair, field))
            return count_states(pair).count > ENTRIES_OF_A_GRID;
    }
    return false;
}

bool rtk_keys_steer(rtk_lookahead *ahead, const rtk_moves *keys, size_t turn) {
    rtk_move chosen[MOST_KEYS];
    size_t count = 0;
    for (int leads = 1; leads >= 0; leads--) {
        for (size_t i = 0; i < keys->count && count < MOST_KEYS; i++) {
            if ((rtk_move_direction(&keys->items[i]) != RTK_NO_WAY) != leads)
                continue;
            if (goes_further_if_held(ahead, keys->items[i]))
                return true;
            chosen[count++] = keys->items[i];
        }
    }
    return count &&
           (reach_many_states(ahead, chosen, count, turn) || tells_later(ahead, chosen[0], turn) ||
            (rtk_move_direction(chosen) && walks_a_maze(ahead, chosen[0], turn)));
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
    rtk_plan plan = {0};
    for (size_t step = 0; step < STEPS; step++) {
        const rtk_move *click = &clicks->items[step % clicks->count];
        plan.moves[plan.count++] = rtk_move_lasting(*click, POINTER_FRAMES);
        plan.moves[plan.count++] =
            point_beside(click, (double)(WANDERS * (step % 4)), WANDERS * floor((double)step / 4));
        plan.moves[plan.count++] = rest;
    }
    states found = count_states(play_twins(ahead, plan, rest, MOVES_OF_A_CLICK));
    return found.count > ENTRIES_OF_A_LIST || (found.count > 2 && !found.recur);
}
