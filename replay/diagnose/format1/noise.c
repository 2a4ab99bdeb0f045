#include "replay/diagnose/format1/noise.h"

#include <ctype.h>

enum { LENGTH_S, LENGTH_MS, CLOCK_S, CLOCK_MS, COUNTER, RATE, METER, LAG_S, LAG_MS, BLEND, KINDS };
#define BIT(kind) (1u << (kind))

static const double MS = 0.00101, LONGEST_STEP = 0.1, HITCH = 0.0501;
static const double EPOCH = 946728000; /* Where the adapters start the calendar. */

/* A blend factor follows the game's fixed step, and each usual rate of that has a bit of its own.
 */
static const double step_rates[] = {20, 25, 30, 40, 50, 60, 100, 120};
#define BLEND_BITS (((1u << RTK_COUNT(step_rates)) - 1) << BLEND)

static const char *const reasons[KINDS] = {
    "the frame's length", "the frame's length",   "the clock",      "the clock",
    "a frame counter",    "an FPS readout",       "an FPS readout", "a time accumulator",
    "a time accumulator", "a blend between ticks"};

/* A word that ends in `*` may go on. */
static const struct {
    const char *word;
    unsigned kinds;
} names[] = {
    {"frame*", BIT(COUNTER)},
    {"count*", BIT(COUNTER)},
    {"nframe*", BIT(COUNTER)},
    {"fps*", BIT(RATE) | BIT(COUNTER)},
    {"framerate", BIT(RATE)},
    {"acc", BIT(LAG_S) | BIT(LAG_MS)},
    {"accu*", BIT(LAG_S) | BIT(LAG_MS)},
    {"lag", BIT(LAG_S) | BIT(LAG_MS)},
    {"dt", BIT(LAG_S) | BIT(LAG_MS)},
    {"delta", BIT(LAG_S) | BIT(LAG_MS)},
    {"deltatime", BIT(LAG_S) | BIT(LAG_MS)},
    {"frametime", BIT(LAG_S) | BIT(LAG_MS)},
    {"leftover", BIT(LAG_S) | BIT(LAG_MS)},
    {"alpha", BLEND_BITS},
    {"blend*", BLEND_BITS},
    {"interp*", BLEND_BITS},
};

void rtk_rhythm_add(rtk_rhythm *rhythm, const rtk_moment *at) {
    double length = rtk_seconds(at->length);
    *rhythm = (rtk_rhythm){.frame = at->frame,
                           .now = rtk_seconds(at->wall),
                           .length = length,
                           .last_length = rhythm->length,
                           .longest = RTK_MAX(rhythm->longest, length),
                           .shortest = at->frame > 1 ? RTK_MIN(rhythm->shortest, length) : length};
}

static unsigned kinds_of_word(const char *word) {
    unsigned kinds = 0;
    for (size_t i = 0; i < RTK_COUNT(names); i++) {
        size_t length = strcspn(names[i].word, "*");
        if (strncmp(word, names[i].word, length) == 0 && (names[i].word[length] || !word[length]))
            kinds |= names[i].kinds;
    }
    return kinds;
}

/* Looks at each word of the name that starts at `name`: `frame_count`, `lastFpsTime`. */
static unsigned kinds_of_name(const char *name) {
    unsigned kinds = 0, last = 0, possible = ~0u;
    for (const unsigned char *at = (const unsigned char *)name; *at;) {
        char word[32];
        size_t length = 0;
        for (; isalpha(*at) && !(length && isupper(*at) && islower(at[-1])); at++) {
            if (length < sizeof word - 1)
                word[length++] = (char)tolower(*at);
        }
        word[length] = '\0';
        at += !length;
        if (length == 1 && strchr("xyz", word[0])) /* `delta_x` and `accY` are not times. */
            possible = 0;
        if (length)
            kinds |= last = kinds_of_word(word);
    }
    /* `fps` is a rate; `fps_timer` is a part of the meter, and may hold anything. */
    if ((kinds & BIT(RATE)) && !(last & BIT(RATE)))
        kinds |= BIT(METER);
    return kinds & possible;
}

rtk_noise_guess rtk_noise_guess_for(const char *path) {
    const char *dot = strrchr(path, '.');
    unsigned by_name = kinds_of_name(dot ? dot + 1 : path);
    return (rtk_noise_guess){.kinds = by_name | BIT(LENGTH_S) | BIT(LENGTH_MS) | BIT(CLOCK_S) |
                                      BIT(CLOCK_MS)};
}

static bool either(double seconds, double a, double b) {
    return fabs(seconds - a) <= MS || fabs(seconds - b) <= MS;
}

static bool is_clock(const rtk_rhythm *r, double seconds) {
    return either(seconds > EPOCH - 1 ? seconds - EPOCH : seconds, r->now, r->now - r->length);
}

/* The frames that an FPS meter counts start again each second; an animation's do so by number. */
static bool counts_frames(rtk_noise_guess *s, const rtk_rhythm *r, double value) {
    if (!s->seen || value == s->previous + 1)
        return true;
    double period = r->now - s->reset_at;
    s->reset_at = r->now;
    return (value == 0 || value == 1) && s->previous > 1 && fabs(period - 1) <= 2 * r->longest + MS;
}

static bool blends(const rtk_noise_guess *s, const rtk_rhythm *r, double value, double rate) {
    double expected = s->anchor + (r->now - s->anchor_at) * rate;
    return value >= 0 && value <= 1.000001 && fabs(remainder(value - expected, 1)) <= MS * rate;
}

static unsigned kinds_that_fit(rtk_noise_guess *s, const rtk_rhythm *r, double value) {
    double step = RTK_MAX(r->longest, LONGEST_STEP) + MS, rise = s->seen ? value - s->previous : 0;
    bool fits[BLEND] = {[LENGTH_S] = either(value, r->length, r->last_length),
                        [LENGTH_MS] = either(value / 1000, r->length, r->last_length),
                        [CLOCK_S] = is_clock(r, value),
                        [CLOCK_MS] = is_clock(r, value / 1000),
                        [COUNTER] = counts_frames(s, r, value),
                        [RATE] =
                            value >= 0 && (value * (r->shortest - MS) <= 2 || value <= s->first),
                        [METER] = true,
                        [LAG_S] = fabs(value) <= step,
                        [LAG_MS] = fabs(value / 1000) <= step &&
                                   rise / 1000 <= RTK_MAX(r->length, r->last_length) + MS};
    unsigned kinds = 0;
    for (unsigned kind = 0; kind < BLEND; kind++)
        kinds |= fits[kind] ? BIT(kind) : 0;

    /* A game may drop part of a long frame, which moves its ticks. */
    if (!s->tested || r->frame <= 2 || r->length > HITCH) {
        s->anchor = value;
        s->anchor_at = r->now;
    }
    for (unsigned i = 0; (s->kinds & BLEND_BITS) && i < RTK_COUNT(step_rates); i++)
        kinds |= blends(s, r, value, step_rates[i]) ? BIT(BLEND + i) : 0;
    s->fell |= rise < 0;
    s->rises += rise > 0 && s->rises < 100;
    return kinds;
}

void rtk_noise_guess_update(rtk_noise_guess *s, const rtk_rhythm *r, rtk_value value) {
    if (!s->kinds)
        return;
    if (value.kind != RTK_NUMBER) {
        s->kinds &= value.kind == RTK_TEXT ? BIT(RATE) | BIT(METER) : 0;
        s->tested = true;
        return;
    }
    if (!s->seen)
        s->first = value.number;
    /* A loop's variables take a frame or two to get their first real values. */
    bool warming_up =
        r->frame == 0 ||
        (r->frame <= 2 && (value.number == 0 || (s->seen && value.number == s->first)));
    if (!warming_up) {
        s->kinds &= kinds_that_fit(s, r, value.number);
        s->tested = true;
    }
    s->previous = value.number;
    s->seen = true;
}

const char *rtk_noise_reason(const rtk_noise_guess *s) {
    unsigned kinds = s->tested ? s->kinds : 0;
    if (!s->fell && s->rises > 3) /* Seconds that pile up, not milliseconds that stay low. */
        kinds &= ~(BIT(LAG_MS) | BIT(RATE));
    for (unsigned kind = 0; kind < BLEND; kind++) {
        if (kinds & BIT(kind))
            return reasons[kind];
    }
    return kinds ? reasons[BLEND] : NULL;
}
