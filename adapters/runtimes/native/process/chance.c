/* Every source of chance follows the seed, and the rolls are counted. */
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <inttypes.h>
#include <sys/random.h>
#include <unistd.h>

bool chance_names_sites;
static uint64_t draws, entropy, overruling, seeds_given;
static bool reseeded; /* From then on, `overruling` makes the rolls of every generator. */
static RTK_VECTOR(const char *) rolled;
static rtk_map own_dice; /* By site. */
static bool all_apart;   /* Every site is to have its own dice, seeded from `seed_of_all`. */
static uint64_t seed_of_all;

/* SplitMix64. */
static uint64_t next_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* The game's innermost line, and after a tab the one that called it. Equal texts are one pointer.
 */
static const char *innermost_call(void) {
    static rtk_map texts;
    stack_frame frames[2];
    size_t count = own_frames(frames, RTK_COUNT(frames));
    const char *site = count ? site_at(frames[0].at) : "";
    const char *caller = count > 1 ? site_at(frames[1].at) : "";
    uint64_t key = hash_text(site) * 3 + hash_text(caller);
    if (!recall(&texts, key))
        remember(&texts, key, MUST(rtk_format("%s%s%s", site, *caller ? "\t" : "", caller)));
    return recall(&texts, key);
}

static void give_dice(uint64_t seed, const char *site) {
    uint64_t *dice = NEW(uint64_t);
    *dice = next_bits(&seed) ^ hash_text(site);
    remember(&own_dice, hash_text(site), dice);
}

static uint64_t *dice_of_site(void) {
    INSIDE_ADAPTER;
    const char *site = innermost_call();
    size_t known = 0;
    while (known < rolled.count && rolled.items[known] != site)
        known++;
    if (chance_names_sites && known == rolled.count)
        PUSH(&rolled, site);
    if (all_apart && !recall(&own_dice, hash_text(site)))
        give_dice(seed_of_all, site);
    return recall(&own_dice, hash_text(site));
}

bool chance_overrules(uint64_t *bits) {
    if (!is_game_thread || inside)
        return false;
    draws++;
    uint64_t *dice = chance_names_sites || all_apart || own_dice.count ? dice_of_site() : NULL;
    if (dice || reseeded)
        *bits = next_bits(dice ? dice : &overruling);
    return dice || reseeded;
}

uint64_t chance_seed_for(uint64_t given) {
    uint64_t seconds = CALENDAR_START + now / SECOND, fine = CALENDAR_START * SECOND + now;
    const uint64_t clocks[] = {seconds,
                               fine / MILLISECOND,
                               fine / 1000,
                               fine,
                               now,
                               now / 1000,
                               now / MILLISECOND,
                               (uint64_t)getpid(),
                               seconds ^ (uint64_t)getpid(),
                               seconds + (uint64_t)getpid()};
    for (size_t i = 0; i < RTK_COUNT(clocks); i++) {
        if ((uint32_t)given == (uint32_t)clocks[i]) {
            uint64_t state = (uint64_t)settings.seed + (seeds_given++ << 32);
            return next_bits(&state);
        }
    }
    return given;
}

void chance_fill(void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)next_bits(&entropy);
}

void chance_reseed(const char *order) {
    char *site;
    uint64_t seed = strtoull(order, &site, 10);
    if (strcmp(site, " *") == 0) {
        own_dice = (rtk_map){0};
        seed_of_all = seed;
        all_apart = true;
    } else if (*site) {
        give_dice(seed, site + 1);
    } else {
        overruling = seed;
        reseeded = true;
    }
}

void chance_start_frame(int64_t end) {
    if (settings.reseed_each_frame) {
        overruling = hash_bytes((int64_t[]){settings.seed, end}, 2 * sizeof end);
        reseeded = true;
    }
}

void chance_send(void) {
    static uint64_t sent;
    for (size_t i = 0; i < rolled.count; i++)
        rtk_text_printf(&outbox, "rolled %s\n", rolled.items[i]);
    rolled.count = 0;
    if (draws != sent)
        rtk_text_printf(&outbox, "draws %" PRIu64 "\n", sent = draws);
}

REPLACES long random(void) {
    uint64_t bits;
    return chance_overrules(&bits) ? (long)(bits >> 33) : NEXT(random)();
}

REPLACES int rand(void) {
    return (int)random();
}

REPLACES void srandom(unsigned seed) {
    NEXT(srandom)((unsigned)chance_seed_for(seed));
}

REPLACES void srand(unsigned seed) {
    srandom(seed);
}

REPLACES double drand48(void) {
    uint64_t bits;
    return chance_overrules(&bits) ? (double)(bits >> 11) * 0x1p-53 : NEXT(drand48)();
}

REPLACES long lrand48(void) {
    uint64_t bits;
    return chance_overrules(&bits) ? (long)(bits >> 33) : NEXT(lrand48)();
}

REPLACES void srand48(long seed) {
    NEXT(srand48)((long)chance_seed_for((uint64_t)seed));
}

REPLACES ssize_t getrandom(void *bytes, size_t length, unsigned flags) {
    if (!is_game_thread || inside)
        return NEXT(getrandom)(bytes, length, flags);
    chance_fill(bytes, length);
    return (ssize_t)length;
}

REPLACES int getentropy(void *bytes, size_t length) {
    return getrandom(bytes, length, 0) < 0 ? -1 : 0;
}

static uint32_t random_device(void) {
    uint64_t bits;
    return (uint32_t)(chance_overrules(&bits) ? bits : next_bits(&entropy));
}

static uint32_t below(uint32_t bound) {
    return (uint32_t)((uint64_t)random_device() * bound >> 32);
}

static uint64_t twister(void *engine) {
    uint64_t bits;
    WITH_REAL(twister);
    return chance_overrules(&bits) ? bits >> 32 : real(engine);
}

static uint64_t wide_twister(void *engine) {
    uint64_t bits;
    WITH_REAL(wide_twister);
    return chance_overrules(&bits) ? bits : real(engine);
}

static uint64_t minimal_standard(void *engine) {
    uint64_t bits;
    WITH_REAL(minimal_standard);
    return chance_overrules(&bits) ? 1 + bits % 2147483646 : real(engine);
}

static uint64_t first_minimal_standard(void *engine) {
    uint64_t bits;
    WITH_REAL(first_minimal_standard);
    return chance_overrules(&bits) ? 1 + bits % 2147483646 : real(engine);
}

void chance_open(void) {
    static const hook hooks[] = {{"_ZNSt13random_device9_M_getvalEv", random_device},
                                 {"_ZNSt3__113random_deviceclEv", random_device},
                                 {"arc4random", random_device},
                                 {"arc4random_uniform", below}};
    /* The standard engines are templates, so their operator() is in the game itself. */
    static const hook engines[] = {
        {"_ZNSt*23mersenne_twister_engineI?Lm32ELm624E*EEcl*Ev", twister},
        {"_ZNSt*23mersenne_twister_engineI?Lm64ELm312E*EEcl*Ev", wide_twister},
        {"_ZNSt*26linear_congruential_engineI?L?48271EL?0EL?2147483647EEcl*Ev", minimal_standard},
        {"_ZNSt*26linear_congruential_engineI?L?16807EL?0EL?2147483647EEcl*Ev",
         first_minimal_standard}};
    HOOK_ALL(hooks);
    for (size_t i = 0; i < RTK_COUNT(engines); i++)
        hook_at(symbol_like(engines[i].name), engines[i].replacement);
    entropy = (uint64_t)settings.seed;
    NEXT(srandom)((unsigned)next_bits(&entropy));
    NEXT(srand48)((long)next_bits(&entropy));
}
