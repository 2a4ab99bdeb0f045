#include "replay/autoplay/lore.h"

#include <stdlib.h>

double rtk_lore_unrun_share(const rtk_lore *lore, const rtk_mirror *listing) {
    size_t all = 0, unrun = 0;
    for (size_t i = 0; i < listing->functions.count; i++) {
        const rtk_indexes *lines = &listing->functions.items[i].lines;
        all += lines->count;
        for (size_t n = 0; n < lines->count; n++)
            unrun += rtk_map_get(&lore->tried, lines->items[n]) == RTK_NOT_FOUND &&
                     rtk_map_get(&listing->ran, lines->items[n]) == RTK_NOT_FOUND;
    }
    return (double)unrun / (double)RTK_MAX(all, 1);
}

rtk_role rtk_role_of(const rtk_lore *lore, const rtk_move *move) {
    size_t known = rtk_map_get(&lore->roles, rtk_move_id(move));
    return known == RTK_NOT_FOUND ? RTK_UNTRIED : (rtk_role)known;
}

size_t rtk_count_useful_keys(const rtk_lore *lore) {
    size_t count = 0;
    for (size_t i = 0; i < lore->keys.count; i++)
        count += rtk_role_of(lore, &lore->keys.items[i]) == RTK_USEFUL;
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

bool rtk_set_role(rtk_lore *lore, const rtk_move *move, rtk_role role) {
    if (role != RTK_USEFUL)
        drop_from_round(&lore->round, move, SIZE_MAX);
    return rtk_map_put(&lore->roles, rtk_move_id(move), role);
}

bool rtk_put_in_round(rtk_lore *lore, const rtk_move *move, size_t place) {
    rtk_moves *round = &lore->round;
    drop_from_round(round, move, lore->turn);
    if (!RTK_RESERVE(round, round->count + 1))
        return false;
    place = RTK_MIN(place, round->count);
    memmove(round->items + place + 1, round->items + place, (round->count - place) * sizeof *move);
    round->items[place] = rtk_move_lasting(*move, lore->turn);
    round->count++;
    return true;
}

typedef bool key_test(const rtk_lore *lore, const rtk_move *key, const rtk_move *beside);

/* The Nth of those that pass, counting round; or NULL. */
static const rtk_move *pick(const rtk_lore *lore, const rtk_moves *keys, key_test *passes,
                            const rtk_move *beside, uint64_t number) {
    size_t count = 0;
    for (size_t i = 0; i < keys->count; i++)
        count += passes(lore, &keys->items[i], beside);
    for (size_t i = 0, place = 0; count && i < keys->count; i++) {
        if (passes(lore, &keys->items[i], beside) && place++ == number % count)
            return &keys->items[i];
    }
    return NULL;
}

static bool is_spare(const rtk_lore *lore, const rtk_move *key, const rtk_move *beside) {
    (void)beside;
    return rtk_role_of(lore, key) <= RTK_IDLE;
}

static bool can_join(const rtk_lore *lore, const rtk_move *key, const rtk_move *beside) {
    rtk_role role = rtk_role_of(lore, key);
    return (role == RTK_IDLE || role == RTK_USEFUL) && !rtk_move_stops(key) &&
           rtk_moves_go_together(key, beside);
}

rtk_move rtk_lore_spare_key(const rtk_lore *lore, size_t number) {
    const rtk_move *key = pick(lore, &lore->keys, is_spare, NULL, number);
    return rtk_move_lasting(key ? *key : (rtk_move){.kind = RTK_WAIT}, lore->turn);
}

rtk_move rtk_lore_with_second_key(const rtk_lore *lore, rtk_move hold, uint64_t number) {
    const rtk_move *key = pick(lore, &lore->named, can_join, &hold, number);
    rtk_move both = hold;
    both.with = key ? key->input : hold.with;
    return rtk_role_of(lore, &both) == RTK_SHUNNED ? hold : both;
}

void rtk_lore_free(rtk_lore *lore) {
    free(lore->keys.items);
    free(lore->named.items);
    free(lore->round.items);
    rtk_map_free(&lore->screen);
    rtk_map_free(&lore->seen);
    rtk_map_free(&lore->tried);
    rtk_map_free(&lore->searched);
    rtk_map_free(&lore->roles);
    *lore = (rtk_lore){0};
}
