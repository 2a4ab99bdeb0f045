#include "replay/autoplay/search.h"

#include "replay/autoplay/lookahead.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { SPAN = 12, SHORTEST_SPAN = 4, HOLD = 2 }; /* In turns. */
/* The searches of a run go on while they have cost less than they have earned. In frames: */
enum {
    FOR_ALL_LINES = 1200, /* Times the share of the lines that have not been played. */
    FOR_A_LINE = 10,      /* That they find. In a small game, a line counts for more: */
    FEW_LINES = 500,
    MOST_FOR_A_FRAME = 4 /* Of the run. */
};
enum { MOST_EXITS = 3, MOST_MENUS = 3, MOST_LAPS = 8 };

typedef struct saved_state {
    rtk_plan route; /* From the present. */
    size_t lap;     /* If the route ends with a lap through the menus, how many moves that has. */
    size_t parent;
    const rtk_take *take; /* It has the lines since the parent, */
    size_t rows;          /* in so many of its rows. */
    size_t gain;          /* The route's lines that have not been played. */
    size_t tries;
} saved_state;

typedef struct searcher {
    rtk_search *search;
    rtk_knowledge *knowledge;
    rtk_lookahead *ahead;
    rtk_search_room room;
    size_t spent_elsewhere;
    RTK_VECTOR(saved_state) states; /* The first is the present. */
    rtk_map lines;                  /* Of all their routes. */
} searcher;

bool rtk_search_is_worthwhile(const rtk_search *search, const rtk_mirror *mirror,
                              rtk_search_room room) {
    double unplayed = rtk_share_not_in(mirror, &mirror->ran);
    size_t lines = RTK_MAX(rtk_count_listed_lines(mirror), 1);
    size_t earned = (size_t)(FOR_ALL_LINES * unplayed) +
                    search->found * FOR_A_LINE * RTK_MAX(lines, FEW_LINES) / lines;
    return unplayed >= RTK_SOME_CODE &&
           search->spent < RTK_MIN(earned, MOST_FOR_A_FRAME * (room.played + room.left));
}

static bool goes_on(const searcher *s) {
    return !s->ahead->trunk->broken && !rtk_was_interrupted() &&
           rtk_search_is_worthwhile(s->search, &s->ahead->trunk->mirror, s->room);
}

/* Call it with the take of each trial. */
static const rtk_take *account_for(searcher *s, const rtk_take *take) {
    const rtk_map *played = &s->ahead->trunk->mirror.ran;
    rtk_map *tried = &s->knowledge->tried;
    for (const rtk_visit *line = take->ran.items; line < take->ran.items + take->ran.count;
         line++) {
        size_t known = tried->count;
        rtk_lookahead_check(s->ahead, rtk_map_put(tried, line->site, 0));
        s->search->found +=
            tried->count > known && rtk_map_get(played, line->site) == RTK_NOT_FOUND;
    }
    s->search->spent = s->ahead->spent - s->spent_elsewhere;
    return take;
}

/* Returns how many of the unplayed lines in its first rows were not in `lines` yet. */
static size_t add_unplayed(searcher *s, rtk_map *lines, const rtk_take *take, size_t rows) {
    size_t known = lines->count;
    for (const rtk_visit *line = take->ran.items; line < take->ran.items + take->ran.count;
         line++) {
        if (line->row <= rows &&
            rtk_map_get(&s->ahead->trunk->mirror.ran, line->site) == RTK_NOT_FOUND)
            rtk_lookahead_check(s->ahead, rtk_map_put(lines, line->site, 0));
    }
    return lines->count - known;
}

static void save(searcher *s, saved_state state) {
    rtk_map lines = {0};
    for (const saved_state *part = &state; part->take; part = &s->states.items[part->parent])
        state.gain += add_unplayed(s, &lines, part->take, part->rows);
    rtk_map_free(&lines);
    rtk_lookahead_check(s->ahead, RTK_PUSH(&s->states, state));
}

/* The plan starts with the parent's route, and the take is of the rest. If that is laps of so many
 * moves, it saves the state after each that has new lines; else that after the last new line. */
static void save_news(searcher *s, size_t parent, const rtk_plan *plan, const rtk_take *take,
                      size_t lap) {
    size_t known = s->states.items[parent].route.count, rows = plan->count - known, last = 0;
    for (size_t step = RTK_MAX(lap, 1), row = step; row <= rows; row += step) {
        last = add_unplayed(s, &s->lines, take, row) ? row : last;
        if (lap ? last != row : !last || row < rows)
            continue;
        saved_state state = {*plan, lap, parent, take, .rows = last};
        state.route.count = known + last;
        save(s, state);
    }
}

/* Adds all of them or none, as there is room in the plan and time in the run. */
static bool add(const searcher *s, rtk_plan *plan, const rtk_move *moves, size_t count) {
    size_t frames = rtk_plan_frames(plan, plan->count);
    for (size_t i = 0; i < count; i++)
        frames += moves[i].frames;
    if (plan->count + count > RTK_MOST_PLANNED || frames > s->room.left)
        return false;
    for (size_t i = 0; i < count; i++)
        plan->moves[plan->count++] = moves[i];
    return true;
}

/* ---- Laps: out of play by a key, through the menus, and back ---- */

static rtk_move tap(const char *code) {
    return rtk_move_lasting(rtk_move_hold(code), RTK_TAP_FRAMES);
}

typedef struct round_trip {
    rtk_plan plan;
    rtk_map stopped; /* The lines of play that stop when it is left. */
} round_trip;

/* Some of them may wait for the player, in a level that has only just begun. */
static bool is_back(const round_trip *lap, const rtk_take *take, size_t row) {
    return 4 * rtk_screen_compare(&lap->stopped, take, row).shared > lap->stopped.count;
}

/* The key, and as many presses of Enter as it takes to be back. False if that does not do. */
static bool find_lap(searcher *s, rtk_move key, round_trip *found) {
    rtk_plan *plan = &found->plan;
    *plan = (rtk_plan){{rtk_move_lasting(key, RTK_TAP_FRAMES)}, .count = 1};
    while (plan->count <= MOST_MENUS)
        plan->moves[plan->count++] = tap("Enter");
    const rtk_take *take = account_for(s, rtk_try_for_screens(s->ahead, plan->moves, plan->count));
    found->stopped = s->knowledge->screen;
    rtk_lookahead_check(s->ahead, rtk_map_unshare(&found->stopped));
    rtk_screen_remove(&found->stopped, take, 1);
    for (plan->count = 2; plan->count <= rtk_take_last(take); plan->count++) {
        if (is_back(found, take, plan->count))
            return true;
    }
    return false;
}

static uint64_t looks_after(searcher *s, const rtk_plan *plan) {
    const rtk_take *take = rtk_try_for_pictures(s->ahead, plan->moves, plan->count, plan->count);
    return rtk_effects_of(s->ahead->trunk->mirror.catalog, account_for(s, take)).looks;
}

static void repeat_lap(searcher *s, const round_trip *lap, size_t times) {
    rtk_plan plan = {0};
    while (times > 0 && add(s, &plan, lap->plan.moves, lap->plan.count))
        times--;
    const rtk_take *take = account_for(s, rtk_try_going_on(s->ahead, &plan, 0));
    if (take->ending == RTK_PLAYED && is_back(lap, take, plan.count + 1))
        save_news(s, 0, &plan, take, lap->plan.count);
}

/* The last menu may offer another level. An arrow that makes a difference there may do so again. */
static void try_laps(searcher *s, round_trip *lap) {
    static const char *const arrows[] = {"ArrowRight", "ArrowDown"};
    repeat_lap(s, lap, 1);
    rtk_move *choice = &lap->plan.moves[lap->plan.count - 1];
    lap->plan.moves[lap->plan.count++] = *choice;
    *choice = rtk_move_wait(RTK_TAP_FRAMES);
    uint64_t usual = looks_after(s, &lap->plan);
    for (size_t i = 0; i < RTK_COUNT(arrows) && goes_on(s); i++) {
        *choice = tap(arrows[i]);
        if (rtk_moves_hold(&s->knowledge->keys, arrows[i]) && looks_after(s, &lap->plan) != usual)
            repeat_lap(s, lap, MOST_LAPS);
    }
}

static void try_exits(searcher *s) {
    const rtk_moves *keys = &s->knowledge->keys;
    if (!rtk_moves_hold(keys, "Enter"))
        return;
    for (size_t i = 0, exits = 0; i < keys->count && exits < MOST_EXITS && goes_on(s); i++) {
        const rtk_move *key = &keys->items[i];
        if (rtk_role_of(s->knowledge, key) != RTK_LEAVES || rtk_move_confirms(key))
            continue;
        round_trip lap = {0};
        if (find_lap(s, *key, &lap))
            try_laps(s, &lap);
        rtk_map_free(&lap.stopped);
        exits++;
    }
}

/* ---- Play ---- */

/* The Nth move of a way to play. The ways take turns by `number`: each useful key beside one that
 * jumps or fires; the round in any order; and each key held all the while. */
static rtk_move move_of(const rtk_knowledge *knowledge, size_t number, size_t n) {
    size_t keys = rtk_count_useful_keys(knowledge), way = number % (2 * keys + 1);
    if (way != keys) {
        rtk_move key = rtk_useful_key(knowledge, way % (keys + 1));
        return way < keys
                   ? rtk_move_lasting(rtk_with_action_key(knowledge, key), HOLD * knowledge->turn)
                   : rtk_move_lasting(key, SPAN * knowledge->turn);
    }
    uint64_t dice = rtk_hash_pair(number, n);
    rtk_move move = knowledge->round.items[dice % knowledge->round.count];
    return move.kind == RTK_HOLD && rtk_hash_pair(dice, 1) % 2
               ? rtk_with_second_key(knowledge, move, rtk_hash_pair(dice, 2))
               : move;
}

/* A lap that has led somewhere new is first made once more. */
static void play_from(searcher *s, size_t index) {
    saved_state *state = &s->states.items[index];
    rtk_plan plan = state->route;
    bool laps_again = !state->tries++ && state->lap &&
                      add(s, &plan, state->route.moves + plan.count - state->lap, state->lap);
    size_t number = laps_again ? rtk_count_useful_keys(s->knowledge) : s->search->tries++;
    size_t has = rtk_plan_frames(&plan, plan.count);
    size_t end = RTK_MIN(has + SPAN * s->knowledge->turn, s->room.left);
    for (size_t n = 0; has + s->knowledge->turn <= end; n++) {
        rtk_move move = move_of(s->knowledge, number, n);
        has += move.frames = RTK_MIN(move.frames, end - has);
        if (!add(s, &plan, &move, 1))
            break;
    }
    size_t known = state->route.count;
    const rtk_take *take = account_for(s, rtk_try_going_on(s->ahead, &plan, known));
    if (take->ending == RTK_PLAYED &&
        (s->room.may_end ||
         !rtk_screen_compare(&s->knowledge->screen, take, plan.count - known + 1).stalls))
        save_news(s, index, &plan, take, 0);
}

static bool has_room(const searcher *s, const saved_state *state) {
    return state->route.count + SPAN <= RTK_MOST_PLANNED &&
           rtk_plan_frames(&state->route, state->route.count) +
                   SHORTEST_SPAN * s->knowledge->turn <=
               s->room.left;
}

/* The one with the most gain for the tries that it has had; or RTK_NOT_FOUND. */
static size_t most_promising(const searcher *s) {
    size_t best = RTK_NOT_FOUND;
    double most = 0;
    for (size_t i = 0; i < s->states.count; i++) {
        const saved_state *state = &s->states.items[i];
        double promise = (double)(state->gain + 1) / (double)(state->tries + 1);
        if (promise > most && has_room(s, state))
            best = i, most = promise;
    }
    return best;
}

/* Where play runs much that is new, as after a countdown, other keys may work than are known. */
static bool opens_much(const searcher *s, const saved_state *state) {
    const saved_state *parent = &s->states.items[state->parent];
    return !state->lap && !parent->lap &&
           state->gain - parent->gain > rtk_many_lines_of(&s->knowledge->screen);
}

rtk_plan rtk_search_for_lines(rtk_search *search, rtk_knowledge *knowledge, rtk_lookahead *ahead,
                              rtk_search_room room) {
    searcher s = {search, knowledge, ahead, room, .spent_elsewhere = ahead->spent - search->spent};
    save(&s, (saved_state){0});
    if (!search->spent)
        try_exits(&s);
    for (size_t index; goes_on(&s) && (index = most_promising(&s)) != RTK_NOT_FOUND;) {
        play_from(&s, index);
        if (opens_much(&s, &s.states.items[s.states.count - 1]))
            break;
    }
    rtk_plan best = {0};
    for (size_t i = 0, most = 0; i < s.states.count; i++) {
        if (s.states.items[i].gain > most)
            best = s.states.items[i].route, most = s.states.items[i].gain;
    }
    free(s.states.items);
    rtk_map_free(&s.lines);
    return best;
}
