/* Counts the lines that roll. A line has dice of its own if all are seeded anew before it runs. */
#include "adapters/engines/godot/library/library.h"

#include <inttypes.h>

static rtk_map own_dice,
    named; /* By site and caller: the next seed; whether this frame has told. */
static int64_t draws, draws_sent, seed_of_all;
static bool all_have_own;

static void seed_all(uint64_t seed) {
    CALL(&main_loop, "seed_all", int_variant((int64_t)(seed >> 1)));
}

static uint64_t mix(uint64_t first, uint64_t second) {
    return hash_bytes((const uint64_t[]){first, second}, 2 * sizeof first);
}

static uint64_t key_of(const char *site, const char *caller) {
    return mix(hash_bytes(site, strcspn(site, "\t")), hash_text(caller));
}

static void give_dice(uint64_t key, uint64_t seed) {
    MUST(rtk_map_put(&own_dice, key, mix(key, seed) >> 1));
}

void dice_reseed(const char *order) {
    char *site;
    int64_t seed = strtoll(order, &site, 10);
    site += *site == ' ';
    if (*site && *site != '*') {
        const char *caller = strchrnul(site, '\t');
        give_dice(key_of(site, caller + (*caller != '\0')), (uint64_t)seed);
        return;
    }
    seed_all(mix(0, (uint64_t)seed));
    if (*site) {
        rtk_map_free(&own_dice);
        all_have_own = true, seed_of_all = seed;
    }
}

void dice_start_frame(int64_t end_nanoseconds) {
    if (settings.reseed_each_frame)
        seed_all(mix((uint64_t)settings.seed, (uint64_t)end_nanoseconds));
}

bool dice_need_callers(void) {
    return all_have_own || own_dice.count;
}

void dice_roll(const char *site, const char *caller) {
    draws++;
    if (!probes_do.names_rolls && !dice_need_callers())
        return;
    uint64_t key = key_of(site, caller);
    if (probes_do.names_rolls && !recall(&named, key)) {
        remember(&named, key, site);
        rtk_text_printf(&outbox, "rolled %s\t%s\n", site, caller);
    }
    if (all_have_own && rtk_map_get(&own_dice, key) == RTK_NOT_FOUND)
        give_dice(key, (uint64_t)seed_of_all);
    size_t seed = rtk_map_get(&own_dice, key);
    if (seed != RTK_NOT_FOUND) {
        seed_all(seed);
        give_dice(key, seed);
    }
}

void dice_send(void) {
    rtk_map_free(&named);
    if (draws != draws_sent)
        rtk_text_printf(&outbox, "draws %" PRId64 "\n", draws);
    draws_sent = draws;
}
