#include "replay/autoplay/knowledge.h"

#include <stdlib.h>

size_t rtk_count_listed_lines(const rtk_mirror *mirror) {
    size_t count = 0;
    for (size_t i = 0; i < mirror->functions.count; i++)
        count += mirror->functions.items[i].lines.count;
    return count;
}

double rtk_share_not_in(const rtk_mirror *mirror, const rtk_map *lines) {
    size_t all = rtk_count_listed_lines(mirror), unrun = 0;
    for (size_t i = 0; i < mirror->functions.count; i++) {
        const rtk_indexes *sites = &mirror->functions.items[i].lines;
        for (size_t n = 0; n < sites->count; n++)
            unrun += rtk_map_get(lines, sites->items[n]) == RTK_NOT_FOUND &&
                     rtk_map_get(&mirror->ran, sites->items[n]) == RTK_NOT_FOUND;
    }
    return (double)unrun / (double)RTK_MAX(all, 1);
}

rtk_role rtk_role_of(const rtk_knowledge *knowledge, const rtk_move *move) {
    size_t known = rtk_map_get(&knowledge->roles, rtk_move_id(move));
    return known == RTK_NOT_FOUND ? RTK_UNTRIED : (rtk_role)known;
}

size_t rtk_count_useful_keys(const rtk_knowledge *knowledge) {
    size_t count = 0;
    for (size_t i = 0; i < knowledge->keys.count; i++)
        count += rtk_role_of(knowledge, &knowledge->keys.items[i]) == RTK_USEFUL;
    return count;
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

bool rtk_set_role(rtk_knowledge *knowledge, const rtk_move *move, rtk_role role) {
    if (role != RTK_USEFUL)
        drop_from_round(&knowledge->round, move, SIZE_MAX);
    return rtk_map_put(&knowledge->roles, rtk_move_id(move), role);
}

bool rtk_put_in_round(rtk_knowledge *knowledge, const rtk_move *move, size_t place) {
    rtk_moves *round = &knowledge->round;
    drop_from_round(round, move, knowledge->turn);
    if (!RTK_RESERVE(round, round->count + 1))
        return false;
    place = RTK_MIN(place, round->count);
    memmove(round->items + place + 1, round->items + place, (round->count - place) * sizeof *move);
    round->items[place] = rtk_move_lasting(*move, knowledge->turn);
    round->count++;
    return true;
}

typedef bool key_test(const rtk_knowledge *knowledge, const rtk_move *key, const rtk_move *beside);

/* The Nth of those that pass, counting round; or NULL. */
static const rtk_move *pick(const rtk_knowledge *knowledge, const rtk_moves *keys, key_test *passes,
                            const rtk_move *beside, uint64_t number) {
    size_t count = 0;
    for (size_t i = 0; i < keys->count; i++)
        count += passes(knowledge, &keys->items[i], beside);
    for (size_t i = 0, place = 0; count && i < keys->count; i++) {
        if (passes(knowledge, &keys->items[i], beside) && place++ == number % count)
            return &keys->items[i];
    }
    return NULL;
}

static bool is_spare(const rtk_knowledge *knowledge, const rtk_move *key, const rtk_move *beside) {
    (void)beside;
    return rtk_role_of(knowledge, key) <= RTK_IDLE;
}

static bool is_action(const rtk_knowledge *knowledge, const rtk_move *key, const rtk_move *beside) {
    return rtk_role_of(knowledge, key) == RTK_USEFUL && rtk_moves_go_together(key, beside) &&
           rtk_move_direction(key) != RTK_ACROSS && !rtk_move_stops(key);
}

static bool can_join(const rtk_knowledge *knowledge, const rtk_move *key, const rtk_move *beside) {
    rtk_role role = rtk_role_of(knowledge, key);
    return (role == RTK_IDLE || role == RTK_USEFUL) && !rtk_move_stops(key) &&
           rtk_moves_go_together(key, beside);
}

rtk_move rtk_spare_key(const rtk_knowledge *knowledge, size_t number) {
    const rtk_move *key = pick(knowledge, &knowledge->keys, is_spare, NULL, number);
    return rtk_move_lasting(key ? *key : (rtk_move){.kind = RTK_WAIT}, knowledge->turn);
}

rtk_move rtk_useful_key(const rtk_knowledge *knowledge, size_t number) {
    const rtk_moves *keys = &knowledge->keys;
    for (int confirms = 0; confirms < 2; confirms++) {
        for (const rtk_move *key = keys->items; key < keys->items + keys->count; key++) {
            if (rtk_move_confirms(key) == confirms && rtk_role_of(knowledge, key) == RTK_USEFUL &&
                number-- == 0)
                return *key;
        }
    }
    return rtk_move_wait(0);
}

static rtk_move joined(const rtk_knowledge *knowledge, rtk_move hold, const rtk_move *key) {
    rtk_move both = hold;
    both.with = key ? key->input : hold.with;
    return rtk_role_of(knowledge, &both) == RTK_SHUNNED ? hold : both;
}

rtk_move rtk_with_action_key(const rtk_knowledge *knowledge, rtk_move hold) {
    if (rtk_move_direction(&hold) != RTK_ACROSS)
        return hold;
    return joined(knowledge, hold, pick(knowledge, &knowledge->keys, is_action, &hold, 0));
}

rtk_move rtk_with_second_key(const rtk_knowledge *knowledge, rtk_move hold, uint64_t number) {
    return joined(knowledge, hold, pick(knowledge, &knowledge->named, can_join, &hold, number));
}

void rtk_knowledge_free(rtk_knowledge *knowledge) {
    free(knowledge->keys.items);
    free(knowledge->named.items);
    free(knowledge->round.items);
    rtk_map_free(&knowledge->screen);
    rtk_map_free(&knowledge->seen);
    rtk_map_free(&knowledge->tried);
    rtk_map_free(&knowledge->searched);
    rtk_map_free(&knowledge->roles);
    *knowledge = (rtk_knowledge){0};
}
