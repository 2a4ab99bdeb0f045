#include "replay/autoplay/choice.h"

#include "sim/base/hash.h"

#include <stdlib.h>

enum {
    MOST_STALE_SEARCHES = 5,
    TURNS_BETWEEN_SEARCHES = 4,
    TURNS_OF_A_MOVE = 2,
    MOST_PATIENCE = 10, /* Turns. */
};

/* A pause, a menu or a game-over screen runs far fewer lines in each frame than the game does. */
static const double ALIVE = 0.75, AS_LIVELY = 0.95;

typedef struct trial {
    rtk_move move;
    const rtk_take *take;
    size_t new_lines, own_lines; /* The second, of those that waiting does not bring. */
    size_t new_families;
    size_t life, last_life; /* Lines in the rows after the turn: their mean, and in the last. */
    size_t lost;            /* Lines that run now, and no longer in those rows. */
    uint64_t signature;     /* Moves that share it did the same. */
} trial;

typedef struct round_of_trials {
    rtk_player_mind *mind;
    rtk_trunk *trunk;
    rtk_turn turn;
    rtk_strings *notes;
    RTK_VECTOR(trial) trials;
    size_t least_lost;
    size_t life; /* The most that the game has now, or could keep. */
} round_of_trials;

static void check(round_of_trials *r, bool ok) {
    if (!ok)
        rtk_trunk_fail(r->trunk, NULL);
}

static bool has(const rtk_map *map, uint64_t key) {
    return rtk_map_get(map, key) != RTK_NOT_FOUND;
}

static uint64_t in_turn(const rtk_move *move, size_t turn) {
    return rtk_hash_pair(rtk_move_id(move), turn);
}

bool rtk_avoid_move(rtk_player_mind *mind, const rtk_move *move, size_t turn) {
    return rtk_map_put(&mind->avoided, in_turn(move, turn), 0);
}

bool rtk_is_avoided(const rtk_player_mind *mind, const rtk_move *move, size_t turn) {
    return has(&mind->avoided, in_turn(move, turn));
}

static void note_crash(round_of_trials *r, const rtk_take *take) {
    if (take->ending != RTK_CRASHED || has(&r->mind->crashes, take->crash_site))
        return;
    const char *site = rtk_catalog_site_name(r->trunk->scribe.catalog, take->crash_site);
    check(r, rtk_map_put(&r->mind->crashes, take->crash_site, 0) &&
                 rtk_strings_take(r->notes,
                                  rtk_format("autoplay met a crash%s%s%s%s, and went another way",
                                             *site ? " at " : "", site, *take->crash ? ": " : "",
                                             take->crash)));
}

static void read_take(round_of_trials *r, trial *t) {
    const rtk_take *take = t->take;
    const rtk_catalog *catalog = r->trunk->scribe.catalog;
    rtk_map met = {0};
    for (size_t i = 0; i < take->ran.count; i++) {
        rtk_visit line = take->ran.items[i];
        t->life += line.row > RTK_TURN_END;
        t->last_life += line.row == RTK_LONG_AFTER;
        if (has(&met, line.site))
            continue;
        check(r, rtk_map_put(&met, line.site, 0));
        t->new_lines += !has(&r->mind->seen, line.site);
        t->signature += line.row == RTK_TURN_END ? rtk_hash_pair(line.site, 0) : 0;
    }
    t->life /= 2;
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        uint64_t family = catalog->fields.items[field].family;
        if (rtk_is_drawn(&catalog->fields.items[field]))
            t->signature += rtk_hash_pair(field, rtk_take_value(take, field, RTK_TURN_END).bits);
        else if (!has(&met, family) && !has(&r->mind->seen, family) &&
                 rtk_take_value(take, field, 0).kind == RTK_NUMBER)
            t->new_families += rtk_map_put(&met, family, 0);
    }
    rtk_map_free(&met);
}

static size_t lines_shared(const rtk_map *scene, const rtk_take *take, size_t row) {
    size_t count = 0;
    for (size_t i = 0; i < take->ran.count; i++)
        count += take->ran.items[i].row == row && has(scene, take->ran.items[i].site);
    return count;
}

/* The first trial waits. What it runs in this turn is the scene, and what it comes to later is no
 * merit of any move's: in most games, waiting leads to death. */
static void set_beside_waiting(round_of_trials *r, trial *t) {
    const rtk_take *waiting = r->trials.count ? r->trials.items[0].take : t->take;
    rtk_map scene = {0}, met = {0};
    for (size_t i = 0; i < waiting->ran.count; i++) {
        rtk_visit line = waiting->ran.items[i];
        check(r, rtk_map_put(&met, line.site, 0) &&
                     (line.row > RTK_TURN_END || rtk_map_put(&scene, line.site, 0)));
    }
    t->lost = 2 * scene.count - lines_shared(&scene, t->take, RTK_SOON_AFTER) -
              lines_shared(&scene, t->take, RTK_LONG_AFTER);
    for (size_t i = 0; i < t->take->ran.count; i++) {
        size_t site = t->take->ran.items[i].site;
        t->own_lines += !has(&met, site) && !has(&r->mind->seen, site);
        check(r, rtk_map_put(&met, site, 0));
    }
    rtk_map_free(&scene);
    rtk_map_free(&met);
}

static void try_move(round_of_trials *r, const rtk_move *move) {
    for (size_t i = 0; i < r->trials.count; i++) {
        if (rtk_move_id(&r->trials.items[i].move) == rtk_move_id(move))
            return;
    }
    trial t = {*move, rtk_move_try(move, r->turn, r->trunk), .life = 0};
    read_take(r, &t);
    set_beside_waiting(r, &t);
    note_crash(r, t.take);
    r->least_lost = RTK_MIN(r->least_lost, t.take->ending == RTK_PLAYED ? t.lost : SIZE_MAX);
    r->life = RTK_MAX(r->life, t.last_life);
    check(r, RTK_PUSH(&r->trials, t));
    if (rtk_move_holds_on(move, r->trunk))
        try_move(r, &(rtk_move){RTK_TAP, move->input});
}

static void try_all(round_of_trials *r, const rtk_moves *moves) {
    for (size_t i = 0; i < moves->count; i++)
        try_move(r, &moves->items[i]);
}

static bool is_open(const round_of_trials *r, const trial *t) {
    return t->take->ending == RTK_PLAYED && !rtk_is_avoided(r->mind, &t->move, r->mind->turns);
}

static bool stays_alive(const round_of_trials *r, const trial *t) {
    return is_open(r, t) && (double)t->last_life >= ALIVE * (double)r->life;
}

/* Some lines come and go in any scene. */
static bool stays_in_scene(const round_of_trials *r, const trial *t) {
    return stays_alive(r, t) && t->lost <= r->least_lost + 4 + r->life / 20;
}

/* A key that the game has no use for does what most others do. */
static bool is_useful(const round_of_trials *r, size_t index) {
    size_t alike = 0;
    for (size_t i = 0; i < r->trials.count; i++) {
        bool same = r->trials.items[i].signature == r->trials.items[index].signature;
        if (same && i < index)
            return false;
        alike += same;
    }
    return index > 0 && alike <= 3;
}

static bool beats_waiting(const round_of_trials *r) {
    for (size_t i = 1; i < r->trials.count; i++) {
        const trial *t = &r->trials.items[i];
        if (is_useful(r, i) && stays_alive(r, t) && t->own_lines)
            return true;
    }
    return false;
}

static bool has_useful_click(const rtk_player_mind *mind) {
    return mind->useful.count && mind->useful.items[mind->useful.count - 1].kind == RTK_CLICK;
}

static void search(round_of_trials *r) {
    rtk_player_mind *mind = r->mind;
    try_all(r, &mind->keys);
    for (size_t i = 1, count = r->trials.count; i < count; i++) {
        rtk_move tap = {RTK_TAP, r->trials.items[i].move.input};
        if (is_useful(r, i) && r->trials.items[i].move.kind == RTK_HOLD &&
            !stays_in_scene(r, &r->trials.items[i]))
            try_move(r, &tap);
    }
    if (r->trials.count && (has_useful_click(mind) || !beats_waiting(r))) {
        rtk_moves clicks = {0};
        check(r, rtk_moves_add_clicks(&clicks, r->trunk->scribe.catalog, r->trials.items[0].take));
        try_all(r, &clicks);
        free(clicks.items);
    }
    mind->useful.count = 0;
    for (size_t i = 0; i < r->trials.count; i++)
        check(r, !is_useful(r, i) || RTK_PUSH(&mind->useful, r->trials.items[i].move));
}

static bool is_ending(const round_of_trials *r) {
    const rtk_run_spec *spec = &r->trunk->spec;
    return r->mind->stale_turns >= MOST_PATIENCE ||
           r->trunk->now > spec->duration - spec->duration / 8;
}

/* A scene with as much going on is worth going to. For a lesser one, such as a pause, the present
 * one must have gone stale: the longer, the more has been played. */
static size_t merit_of(const round_of_trials *r, const trial *t) {
    bool as_lively = (double)t->last_life >= AS_LIVELY * (double)r->mind->life;
    if (is_ending(r))
        return t->new_lines;
    return stays_in_scene(r, t) || as_lively || r->mind->stale_turns >= r->mind->turns / 2
               ? t->own_lines
               : 0;
}

static int compare_trials(const round_of_trials *r, const trial *a, const trial *b,
                          uint64_t next_id) {
    const trial *const pair[] = {a, b};
    size_t ranks[2][6];
    for (int i = 0; i < 2; i++) {
        const trial *t = pair[i];
        bool stays = stays_in_scene(r, t),
             revives = (double)r->mind->life < ALIVE * (double)t->last_life;
        const size_t rank[] = {is_open(r, t),
                               merit_of(r, t),
                               stays || revives,
                               stays ? t->new_families : SIZE_MAX - t->lost,
                               rtk_move_id(&t->move) == next_id,
                               t->take->times.count};
        memcpy(ranks[i], rank, sizeof rank);
    }
    int order = 0;
    for (size_t n = 0; n < RTK_COUNT(ranks[0]) && !order; n++)
        order = RTK_ORDER(ranks[0][n], ranks[1][n]);
    return order;
}

static void learn(round_of_trials *r, const trial *chosen) {
    rtk_player_mind *mind = r->mind;
    const rtk_take *take = chosen->take;
    size_t known = mind->seen.count;
    for (size_t i = 0; i < take->ran.count; i++)
        check(r, take->ran.items[i].row > RTK_TURN_END ||
                     rtk_map_put(&mind->seen, take->ran.items[i].site, 0));
    mind->changed = mind->seen.count > known;
    for (size_t i = 0; i < take->fields.count; i++)
        check(r,
              rtk_map_put(&mind->seen,
                          r->trunk->scribe.catalog->fields.items[take->fields.items[i]].family, 0));
    mind->stale_turns = mind->changed ? 0 : mind->stale_turns + 1;
    mind->stale_searches = mind->changed ? 0 : mind->stale_searches;
    mind->life = chosen->life;
    mind->best_life = RTK_MAX(mind->best_life, chosen->last_life);
}

/* With nothing new in sight, the useful moves take turns. */
static rtk_move next_in_line(const rtk_player_mind *mind) {
    return mind->useful.count
               ? mind->useful.items[mind->turns / TURNS_OF_A_MOVE % mind->useful.count]
               : (rtk_move){.kind = RTK_WAIT};
}

static bool should_search(const rtk_player_mind *mind) {
    bool stopped = (double)mind->life < ALIVE * (double)mind->best_life;
    return mind->stale_searches < MOST_STALE_SEARCHES &&
           (!mind->turns || mind->changed || stopped ||
            mind->stale_turns % TURNS_BETWEEN_SEARCHES == 0);
}

rtk_choice rtk_choose_move(rtk_player_mind *mind, rtk_trunk *trunk, rtk_turn turn,
                           rtk_strings *notes) {
    round_of_trials r = {mind, trunk, turn, notes, .least_lost = SIZE_MAX, .life = mind->life};
    rtk_trunk_report(trunk);
    try_move(&r, &(rtk_move){.kind = RTK_WAIT});
    if (should_search(mind)) {
        mind->stale_searches++;
        search(&r);
    }
    rtk_move next = next_in_line(mind);
    try_move(&r, &next);
    if (r.least_lost > 4 + r.life / 10)
        try_all(&r, &mind->useful);
    const trial *best = r.trials.items;
    bool doomed = true;
    for (size_t i = 0; i < r.trials.count; i++) {
        best = compare_trials(&r, &r.trials.items[i], best, rtk_move_id(&next)) > 0
                   ? &r.trials.items[i]
                   : best;
        doomed &= !stays_alive(&r, &r.trials.items[i]);
    }
    rtk_choice choice = {best ? best->move : next, doomed};
    if (best)
        learn(&r, best);
    free(r.trials.items);
    return choice;
}

void rtk_player_mind_free(rtk_player_mind *mind) {
    free(mind->keys.items);
    free(mind->useful.items);
    rtk_map_free(&mind->seen);
    rtk_map_free(&mind->avoided);
    rtk_map_free(&mind->crashes);
}
